//! Spoils each sort of field in each built-in pack. What an editor's schema refuses, the loader reports on that line and
//! no other; and where the schema sees nothing, the loader finds no wrong type.

use std::{collections::BTreeSet, ops::Range};

use packwright_base::{Code, Diagnostic};
use packwright_format::schema;
use packwright_loader::{File, Loader, PackSource, Role};
use serde_json::Value;

use crate::fields::{Field, fields};

const UNKNOWN: &str = "no_such_thing";

struct Mutation {
    span: Range<usize>,
    new: String,
    /// Where an error must point.
    blamed: usize,
}

fn mutations(field: &Field, text: &str) -> Vec<Mutation> {
    let put = |span: &Range<usize>, new: &str| Mutation { span: span.clone(), new: new.into(), blamed: span.start };
    let mut all = Vec::new();
    if let Some(key) = &field.key {
        let last_letter = key.start + text[key.clone()].trim_end_matches(['"', '\'']).len();
        all.push(put(&(last_letter..last_letter), "x"));
    }
    all.extend(field.entry.iter().map(|entry| Mutation { blamed: field.holder, ..put(entry, "") }));
    if let Some(value) = &field.value {
        let others: &[&str] = match text.as_bytes()[value.start] {
            b'"' | b'\'' => &["0.5", "\"no_such_thing\""],
            b'0'..=b'9' | b'-' => &["\"1\"", "-2000000000", "9000000000000000000"],
            _ => &["0.5"],
        };
        all.extend(others.iter().map(|new| put(value, new)));
    }
    all
}

/// What is wrong with the loader's answer to a change on `line` of the file `path`.
fn complaint(found: &[Diagnostic], (path, line): (&str, usize), editor_accepts: bool) -> Option<&'static str> {
    let is_here = |it: &Diagnostic| (it.place.path(), it.place.line_and_column().0) == (path, line);
    // A schema cannot know what a template gives, or what a patch's values must be.
    let is_derived = |it: &Diagnostic| it.message.contains(", in the member ") || it.related.is_some();
    // Nor what a mod's own schemas ask for.
    let is_for_mod = |it: &Diagnostic| {
        let mut before = it.place.source.text[..it.place.span.start].lines().rev();
        before.clone().next().is_some_and(|line| line.contains("type = \"mod\""))
            || before.find(|line| line.starts_with('[')).is_some_and(|header| header.starts_with("[\""))
    };
    let mut direct = found.iter().filter(|it| !is_derived(it) && !is_for_mod(it));
    match editor_accepts {
        false if !found.iter().any(Diagnostic::is_error) => Some("only the schema refuses it"),
        false => (!found.iter().all(is_here)).then_some("an error points elsewhere"),
        true if direct.clone().any(|it| it.code == Code::WrongType) => Some("only the loader sees a wrong type"),
        true => direct
            .any(|it| it.code == Code::UnknownId && it.message.contains(UNKNOWN) && !is_here(it))
            .then_some("an unknown id is reported elsewhere"),
    }
}

/// Each mutation costs a load, so of a pack's fields that share this only the first is spoilt: its keys, less the name of
/// the definition, and whether it holds a text, a template, a list or a table.
fn sort(field: &Field, text: &str, role: Role) -> (String, Option<(Option<char>, bool)>) {
    let keys = field.name.split('.').enumerate().filter(|(depth, _)| role != Role::Content || *depth != 2);
    let shape = |value: &str| (value.chars().next().filter(char::is_ascii_punctuation), value.contains("{{"));
    (keys.flat_map(|(_, key)| [key, "."]).collect(), field.value.clone().map(|span| shape(&text[span])))
}

fn check(role: Role, schema_name: &str) {
    let (_, schema) = schema::files().into_iter().find(|(name, _)| *name == schema_name).unwrap();
    let editor = jsonschema::validator_for(&schema).unwrap();
    let parse = |text: &str| -> Value {
        let parsed = if role == Role::Model { serde_json::from_str(text).ok() } else { toml::from_str(text).ok() };
        parsed.unwrap_or_else(|| panic!("a mutation broke the syntax:\n{text}"))
    };
    let (mut complaints, mut refusals) = (Vec::new(), 0);
    for (pack, files) in packwright_packs::all() {
        // Only what it depends on is loaded with it.
        let source = |(id, files): (&str, packwright_packs::Files)| {
            let mut source = PackSource::from_files(id, files);
            source.on_demand = id != pack;
            source
        };
        let (clean, mut loader) = (Vec::from_iter(packwright_packs::all().map(source)), Loader::default());
        assert!(loader.load(&clean).diagnostics.is_empty(), "{pack}");
        let mut seen = BTreeSet::new();
        for (path, bytes) in files.iter().filter(|(path, _)| Role::of(path) == Some(role)) {
            let (text, shown) = (str::from_utf8(bytes).unwrap(), format!("{pack}/{path}"));
            assert!(editor.is_valid(&parse(text)), "{shown}");
            let mut sources = clean.clone();
            let distinct = fields(text, role == Role::Model).into_iter().filter(|it| seen.insert(sort(it, text, role)));
            for Mutation { span, new, blamed } in distinct.flat_map(|field| mutations(&field, text)) {
                let edited = [&text[..span.start], &new, &text[span.end..]].concat();
                sources
                    .iter_mut()
                    .filter(|it| !it.on_demand)
                    .for_each(|it| it.extend(File::new(path, edited.as_bytes())));
                let (found, line) = (loader.load(&sources).diagnostics, 1 + text[..blamed].matches('\n').count());
                refusals += usize::from(!found.is_empty());
                if let Some(complaint) = complaint(&found, (&shown, line), editor.is_valid(&parse(&edited))) {
                    let found = Vec::from_iter(found.iter().take(3).map(ToString::to_string));
                    complaints.push(format!("{shown}:{line}: {:.40?} to {new:?}: {complaint}: {found:?}", &text[span]));
                }
            }
        }
    }
    println!("{schema_name}: {refusals} mutations were refused");
    assert!(refusals > 0 && complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn content() {
    check(Role::Content, "content.json");
}

#[test]
fn manifests_and_languages() {
    check(Role::Manifest, "pack.json");
    check(Role::Language, "lang.json");
}

#[test]
fn models() {
    check(Role::Model, "model.json");
}

#[test]
fn tests() {
    check(Role::Test, "test.json");
}
