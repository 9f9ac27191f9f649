//! `new` and `schema`. `./x test` checks what they write with taplo and tombi themselves.

use std::fs;

use crate::{edit, packwright, run, workspace, write};

#[test]
fn a_new_pack_passes_what_its_workflow_runs() {
    let scratch = tempfile::tempdir().unwrap();
    let pack = scratch.path().join("packs/Metal Works");
    assert!(run(0, &[&"new", &pack]).0.contains("\"metal_works\""));
    let workflow = fs::read_to_string(pack.join(".github/workflows/check.yml")).unwrap();
    let commands: Vec<_> = workflow.lines().filter_map(|line| line.trim().strip_prefix("- run: packwright ")).collect();
    assert_eq!(commands, ["validate --deny-warnings --format github .", "test ."]);
    for command in commands {
        let output = packwright().args(command.split(' ')).current_dir(&pack).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert_eq!(run(0, &[&"test", &pack]).0.lines().last(), Some("1 passed, 0 failed"));
    assert!(!run(0, &[&"schema", &"--out", &pack]).0.contains("wrote"));

    edit(
        pack.join("content/plates.toml"),
        "values = [",
        "values = [{ name = 'clay', ingot = 'core:brick', hardness = 3 },",
    );
    let all: serde_json::Value = serde_json::from_str(&run(0, &[&"dump", &pack]).0).unwrap();
    assert_eq!(all["recipe"]["metal_works:clay_plate"]["duration"], 120);
}

#[test]
fn new_takes_the_empty_folder_that_it_is_in() {
    let scratch = tempfile::tempdir().unwrap();
    fs::create_dir(scratch.path().join("here")).unwrap();
    assert!(
        packwright().args(["new", "."]).current_dir(scratch.path().join("here")).output().unwrap().status.success()
    );
    assert!(fs::read_to_string(scratch.path().join("here/pack.toml")).unwrap().contains("id = \"here\""));
}

#[test]
fn new_writes_nothing_without_an_id_and_an_empty_folder() {
    let scratch = tempfile::tempdir().unwrap();
    for name in ["café", "it's", ".hidden", "core", "packwright"] {
        let pack = scratch.path().join(name);
        assert!(run(2, &[&"new", &pack]).1.contains("--id"), "{name}");
        run(2, &[&"new", &pack, &"--id", &"No Good"]);
        assert!(!pack.exists());
        run(0, &[&"new", &pack, &"--id", &"fine"]);
        run(0, &[&"validate", &pack]);
    }
    write(scratch.path().join("mine/notes.txt"), "");
    assert!(run(2, &[&"new", &scratch.path().join("mine")]).1.contains("not empty"));
    run(2, &[&"new", &scratch.path().join("mine/notes.txt")]);
    assert_eq!(fs::read_dir(scratch.path().join("mine")).unwrap().count(), 1);
}

#[test]
fn schema_writes_the_committed_schemas() {
    let scratch = tempfile::tempdir().unwrap();
    assert!(packwright().arg("schema").current_dir(&scratch).output().unwrap().status.success());
    let set_ups = [".taplo.toml", "tombi.toml"].map(|name| fs::read_to_string(scratch.path().join(name)).unwrap());
    for file in fs::read_dir(workspace().join("schemas")).unwrap().map(Result::unwrap) {
        let name = format!("schemas/{}", file.file_name().display());
        assert!(fs::read(scratch.path().join(&name)).unwrap() == fs::read(file.path()).unwrap(), "{name}");
        // Models are JSON files.
        assert!(name == "schemas/model.json" || set_ups.iter().all(|text| text.contains(&name)), "{name} is not used");
    }
}

#[test]
fn schema_keeps_an_authors_own_files_unless_forced() {
    for (own, ours) in
        [("taplo.toml", ".taplo.toml"), (".tombi.toml", "tombi.toml"), ("schemas/pack.json", "tombi.toml")]
    {
        let scratch = tempfile::tempdir().unwrap();
        let text = || fs::read_to_string(scratch.path().join(own)).unwrap();
        write(scratch.path().join(own), "# mine");
        let (out, errors) = run(if own.ends_with(".json") { 2 } else { 0 }, &[&"schema", &"--out", &scratch.path()]);
        assert!((out + &errors).contains("--force"));
        assert_eq!(text(), "# mine");
        assert!(!scratch.path().join(ours).exists(), "{ours} would hide {own}");
        run(0, &[&"schema", &"--out", &scratch.path(), &"--force"]);
        assert_ne!(text(), "# mine");
    }
}
