//! Runs the cases in `fixtures/`. `=== TITLE` starts one, in the form that [`fixture`] reads.
//!
//! `#~ CODE` expects a diagnostic on its line. `#~ CODE TEXT` also expects it to point at `TEXT`, and a final
//! `=> HELP` expects that in its help. A case gives exactly the diagnostics written, in that order.

use packwright_base::Diagnostic;

use crate::fixture::{self, Files};

#[derive(Debug)]
struct Expected {
    path: String,
    line: usize,
    code: String,
    points_at: String,
    help: String,
}

impl Expected {
    fn new(path: &str, line: usize, note: &str) -> Self {
        let (note, help) = note.split_once("=>").unwrap_or((note, ""));
        let (code, points_at) = note.trim().split_once(' ').unwrap_or((note.trim(), ""));
        Self { path: path.into(), line, code: code.into(), points_at: points_at.into(), help: help.trim().into() }
    }

    fn is_met_by(&self, found: &Diagnostic) -> bool {
        let place = &found.place;
        (place.path(), place.line_and_column().0, found.code.as_str()) == (&self.path, self.line, &self.code)
            && place.source.text[place.span.start..].starts_with(&self.points_at)
            && found.help.as_deref().unwrap_or_default().contains(&self.help)
    }
}

fn take_expectations(files: &mut Files) -> Vec<Expected> {
    let mut expected = Vec::new();
    for (path, bytes) in files {
        let Ok(text) = str::from_utf8(bytes) else { continue };
        let lines = (1..).zip(text.lines()).map(|(number, line)| {
            expected.extend(line.split("#~").skip(1).map(|note| Expected::new(path, number, note)));
            [line.split("#~").next().unwrap(), "\n"].concat()
        });
        *bytes = lines.collect::<String>().into();
    }
    expected
}

fn run(cases: &str) {
    let mut failures = String::new();
    for case in cases.split("=== ").skip(1) {
        let (title, text) = case.split_once('\n').unwrap();
        let mut files = fixture::files(text.trim_end());
        let expected = take_expectations(&mut files);
        let outcome = fixture::load(&files);
        let found = &outcome.diagnostics;
        assert_eq!(outcome.generation.is_none(), found.iter().any(Diagnostic::is_error), "{title}");
        if expected.len() != found.len() || !expected.iter().zip(found).all(|(it, found)| it.is_met_by(found)) {
            failures += &format!("\n{title}\n");
            failures.extend(expected.iter().map(|it| format!("  expected {it:?}\n")));
            failures.extend(found.iter().map(|it| format!("  found {} at {it}\n", it.code.as_str())));
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

macro_rules! topics {
    ($($topic:ident)*) => {$(
        #[test]
        fn $topic() {
            run(include_str!(concat!("fixtures/", stringify!($topic), ".txt")));
        }
    )*};
}
topics!(syntax values ids packs tags blocks recipes machines screens tests);
