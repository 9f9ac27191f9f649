use std::io::{self, Write};

use packwright_base::Diagnostic;
use packwright_loader::Outcome;
use serde_json::json;

pub(super) fn write(out: &mut impl Write, diagnostics: &[Diagnostic]) -> io::Result<()> {
    for diagnostic in diagnostics {
        let (line, column) = diagnostic.place.line_and_column();
        let related = diagnostic.related.as_ref().map(|(place, label)| format!("{label}: {place}"));
        let object = json!({
            "severity": diagnostic.code.severity().as_str(),
            "code": diagnostic.code.as_str(),
            "message": diagnostic.message,
            "file": diagnostic.place.path(),
            "line": line,
            "column": column,
            "help": diagnostic.help.as_ref().or(related.as_ref()),
        });
        writeln!(out, "{object}")?;
    }
    Ok(())
}

pub(super) fn end_pass(out: &mut impl Write, outcome: &Outcome, milliseconds: f64) -> io::Result<()> {
    let generation = outcome.generation.as_ref().map(|generation| generation.hash.to_string());
    writeln!(out, "{}", json!({ "generation": generation, "milliseconds": milliseconds }))
}
