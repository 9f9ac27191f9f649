//! The book's pack pages stay true.

use std::{fs, path::PathBuf, process::Command};

use packwright_base::Code;

use crate::pack::BINARY;

const PAGES: [&str; 19] = [
    "hud",
    "creatures",
    "crafting",
    "packs",
    "items",
    "blocks",
    "model-data",
    "recipes",
    "recipe-books",
    "machines",
    "factories",
    "multiblocks",
    "screens",
    "money",
    "families",
    "patches",
    "languages",
    "tests",
    "errors",
];

fn in_book(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../book").join(path)
}

fn page(name: &str) -> String {
    fs::read_to_string(in_book(&format!("src/{name}.md"))).unwrap()
}

#[test]
fn the_example_pack_has_no_diagnostics() {
    let output = Command::new(BINARY).args(["--format", "json"]).arg(in_book("examples/pottery")).output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stdout)), (Some(0), ""));
}

#[test]
fn every_example_is_included_from_an_example_pack() {
    for (name, text) in PAGES.map(|name| (name, page(name))) {
        for example in text.split("```toml\n").skip(1).chain(text.split("```html\n").skip(1)) {
            assert!(example.starts_with("{{#include ../examples/"), "{name}.md has an untested example");
        }
        for include in text.split("{{#include ../").skip(1).filter_map(|rest| rest.split("}}").next()) {
            let (path, anchor) = include.split_once(':').unwrap_or((include, ""));
            let source = fs::read_to_string(in_book(path)).unwrap_or_else(|_| panic!("{name}.md: no {path}"));
            let has_anchor = anchor.is_empty() || source.lines().any(|line| line == format!("# ANCHOR: {anchor}"));
            assert!(has_anchor, "{name}.md: no {include}");
        }
    }
}

#[test]
fn every_code_is_explained() {
    let errors = page("errors");
    for code in Code::ALL {
        assert!(errors.contains(&format!("| `{}` |", code.as_str())), "errors.md lacks {}", code.as_str());
    }
}
