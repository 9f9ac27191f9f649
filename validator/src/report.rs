//! Diagnostics as people and programs read them.

use std::io::{self, BufWriter, Write};

use packwright_base::Diagnostic;
use packwright_loader::Outcome;

/// Writes to standard error, in colour if that is a terminal.
pub fn print_human(diagnostics: &[Diagnostic]) -> io::Result<()> {
    let mut out = BufWriter::new(anstream::stderr().lock());
    diagnostics.iter().try_for_each(|diagnostic| writeln!(out, "{}\n", diagnostic.annotated()))?;
    out.flush()
}

pub(crate) fn print_json(diagnostics: &[Diagnostic]) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for diagnostic in diagnostics {
        let (line, column) = diagnostic.place.line_and_column();
        let related = diagnostic.related.as_ref().map(|(place, label)| format!("{label}: {place}"));
        let object = serde_json::json!({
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
    out.flush()
}

pub(crate) fn print_summary(outcome: &Outcome) -> io::Result<()> {
    writeln!(io::stdout(), "{}", summary(outcome))
}

/// One line on how a load went.
pub fn summary(outcome: &Outcome) -> String {
    let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let errors = outcome.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let verdict = format!("{}, {}", count(errors, "error"), count(outcome.diagnostics.len() - errors, "warning"));
    let Some(generation) = &outcome.generation else { return verdict };
    let contents = [
        count(generation.packs.len(), "pack"),
        count(generation.items.len(), "item"),
        count(generation.blocks.len(), "block"),
        count(generation.recipes.len(), "recipe"),
        count(generation.machines.len(), "machine"),
    ];
    format!("{verdict}: {} (generation {})", contents.join(", "), generation.hash)
}
