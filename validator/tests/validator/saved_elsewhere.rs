//! The book's example, as Windows and macOS would save it, gives the generation that the clean one does.

use std::{fs, path::Path};

use crate::pack::{BINARY, Pack, zip};

type Files = Vec<(String, Vec<u8>)>;

const APPLE_DOUBLE: &[u8] = b"\0\x05\x16\x07\0\x02\0\0Mac OS X\xff";

fn example() -> Files {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../book/examples/pottery");
    let files = walkdir::WalkDir::new(&top).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(&top).unwrap().to_str().unwrap().replace('\\', "/");
    files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
}

/// The summary, which ends with the generation's hash.
#[track_caller]
fn summary(path: &str, files: Files) -> String {
    let scratch = Pack::new("");
    let is_zip = path.ends_with(".zip");
    let files = if is_zip { vec![(path.into(), zip(files))] } else { renamed(files, |name| format!("{path}/{name}")) };
    for (name, bytes) in files {
        fs::create_dir_all(scratch.beside(&name).parent().unwrap()).unwrap();
        fs::write(scratch.beside(&name), bytes).unwrap();
    }
    let output = scratch.run(BINARY, &["--deny-warnings", path]);
    assert_eq!(output.status.code(), Some(0), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn expect_clean(path: &str, files: Files) {
    let clean = summary("clean", example());
    assert!(clean.contains("(generation "));
    assert_eq!(summary(path, files), clean);
}

fn renamed(files: Files, rename: impl Fn(&str) -> String) -> Files {
    files.into_iter().map(|(name, bytes)| (rename(&name), bytes)).collect()
}

fn encoded(encode: impl Fn(&str) -> Vec<u8>) -> Files {
    let convert = |bytes: Vec<u8>| str::from_utf8(&bytes).map_or(bytes.clone(), &encode);
    example().into_iter().map(|(name, bytes)| (name, convert(bytes))).collect()
}

fn from_notepad(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

fn littered(files: Files) -> Files {
    let mut litter = std::collections::BTreeSet::new();
    for (name, _) in &files {
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |at| at + 1));
        litter.extend([".DS_Store", "Thumbs.db", "desktop.ini"].map(|own| format!("{folder}{own}")));
        let copies =
            [("._", ""), ("", "~"), ("", ".bak"), ("", ".orig"), (".", ".swp"), ("#", "#"), (".#", ""), ("~$", "")];
        litter.extend(copies.map(|(before, after)| format!("{folder}{before}{file}{after}")));
        litter.insert(format!("__MACOSX/{folder}._{file}"));
    }
    files.into_iter().chain(litter.into_iter().map(|name| (name, APPLE_DOUBLE.into()))).collect()
}

#[test]
fn line_ends_and_byte_order_marks() {
    expect_clean("crlf", encoded(|text| text.replace('\n', "\r\n").into()));
    expect_clean("bom", encoded(|text| format!("\u{feff}{text}").into()));
    expect_clean("little", encoded(|text| from_notepad(text).encode_utf16().flat_map(u16::to_le_bytes).collect()));
    expect_clean("big", encoded(|text| from_notepad(text).encode_utf16().flat_map(u16::to_be_bytes).collect()));
}

#[test]
fn endings_in_capitals() {
    let shout =
        |name: &str| name.rsplit_once('.').map(|(stem, ending)| format!("{stem}.{}", ending.to_uppercase())).unwrap();
    expect_clean("loud", renamed(example(), shout));
}

#[test]
fn what_systems_and_editors_leave_behind() {
    expect_clean("littered", littered(example()));
}

#[test]
fn spaces_and_accents_in_the_path() {
    expect_clean("Zoë's packs/Töpferei (2)", example());
    expect_clean("Zoe\u{308}'s packs/To\u{308}pferei.zip", example());
}

#[test]
fn zips_from_finder_and_from_explorer() {
    expect_clean("finder.zip", littered(renamed(example(), |name| format!("Töpferei 1.0/{name}"))));
    let notepad = encoded(|text| from_notepad(text).into());
    expect_clean(
        "explorer.zip",
        renamed(notepad, |name| format!("Pottery/{name}").replace('/', "\\").replace(".png", ".PNG")),
    );
}
