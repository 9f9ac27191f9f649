//! Reading sources and writing packs: what is refused, and that a refusal changes nothing.

use std::{fs, path::PathBuf};

use packwright_import::{ImportError, Options, Progress, import, import_with};
use serde_json::json;
use tempfile::TempDir;

use crate::fixture::{Fixture, Imported, files_under, import_all};

fn sample() -> Fixture {
    Fixture::default()
        .items(&["ore", "bar"])
        .data("recipe/bar", json!({ "type": "smelting", "ingredient": "ore", "result": "bar" }))
}

fn refusal(sources: &[PathBuf]) -> ImportError {
    let out = TempDir::new().unwrap();
    let error = import(sources, out.path()).unwrap_err();
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 0);
    error
}

fn saved(folder: &TempDir, zip: &[u8]) -> PathBuf {
    let path = folder.path().join("source.zip");
    fs::write(&path, zip).unwrap();
    path
}

fn zip_refusal(zip: &[u8]) -> ImportError {
    refusal(&[saved(&TempDir::new().unwrap(), zip)])
}

fn positions(bytes: &[u8], wanted: &[u8]) -> Vec<usize> {
    (0..bytes.len()).filter(|&at| bytes[at..].starts_with(wanted)).collect()
}

/// Changes the unpacked size that the central directory states for its last `entries` entries.
fn with_last_size(mut zip: Vec<u8>, size: u32, entries: usize) -> Vec<u8> {
    for header in positions(&zip, b"PK\x01\x02").into_iter().rev().take(entries) {
        zip[header + 24..header + 28].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn a_zip_and_a_folder_give_the_same_pack() {
    let folder = TempDir::new().unwrap();
    let (zipped, unpacked) = (Imported::from(saved(&folder, &sample().zip())), sample().import());
    assert_eq!(files_under(zipped.out.path()), files_under(unpacked.out.path()));
    assert_eq!(zipped.pack().folder, zipped.out.path().join("minecraft"));
    assert_eq!(
        zipped.text("pack.toml"),
        "format = 1\nid = \"minecraft\"\nversion = \"1.0.0\"\n\n[dependencies]\ncore = \"1\"\n"
    );
}

#[test]
fn each_source_is_a_pack_named_for_its_main_namespace() {
    let folder = TempDir::new().unwrap();
    let recipe = json!({ "type": "smelting", "ingredient": "pottery:clay", "result": "pottery:pot" });
    let pottery = Fixture::default()
        .file("data/pottery/recipe/pot.json", recipe.to_string())
        .data("tags/item/a", json!({ "values": [] }))
        .data("tags/item/b", json!({ "values": [] }));
    let sources = [sample().write(&folder.path().join("one")), pottery.write(&folder.path().join("two"))];
    let out = folder.path().join("new/out");
    let report = import(&sources, &out).unwrap();
    assert_eq!(report.packs.iter().map(|pack| &pack.id).collect::<Vec<_>>(), ["minecraft", "pottery"]);
    assert!(out.join("pottery/content/recipes/pot.toml").is_file());
}

#[test]
fn nothing_is_overwritten() {
    let (source, out) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let sources = [sample().write(source.path())];
    fs::create_dir(out.path().join("minecraft")).unwrap();
    import(&sources, out.path()).unwrap();
    fs::write(out.path().join("minecraft/content/recipes/bar.toml"), "# mine").unwrap();
    let before = files_under(out.path());
    assert!(import(&sources, out.path()).unwrap_err().to_string().contains("not empty"));
    assert_eq!(files_under(out.path()), before);

    for name in ["content/stale.toml", "notes.md"] {
        fs::write(out.path().join("minecraft").join(name), "# mine").unwrap();
    }
    import_with(&sources, out.path(), &Options { force: true, ..Options::default() }, |_| {}).unwrap();
    let mut expected = files_under(sample().import().out.path());
    expected.insert("minecraft/notes.md".into(), "# mine".into());
    assert_eq!(files_under(out.path()), expected, "only when asked, and then only what import writes");
}

#[test]
fn a_wrapping_folder_and_the_litter_of_macos_make_no_difference() {
    let wrap = |wrapped: Fixture, (path, bytes): &(String, Vec<u8>)| {
        wrapped.file(&format!("My Pack/{path}"), bytes.clone()).file(&format!("__MACOSX/My Pack/{path}"), "junk")
    };
    let wrapped = import_all(&[sample().0.iter().fold(Fixture::default(), wrap)], "");
    assert_eq!(files_under(wrapped.out.path()), files_under(sample().import().out.path()));
    assert_eq!(wrapped.pack().notes, []);
}

#[test]
fn a_library_among_mods_is_passed_over() {
    let imported = import_all(&[Fixture::default().file("lib/Main.class", ""), sample()], "");
    assert_eq!(imported.pack_ids(), ["minecraft"]);
    assert!(imported.report.to_string().contains("0.jar, which has nothing to import"));
}

#[test]
fn progress_counts_up_to_its_total() {
    let (source, out, mut steps) = (TempDir::new().unwrap(), TempDir::new().unwrap(), Vec::new());
    let record = |progress: Progress| steps.push((progress.done, progress.total));
    import_with(&[sample().write(source.path())], out.path(), &Options::default(), record).unwrap();
    assert_eq!(steps, (0..steps.len()).map(|done| (done, steps.len())).collect::<Vec<_>>());
}

#[test]
fn duplicate_entries_are_refused() {
    let mut zip = sample().data("recipe/baz", json!({})).zip();
    for at in positions(&zip, b"baz.json") {
        zip[at + 2] = b'r';
    }
    assert!(matches!(zip_refusal(&zip), ImportError::DuplicateEntry { .. }));
    let respelled = sample().file("./data//minecraft/recipe/bar.json", "{}").zip();
    assert!(matches!(zip_refusal(&respelled), ImportError::DuplicateEntry { .. }));
}

#[test]
fn entries_that_escape_are_refused() {
    for name in
        ["../x.json", "/x.json", "data/minecraft/recipe/../../../../x.json", "data\\..\\..\\x.json", "C:/x.json"]
    {
        assert!(matches!(zip_refusal(&sample().file(name, "{}").zip()), ImportError::EscapingEntry { .. }), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_out_of_a_folder_is_refused() {
    let folder = TempDir::new().unwrap();
    let source = sample().write(&folder.path().join("source"));
    fs::write(folder.path().join("outside.json"), "{}").unwrap();
    std::os::unix::fs::symlink(folder.path().join("outside.json"), source.join("assets/minecraft/models/x.json"))
        .unwrap();
    assert!(matches!(refusal(&[source]), ImportError::EscapingEntry { .. }));
}

#[test]
fn sizes_are_limited_before_anything_is_unpacked() {
    let two_more = sample().file("a.bin", "a").file("b.bin", "b").zip();
    assert!(matches!(zip_refusal(&with_last_size(two_more, 2 << 30, 2)), ImportError::TooLarge { .. }));

    let folder = TempDir::new().unwrap();
    let source = sample().write(folder.path());
    fs::File::create(source.join("data/minecraft/recipe/big.json")).unwrap().set_len((32 << 20) + 1).unwrap();
    Imported::from(source).assert_note(packwright_import::Outcome::LeftOut, "big.json", "larger than 32 MiB");
}

#[test]
fn an_entry_larger_than_it_claims_is_left_out() {
    let folder = TempDir::new().unwrap();
    let imported = Imported::from(saved(&folder, &with_last_size(sample().zip(), 5, 1)));
    imported.assert_note(packwright_import::Outcome::LeftOut, "recipe/bar.json", "cannot be read");
}

#[test]
fn what_is_not_a_source_is_refused() {
    let folder = TempDir::new().unwrap();
    assert!(matches!(refusal(&[folder.path().join("absent")]), ImportError::Read { .. }));
    assert!(matches!(refusal(&[folder.path().into()]), ImportError::NothingToImport { .. }));
    assert!(matches!(zip_refusal(b"plain text"), ImportError::NotAnArchive { .. }));
    let named_core = Fixture::default().file("data/core/recipe/a.json", "{}").zip();
    assert!(matches!(zip_refusal(&named_core), ImportError::ReservedId { .. }));
}
