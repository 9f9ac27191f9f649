//! The layer table of `book/src/architecture.md`, and its first two invariants.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use serde_json::Value;
use walkdir::WalkDir;

/// From the top down. A crate may depend only on those before it.
const LAYERS: [(&str, &[&str]); 6] = [
    ("data", &["pages", "packs"]),
    ("vocabulary", &["base", "mod-api"]),
    ("packs", &["format", "content", "loader", "sources"]),
    ("rules", RULES),
    ("hosts", &["mod-host", "save", "server", "ui", "client"]),
    ("leaves", &["render", "wasm", "net", "harness", "import", "validator", "packwright", "bench"]),
];
const RULES: &[&str] = &["inventory", "machines", "menus", "recipe-book", "world", "actors", "hud", "mesh", "protocol"];

/// What a pure crate may depend on besides another pure crate. Add a library once you know that, as it is used here,
/// it touches no file, socket or clock.
const PURE_LIBRARIES: &str = "annotate-snippets blake3 bytemuck cssparser encoding_rs etagere fastnoise-lite fastrand \
    fearless_simd glam html5gum image include_dir jsonschema postcard rayon roxmltree rust_decimal rustc-hash \
    schemars semver serde serde_json smallvec strsim tera thiserror toml typed-arena wildmatch";
/// Ways to reach a file, a socket, the environment, the terminal, a clock or unseeded chance.
const IMPURE_CODE: &str = "fs:: std::fs net:: std::net process:: env:: stdin() stdout() stderr() print! println! \
    eprint! eprintln! Instant SystemTime recv_timeout thread::sleep Rng::new() Rng::default() image::open";
const ITERATORS: [&str; 9] =
    ["iter", "iter_mut", "into_iter", "par_iter", "keys", "values", "values_mut", "into_values", "drain"];
/// What may follow one of those, since it comes out the same in any order.
const ORDER_BLIND: [&str; 6] = [".any(", ".all(", ".count()", ".min()", ".max()", ".len()"];

/// Each covers the crates whose names start with it.
const GPU_WINDOW_WASM_AND_PAGES: [&str; 6] = ["wgpu", "winit", "wasmtime", "blitz", "stylo", "anyrender"];

struct Crate {
    folder: PathBuf,
    /// Direct ones, without those of its tests.
    dependencies: Vec<String>,
}

/// By short name.
static CRATES: LazyLock<BTreeMap<String, Crate>> = LazyLock::new(|| {
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--format-version=1", "--no-deps"])).unwrap();
    let name = |of: &Value| of["name"].as_str().unwrap().trim_start_matches("packwright-").to_owned();
    let read = |package: &Value| {
        let dependencies = package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev");
        let folder = Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap().into();
        (name(package), Crate { folder, dependencies: dependencies.map(name).collect() })
    };
    metadata["packages"].as_array().unwrap().iter().map(read).collect()
});

#[test]
fn the_layer_table_names_every_crate_once() {
    let mut listed = in_layer_order();
    listed.sort_unstable();
    assert_eq!(listed, CRATES.keys().collect::<Vec<_>>());
}

#[test]
fn each_crate_depends_only_on_rows_above_its_own() {
    let order = in_layer_order();
    for (row, &name) in order.iter().enumerate() {
        for dependency in &CRATES[name].dependencies {
            assert!(!order[row..].contains(&&**dependency), "{name} depends on {dependency}, which is not above it");
        }
    }
}

#[test]
fn pure_crates_depend_only_on_pure_libraries() {
    for name in pure_crates() {
        for dependency in &CRATES[name].dependencies {
            let is_pure = pure_crates().chain(PURE_LIBRARIES.split_whitespace()).any(|pure| pure == dependency);
            assert!(is_pure, "{name} depends on {dependency}, which is not known to be free of I/O");
        }
    }
}

#[test]
fn pure_crates_do_no_io_and_read_no_clock() {
    assert_eq!(scan_pure_crates(impure_code), [""; 0]);
}

/// Clippy's `iter_over_hash_type` refuses `for` loops. This finds the iterator chains that it lets by.
#[test]
fn pure_crates_do_not_iterate_in_hash_order() {
    assert_eq!(scan_pure_crates(hash_iterations), [""; 0], "use a BTreeMap, or sort in that statement or the next");
}

