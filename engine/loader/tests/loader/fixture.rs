//! Packs written as one text. `--- PACK/PATH` starts a file, and a pack with no `pack.toml` gets a plain one.

use std::{collections::BTreeMap, io::Cursor, sync::Arc};

use packwright_content::Generation;
use packwright_loader::{Loader, Outcome, PackSource};

/// A sound pack, `p`, with every kind of file and definition.
pub(crate) const SAMPLE: &str = include_str!("sample.txt");

/// Contents by `PACK/PATH`.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// Text before the first `---` is `p/content/main.toml`, and a file that reads `PNG` is a small picture.
pub(crate) fn files(text: &str) -> Files {
    let (mut files, mut path) = (Files::new(), "p/content/main.toml");
    for line in text.lines() {
        match line.strip_prefix("--- ") {
            Some(next) => path = next.trim(),
            None if line == "PNG" => drop(files.insert(path.into(), png(2, 2))),
            None => files.entry(path.into()).or_default().extend(line.bytes().chain(*b"\n")),
        }
    }
    for pack in files.keys().map(|path| split(path).0.to_owned()).collect::<Vec<_>>() {
        let manifest = format!("format = 1\nid = \"{pack}\"\nversion = \"1.0.0\"\n");
        files.entry(format!("{pack}/pack.toml")).or_insert(manifest.into());
    }
    files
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
    packs.map(|own| PackSource::from_files(own[0].0.0, own.iter().map(|((_, path), bytes)| (*path, bytes)))).collect()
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
