//! Runs the cases in `fixtures/`. `=== TITLE` starts one, in the form that [`fixture`] reads.
//!
//! `#~ CODE :: MESSAGE` expects a diagnostic on its line, with just that message. `#~ CODE TEXT :: MESSAGE` also expects
//! it to point at `TEXT`, and a final `=> HELP` expects that in its help. A case gives exactly the diagnostics written.

use packwright_base::{Code, Diagnostic};

use crate::fixture;

#[derive(Debug)]
struct Expected<'a> {
    path: String,
    line: usize,
    code: &'a str,
    points_at: &'a str,
    message: &'a str,
    help: &'a str,
}

impl<'a> Expected<'a> {
    fn new(path: &str, line: usize, note: &'a str) -> Self {
        let halves =
            |text: &'a str, sign| text.split_once(sign).map_or((text.trim(), ""), |(a, b)| (a.trim(), b.trim()));
        let (note, help) = halves(note, "=>");
        let (note, message) = halves(note, "::");
        let (code, points_at) = halves(note, " ");
        Self { path: path.into(), line, code, points_at, message, help }
    }

    fn is_met_by(&self, found: &Diagnostic) -> bool {
        let place = &found.place;
        (place.path(), place.line_and_column().0, found.code.as_str()) == (&self.path, self.line, self.code)
            && place.source.text[place.span.start..].starts_with(self.points_at)
            && found.message == self.message
            && found.help.as_deref().unwrap_or_default().contains(self.help)
    }
}

/// A case without its notes, and what they expect, in the order of a report.
fn read(case: &str) -> (String, Vec<Expected<'_>>) {
    let (mut text, mut expected, mut path, mut number) = (String::new(), Vec::new(), fixture::FIRST_FILE.to_owned(), 0);
    for line in case.lines() {
        number += 1;
        if let Some((next, _)) = fixture::file_started_by(line) {
            (path, number) = (next, 0);
        }
        let mut parts = line.split("#~");
        text.extend([parts.next().unwrap(), "\n"]);
        expected.extend(parts.map(|note| Expected::new(&path, number, note)));
    }
    expected.sort_by(|a, b| a.path.cmp(&b.path));
    (text, expected)
}

fn run(cases: &str) {
    let mut failures = String::new();
    for case in cases.split("=== ").skip(1) {
        let (title, text) = case.split_once('\n').unwrap();
        let (text, expected) = read(text.trim_end());
        let outcome = fixture::load(&fixture::files(&text));
        let found = &outcome.diagnostics;
        assert_eq!(outcome.generation.is_none(), found.iter().any(Diagnostic::is_error), "{title}");
        if expected.len() != found.len() || !expected.iter().zip(found).all(|(it, found)| it.is_met_by(found)) {
            failures += &format!("\n{title}\n");
            let unmet = expected.iter().filter(|it| !found.iter().any(|found| it.is_met_by(found)));
            failures.extend(unmet.map(|it| format!("  expected {it:?}\n")));
            failures.extend(found.iter().map(|it| format!("  found {} at {it}\n", it.code.as_str())));
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

macro_rules! topics {
    ($($topic:ident)*) => {
        const TOPICS: &[&str] = &[$(include_str!(concat!("fixtures/", stringify!($topic), ".txt"))),*];

        $(#[test]
        fn $topic() {
            run(include_str!(concat!("fixtures/", stringify!($topic), ".txt")));
        })*
    };
}
topics!(abilities syntax values ids packs files tags blocks recipes machines conditions structures screens hud page_templates page_files tests families patches conflicts languages deals mods models recipe_books);

#[test]
fn every_code_has_a_fixture() {
    // Only running a pack can fail an expectation or a mod, so the harness runs those fixtures.
    let of_harness = |name| format!("{}/../harness/tests/harness/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let of_harness = ["failed_expectation", "mod_fault"].map(|name| std::fs::read_to_string(of_harness(name)).unwrap());
    let all = TOPICS.concat() + &of_harness.concat();
    let (_, expected) = read(&all);
    let missing = Code::ALL.iter().filter(|code| expected.iter().all(|it| it.code != code.as_str()));
    assert_eq!(Vec::from_iter(missing), [&Code::Syntax; 0]);
}
