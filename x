#!/usr/bin/env bash
# Plays, tests or benchmarks Packwright, first installing whatever this machine lacks.
set -euo pipefail
cd "$(dirname "$0")"

readonly MINIMUM_RUST=1.95
readonly SCRIPTS=(x .ci/run engine/bench/peers/luanti-furnaces)
readonly LINTERS=(taplo==0.9.3 tombi==1.11.3)
# One set of features for every command, so that no dependency is built twice in a profile.
readonly WORKSPACE=(--workspace --locked)

usage() {
  cat <<'TEXT'
Usage: ./x COMMAND

  run [ARGS]     Build and play, with the packs in packs/. ARGS go to `packwright play`.
  test           Run every lint and test, as CI does.
  bench [ARGS]   Install the peers and run the benchmarks. `./x bench --help` lists ARGS.

Each command first installs what it needs, and runs in this script's folder. Set
PACKWRIGHT_CORPORA to a folder of corpora to test and benchmark on real content too:
see book/src/benchmarks.md.
TEXT
}

say() { printf '\n==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
step() { say "$*"; "$@"; }
is_debian_like() { has apt-get && has dpkg-query; }

# Installs those of the Debian packages that are absent. Elsewhere, or without the right to, it names them and fails.
install_packages() {
  local package missing=() as_root=(env)
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo env)
  if ! is_debian_like || ! has "${as_root[0]}"; then
    say "Please install these, or what your system calls them: ${missing[*]}"
    return 1
  fi
  say "Installing ${missing[*]}"
  # One unreachable source fails the update, but need not fail the install.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

rust_is_new_enough() {
  local version
  version=$(rustc --version 2>/dev/null | cut -d ' ' -f 2)
  printf '%s\n' "$MINIMUM_RUST" "${version:-0}" | sort -C -V
}

need_rust() {
  PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  if has cargo && rust_is_new_enough; then return; fi
  # Debian's rustup would remove Debian's own Rust, so it is only for a machine with neither.
  if ! has rustup && ! has rustc && is_debian_like; then install_packages rustup || true; fi
  has rustup || fail "Rust $MINIMUM_RUST or later is needed: install rustup from https://rustup.rs, and try again"
  # For this script only: the machine's default toolchain stays as it is.
  export RUSTUP_TOOLCHAIN=$MINIMUM_RUST
  PATH=$(dirname "$(command -v rustup)"):$PATH
  [[ $(rustup toolchain list) == *"$MINIMUM_RUST"-* ]] || step rustup toolchain install "$MINIMUM_RUST" --profile minimal
}

need_build_tools() {
  local packages=()
  has cc || packages+=(build-essential)
  # The page engine's style system generates code with it.
  has python3 || packages+=(python3)
  ((${#packages[@]} == 0)) || install_packages "${packages[@]}"
  need_rust
}

# For building mods.
need_wasm_target() {
  [[ ! -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] || return 0
  has rustup || fail "please install the target wasm32-unknown-unknown from wherever your Rust came"
  step rustup target add wasm32-unknown-unknown
}

need_linters() {
  has shellcheck || install_packages shellcheck
  if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
    has rustup || fail "please install rustfmt and clippy from wherever your Rust came"
    step rustup component add rustfmt clippy
  fi
}

# Mesa has drivers for most GPUs, and one that needs none. The window loads its X libraries when it opens.
need_graphics() {
  [[ $(uname) == Linux ]] || return 0
  local packages=(libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 "$@")
  compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null && has_gpu || packages+=(mesa-vulkan-drivers)
  if is_debian_like; then
    install_packages "${packages[@]}" || say "Going on without them"
  else
    say "If drawing fails, install what your system calls these: ${packages[*]}"
  fi
}

has_gpu() { compgen -G '/dev/dri/renderD*' >/dev/null || [[ -e /dev/nvidia0 ]]; }

need_toml_linters() {
  local peers=$1/peers
  [[ ! -x $peers/bin/taplo || ! -x $peers/bin/tombi ]] || return 0
  say "Installing ${LINTERS[*]} in $peers"
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv || true
  { python3 -m venv "$peers" && "$peers/bin/pip" install --quiet --only-binary :all: "${LINTERS[@]}"; } >&2
}

# A peer that cannot be installed fails only its own benchmark, which says so.
need_peers() {
  need_toml_linters "$1" || say "Going on without them"
  [[ -x /usr/games/minetestserver ]] || install_packages minetest-server minetest-data || say "Going on without Luanti"
}

target_folder() {
  cargo metadata --format-version 1 --no-deps | python3 -c 'import json, sys; print(json.load(sys.stdin)["target_directory"])'
}

# Lints the folder $2 with taplo or tombi, and the set-up that it finds there.
lint_toml() (
  cd "$2"
  case $1 in
    */taplo) RUST_LOG=error "$1" lint ;;
    */tombi) "$1" lint --offline --no-cache --error-on-warnings --quiet ;;
  esac
)

# A set-up that matched no file would accept everything, so each kind of file is also given a misspelt key.
check_editor_set_up() (
  local packwright=$1/debug/packwright scratch linter file folder report
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  "$packwright" new "$scratch/new" >/dev/null
  mkdir "$scratch/built_in" "$scratch/ours"
  cp -R packs/core "$scratch/built_in"
  "$packwright" schema --out "$scratch/built_in" >/dev/null
  cp -R .taplo.toml tombi.toml schemas packs "$scratch/ours"
  for linter in "$1"/peers/bin/{taplo,tombi}; do
    for folder in . "$scratch/new" "$scratch/built_in"; do lint_toml "$linter" "$folder"; done
    for file in {new,built_in/core,ours/packs/core}/{pack,content/a/b,lang/xx_xx,tests/a}.toml; do
      folder=$scratch/copy
      rm -rf "$folder" && cp -R "$scratch/${file%%/*}" "$folder"
      mkdir -p "$(dirname "$folder/${file#*/}")"
      echo 'mispelt = 1' >"$folder/${file#*/}"
      # Where a mod's kind may stand, tombi gives the pattern of those in place of the key.
      if report=$(lint_toml "$linter" "$folder" 2>&1) || [[ $report != *mispelt* && $report != *"match the pattern"* ]]; then
        fail "${linter##*/} did not reject a misspelt key in $file: $report"
      fi
    done
  done
)

play() {
  need_build_tools
  need_graphics
  step cargo build --release "${WORKSPACE[@]}" --bin packwright
  exec "$(target_folder)/release/packwright" play packs "$@"
}

run_tests() {
  need_build_tools
  need_linters
  need_wasm_target
  need_graphics xvfb xauth xdotool x11-apps
  has git || install_packages git
  local target built
  target=$(target_folder)
  built=$target/debug
  need_toml_linters "$target" || fail "could not install ${LINTERS[*]}"

  step shellcheck "${SCRIPTS[@]}"
  step cargo fmt --all --check
  step cargo clippy "${WORKSPACE[@]}" --all-targets -- -D warnings
  # With --tests the programs get the tests' features, and share their build.
  step cargo build "${WORKSPACE[@]}" --bins --tests
  if [[ -n ${PACKWRIGHT_CORPORA:-} ]]; then
    step cargo test "${WORKSPACE[@]}" -- --include-ignored --skip chromium
  else
    step cargo test "${WORKSPACE[@]}"
    say "PACKWRIGHT_CORPORA is not set, so the tests that need the corpora were skipped"
  fi
  step "$built/packwright" validate --deny-warnings packs
  step "$built/packwright" mod build --check packs/arcane
  step "$built/packwright" mod build --check packs/hearth
  step "$built/packwright" mod build --check packs/mounts
  step check_editor_set_up "$target"
  step "$built/packwright" test --heavy packs
  step "$built/packwright" test --heavy book/examples
  step "$built/packwright-bench" --tiny
  say "Everything passed in $((SECONDS / 60)) min $((SECONDS % 60)) s"
}

run_benchmarks() {
  need_build_tools
  local target
  target=$(target_folder)
  need_peers "$target"
  step cargo build --release "${WORKSPACE[@]}" --bins
  exec "$target/release/packwright-bench" "$@"
}

# Tests run in their crates' folders, where a relative path would lead nowhere.
if [[ -n ${PACKWRIGHT_CORPORA:-} && $PACKWRIGHT_CORPORA != /* ]]; then
  export PACKWRIGHT_CORPORA=$OLDPWD/$PACKWRIGHT_CORPORA
fi

case ${1:-help} in
  run) play "${@:2}" ;;
  test) (($# == 1)) || fail "./x test takes no arguments"; run_tests ;;
  bench) run_benchmarks "${@:2}" ;;
  help | -h | --help) usage ;;
  *) usage >&2; exit 2 ;;
esac
