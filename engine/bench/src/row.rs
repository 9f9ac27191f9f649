//! One result, as people and programs read it.

use std::io::{self, Write};

use serde_json::{Value, json};

pub(crate) struct Row {
    pub name: &'static str,
    pub case: String,
    /// The median of the rounds' ratios: the peer's cost over ours, unless `case` says what it is over.
    pub ratio: f64,
    /// `{ CONTENDER: { MEASURE: number } }`.
    pub details: Value,
}

impl Row {
    /// A run that was not timed shows no figures.
    pub(crate) fn print(&self, as_json: bool, was_timed: bool) -> io::Result<()> {
        let Self { name, case, ratio, details } = self;
        let mut out = io::stdout().lock();
        match (as_json, was_timed) {
            (true, true) => {
                writeln!(out, "{}", json!({ "name": name, "case": case, "ratio": ratio, "details": details }))
            }
            (true, false) => writeln!(out, "{}", json!({ "name": name, "case": case, "ratio": null })),
            (false, false) => writeln!(out, "ok {name}: {case}"),
            (false, true) => {
                writeln!(out, "{name}: {case}: {ratio:.2}x")?;
                fields(details).try_for_each(|(contender, measures)| {
                    let measures: Vec<_> = fields(measures).map(|(unit, number)| quantity(unit, number)).collect();
                    writeln!(out, "    {contender:<22} {}", measures.join(", "))
                })
            }
        }
    }
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn quantity(unit: &str, number: &Value) -> String {
    match number.as_f64() {
        Some(bytes) if unit == "peak_bytes" => format!("peak {:.1} MiB", bytes / f64::from(1 << 20)),
        Some(fraction) if number.is_f64() => format!("{unit} {fraction:.*}", if fraction < 1.0 { 4 } else { 2 }),
        _ => format!("{unit} {number}"),
    }
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Pairs the costs round by round, so that noise which slows a whole round cancels out.
pub(crate) fn median_ratio(peer: impl IntoIterator<Item = f64>, ours: impl IntoIterator<Item = f64>) -> f64 {
    median(peer.into_iter().zip(ours).map(|(peer, ours)| peer / ours))
}
