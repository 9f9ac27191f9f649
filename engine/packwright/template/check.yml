# Validates and tests this pack. It builds Packwright from the git repository that the variable
# PACKWRIGHT_GIT names: README.md says how to set that.
name: check
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Fetch Packwright
        id: source
        env:
          SOURCE: ${{ vars.PACKWRIGHT_GIT }}
          REF: ${{ vars.PACKWRIGHT_REF }}
        run: |
          if [ -z "$SOURCE" ]; then
            echo "::error::Set the variable PACKWRIGHT_GIT to the git URL of Packwright's source. See README.md."
            exit 1
          fi
          git init --quiet "$RUNNER_TEMP/source"
          cd "$RUNNER_TEMP/source"
          git fetch --quiet --depth 1 -- "$SOURCE" "${REF:-HEAD}"
          git checkout --quiet FETCH_HEAD
          echo "commit=$(git rev-parse HEAD)" >> "$GITHUB_OUTPUT"
          echo "$RUNNER_TEMP/packwright/bin" >> "$GITHUB_PATH"
      - uses: actions/cache/restore@v4
        id: built
        with:
          path: ${{ runner.temp }}/packwright
          key: packwright-${{ runner.os }}-${{ steps.source.outputs.commit }}
      - name: Build Packwright
        if: steps.built.outputs.cache-hit != 'true'
        run: |
          rustup toolchain install MINIMUM_RUST --profile minimal
          cargo +MINIMUM_RUST install --locked --path "$RUNNER_TEMP/source/engine/packwright" --root "$RUNNER_TEMP/packwright"
      # Saved before the checks, so that a mistake in the pack does not cost another build.
      - uses: actions/cache/save@v4
        if: steps.built.outputs.cache-hit != 'true'
        with:
          path: ${{ runner.temp }}/packwright
          key: ${{ steps.built.outputs.cache-primary-key }}
      - run: packwright validate --deny-warnings --format github .
      - run: packwright test .
