use std::io::{self, BufWriter, Write};

use packwright_base::Diagnostic;
use packwright_loader::Outcome;

/// Writes to standard error, in colour if that is a terminal.
pub fn print_human(diagnostics: &[Diagnostic]) -> io::Result<()> {
    let mut out = BufWriter::new(anstream::stderr().lock());
    diagnostics.iter().try_for_each(|diagnostic| writeln!(out, "{}\n", diagnostic.annotated()))?;
    out.flush()
}

pub(super) fn end_pass(out: &mut impl Write, outcome: &Outcome, milliseconds: f64) -> io::Result<()> {
    let absence = if outcome.generation.is_none() { " (generation null)" } else { "" };
    writeln!(out, "{}{absence} in {milliseconds:.0} milliseconds", summary(outcome))
}

/// One line on how a load went.
pub fn summary(outcome: &Outcome) -> String {
    let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let errors = outcome.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let verdict = format!("{}, {}", count(errors, "error"), count(outcome.diagnostics.len() - errors, "warning"));
    let Some(generation) = &outcome.generation else {
        return if errors == 0 { format!("{verdict}: failed, since warnings are denied") } else { verdict };
    };
    let contents = [
        count(generation.packs.len(), "pack"),
        count(generation.items.len(), "item"),
        count(generation.blocks.len(), "block"),
        count(generation.recipes.len(), "recipe"),
        count(generation.machines.len(), "machine"),
    ];
    format!("{verdict}: {} (generation {})", contents.join(", "), generation.hash)
}