#[test]
fn the_scans_find_what_they_look_for() {
    assert_eq!(impure_code("let start = Instant::now(); // Not fs::read.\nrefs::count(Instantiate);"), ["Instant"]);
    let fields = "struct Tables { by_id: FxHashMap<u32, u32>, list: Vec<u32> }";
    let iterations = |code| hash_iterations(&format!("{fields} {code}"));
    assert_eq!(iterations("self.by_id\n.values().next(); self.list.iter();"), ["by_id.values()"]);
    assert_eq!(iterations("let mut seen = HashSet::new(); seen.drain().next();"), ["seen.drain()"]);
    assert_eq!(iterations("let mut ids: Vec<_> = self.by_id.keys().collect(); ids.sort();"), [""; 0]);
    assert_eq!(iterations("self.by_id.values_mut().for_each(double); self.by_id.keys().any(is_odd);"), [""; 0]);
}

#[test]
fn the_validator_and_the_server_link_no_gpu_window_wasm_or_page_engine() {
    let heavy_libraries = |package| {
        let tree = cargo(&["tree", "--package", package, "--edges=no-dev", "--prefix=none"]);
        let is_heavy = |line: &&str| GPU_WINDOW_WASM_AND_PAGES.iter().any(|heavy| line.starts_with(heavy));
        tree.lines().filter(is_heavy).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(heavy_libraries("packwright-validator"), [""; 0]);
    assert_eq!(heavy_libraries("packwright-server"), [""; 0]);
    assert!(!heavy_libraries("packwright").is_empty(), "the game links them, so this test has gone blind");
}

fn cargo(arguments: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(arguments).arg("--locked").current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn in_layer_order() -> Vec<&'static str> {
    LAYERS.iter().flat_map(|(_, crates)| crates.iter().copied()).collect()
}

/// The rules, `content` and `loader`, and all of ours that they stand on.
fn pure_crates() -> impl Iterator<Item = &'static str> {
    ["pages", "base", "mod-api", "format", "content", "loader"].into_iter().chain(RULES.iter().copied())
}

fn scan_pure_crates(find: fn(&str) -> Vec<String>) -> Vec<String> {
    let mut found = Vec::new();
    for name in pure_crates() {
        let is_shipped = |entry: &walkdir::DirEntry| {
            entry.depth() != 1 || ["tests", "build.rs"].iter().all(|it| entry.file_name() != *it)
        };
        for entry in WalkDir::new(&CRATES[name].folder).sort_by_file_name().into_iter().filter_entry(is_shipped) {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|ending| ending == "rs") {
                let source = fs::read_to_string(&path).unwrap();
                found.extend(find(&source).iter().map(|code| format!("{}: {code}", path.display())));
            }
        }
    }
    found
}

/// Without comments, and with each method chain on one line.
fn code_of(source: &str) -> String {
    let lines = source.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code).trim());
    lines.collect::<Vec<_>>().join(" ").replace(" .", ".")
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// What follows each place where `text` is not part of a longer name.
fn after_each<'a>(code: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
    let starts = code.match_indices(text).map(|(start, _)| start).filter(|&start| !code[..start].ends_with(is_in_name));
    starts
        .map(|start| &code[start + text.len()..])
        .filter(|rest| !text.ends_with(is_in_name) || !rest.starts_with(is_in_name))
}

fn impure_code(source: &str) -> Vec<String> {
    let code = code_of(source);
    IMPURE_CODE.split_whitespace().filter(|text| after_each(&code, text).next().is_some()).map(Into::into).collect()
}

/// Knows a hash table by its declaration in the same file: `NAME: FxHashMap<…>` or `NAME = FxHashMap::…`.
fn hash_iterations(source: &str) -> Vec<String> {
    let code = code_of(source);
    let declarations = code.match_indices("HashMap").chain(code.match_indices("HashSet"));
    let name_before = |(start, _): (usize, _)| {
        let before = code[..start].trim_end_matches("Fx").trim_end_matches("mut ").trim_end_matches(['&', ' ']);
        before.strip_suffix([':', '='])?.trim_end().rsplit(|letter| !is_in_name(letter)).next()
    };
    let names: BTreeSet<_> = declarations.filter_map(name_before).filter(|name| !name.is_empty()).collect();
    let calls = names.iter().flat_map(|name| ITERATORS.map(|method| format!("{name}.{method}()")));
    let is_sorted = |rest: &str| rest.split(';').take(2).any(|statement| statement.contains(".sort"));
    let is_harmless = |call: &str, rest: &str| {
        let changes_each_in_place = call.ends_with(".values_mut()") && rest.starts_with(".for_each(");
        changes_each_in_place || is_sorted(rest) || ORDER_BLIND.iter().any(|next| rest.starts_with(next))
    };
    calls.filter(|call| !after_each(&code, call).all(|rest| is_harmless(call, rest))).collect()
}
