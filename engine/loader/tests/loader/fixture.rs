//! Packs written as one text. `--- PACK/PATH` starts a file, and a pack with no `pack.toml` gets a plain one.
//!
//! `--- q needs a b?` starts `q/content/main.toml`, and makes `q` depend on `a`, and optionally on `b`.

use std::{collections::BTreeMap, io::Cursor, sync::Arc};

use packwright_base::Code;
use packwright_content::Generation;
use packwright_loader::{File, Loader, Outcome, PackSource};
use serde_json::Value;

/// A sound pack, `p`, with every kind of file and definition.
pub(crate) const SAMPLE: &str = include_str!("sample.txt");

pub(crate) const FIRST_FILE: &str = "p/content/main.toml";

/// Contents by `PACK/PATH`.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// What stands for a file that its source could not read.
const UNREADABLE: &str = "UNREADABLE";

/// Text before the first `---` is `p/content/main.toml`. A file that reads `PNG` is a small picture, and `\xE9` is
/// that byte.
pub(crate) fn files(text: &str) -> Files {
    let (mut files, mut path) = (Files::new(), FIRST_FILE.to_owned());
    for line in text.lines() {
        match file_started_by(line) {
            Some((next, needs)) => {
                path = next;
                let pack = split(&path).0;
                files.extend((!needs.is_empty()).then(|| (format!("{pack}/pack.toml"), manifest(pack, needs))));
            }
            None if line.trim() == "PNG" => drop(files.insert(path.clone(), png(2, 2))),
            None => {
                let parts: Vec<&[u8]> = line.split("\\xE9").map(str::as_bytes).collect();
                files.entry(path.clone()).or_default().extend(parts.join(&0xe9).iter().chain(b"\n"));
            }
        }
    }
    for pack in files.keys().map(|path| split(path).0.to_owned()).collect::<Vec<_>>() {
        files.entry(format!("{pack}/pack.toml")).or_insert(manifest(&pack, ""));
    }
    files
}

/// Its path, and what its pack needs.
pub(crate) fn file_started_by(line: &str) -> Option<(String, &str)> {
    let head = line.trim().strip_prefix("--- ")?;
    let (path, needs) = head.split_once(" needs ").unwrap_or((head, ""));
    Some((if path.contains('/') { path.into() } else { format!("{path}/content/main.toml") }, needs))
}

fn manifest(pack: &str, needs: &str) -> Vec<u8> {
    let line = |need: &str| {
        format!(
            "dependencies.{} = {{ version = '1', optional = {} }}\n",
            need.trim_end_matches('?'),
            need.ends_with('?')
        )
    };
    let lines: String = needs.split_whitespace().map(line).collect();
    format!("format = 1\nid = \"{pack}\"\nversion = \"1.0.0\"\n{lines}").into()
}

fn split(path: &str) -> (&str, &str) {
    path.split_once('/').expect("a path starts with its pack")
}

pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::new(width, height).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub(crate) fn sources(files: &Files) -> Vec<PackSource> {
    let all: Vec<_> = files.iter().map(|(path, bytes)| (split(path), bytes)).collect();
    let packs = all.chunk_by(|((a, _), _), ((b, _), _)| a == b);
    let source = |own: &[((&str, &str), &Vec<u8>)]| {
        let mut source = PackSource::from_files(own[0].0.0, own.iter().map(|((_, path), bytes)| (*path, bytes)));
        let unreadable = own.iter().filter(|(_, bytes)| bytes.trim_ascii() == UNREADABLE.as_bytes());
        source.extend(
            unreadable.map(|((_, path), _)| File::refused(path, Code::UnreadableFile, "it cannot be read".into())),
        );
        source
    };
    packs.map(source).collect()
}

/// The dump of packs that have no diagnostics. A guest must make the same of them.
#[track_caller]
pub(crate) fn dump(text: &str) -> Value {
    let sources = sources(&files(text));
    let (outcome, dump) = Loader::dump(&sources);
    assert_eq!(Vec::from_iter(outcome.diagnostics.iter().map(ToString::to_string)), [""; 0]);
    crate::guests::assert_guest_agrees(&sources);
    dump.unwrap()
}

/// The ids of one kind in a dump.
pub(crate) fn ids<'a>(dump: &'a Value, kind: &str) -> Vec<&'a str> {
    dump[kind].as_object().unwrap().keys().map(String::as_str).collect()
}

/// Entries in short, such as `2 p:clay, 1 p:coal|#p:logs, 5 energy`.
pub(crate) fn entries(list: &Value) -> String {
    let short = |entry: &Value| {
        let names = entry.get("item").or(entry.get("fluid")).map_or("energy".into(), Value::to_string);
        let amount = entry.get("amount").unwrap_or(&entry["energy"]);
        format!("{amount} {}", names.replace(['"', '[', ']'], "").replace(',', "|"))
    };
    Vec::from_iter(list.as_array().unwrap().iter().map(short)).join(", ")
}

pub(crate) fn load(files: &Files) -> Outcome {
    Loader::default().load(&sources(files))
}

#[track_caller]
pub(crate) fn generation(text: &str) -> Arc<Generation> {
    let outcome = load(&files(text));
    assert!(outcome.generation.is_some(), "{:#?}", outcome.diagnostics);
    outcome.generation.unwrap()
}

pub(crate) fn codes(outcome: &Outcome) -> Vec<&'static str> {
    outcome.diagnostics.iter().map(|diagnostic| diagnostic.code.as_str()).collect()
}
