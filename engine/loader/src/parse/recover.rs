//! Confines a TOML syntax error to its own table, so that the rest of the file can still be checked.

use std::ops::Range;

use packwright_base::Code;
use toml::de::{DeTable, DeValue};

use crate::{
    fault::{Fault, Spot},
    limits,
};

/// A table that was blanked out.
pub(super) struct Casualty {
    /// The keys of its header. Empty if it has none, or if the header is what is wrong.
    pub header: Vec<String>,
    pub fault: Fault,
    /// Whether it is well formed, but repeats an earlier header.
    pub repeated: bool,
}

/// Returns `text` with every faulty table turned to spaces, which keeps all offsets as they were.
pub(super) fn blank_faulty_tables(text: &str) -> (String, Vec<Casualty>) {
    let tables = split_at_headers(text);
    let mut legible = text.to_owned();
    let mut casualties = Vec::new();
    let mut blank = |legible: &mut String, table: &Range<usize>, fault, repeated| {
        legible.replace_range(table.clone(), &(" ".repeat(table.len() - 1) + "\n"));
        casualties.push(Casualty { header: header_keys(&text[table.clone()]), fault, repeated });
    };
    for table in &tables {
        if let Err(error) = DeTable::parse(&text[table.clone()]) {
            blank(&mut legible, table, fault_from(&error, table.start), false);
        }
    }
    // Each table is now sound by itself, so what remains are clashes between tables.
    let mut last_blanked = None;
    for error in DeTable::parse_recoverable(&legible).1 {
        let at = error.span().unwrap_or_default().start;
        let table = &tables[tables.partition_point(|table| table.start <= at).saturating_sub(1)];
        if last_blanked.replace(table) != Some(table) {
            blank(&mut legible, table, fault_from(&error, 0), !text[table.start..at].contains('\n'));
        }
    }
    (legible, casualties)
}

fn fault_from(error: &toml::de::Error, offset: usize) -> Fault {
    let span = error.span().unwrap_or_default();
    let spot = Spot::Span(span.start + offset..span.end + offset);
    if error.message().contains("recurs") { too_deep(spot) } else { Fault::new(Code::Syntax, spot, error.message()) }
}

fn too_deep(spot: Spot) -> Fault {
    Fault::new(Code::Limit, spot, format!("values are nested more than {} deep", limits::NESTING))
}

/// The first value that is nested past the limit.
pub(super) fn nesting_fault(table: &DeTable<'_>) -> Option<Fault> {
    fn past_limit(value: &toml::Spanned<DeValue<'_>>, depth: usize) -> Option<Range<usize>> {
        match value.get_ref() {
            _ if depth > limits::NESTING => Some(value.span()),
            DeValue::Table(table) => table.values().find_map(|value| past_limit(value, depth + 1)),
            DeValue::Array(list) => list.iter().find_map(|value| past_limit(value, depth + 1)),
            _ => None,
        }
    }
    table.values().find_map(|value| past_limit(value, 1)).map(|span| too_deep(Spot::Span(span)))
}

fn split_at_headers(text: &str) -> Vec<Range<usize>> {
    let mut starts = vec![0];
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        // A row of a nested list starts with a bracket too, but not with a bare key.
        let after_brackets = line.trim_start().strip_prefix('[').map(|rest| rest.trim_start_matches(['[', ' ']));
        if offset > 0 && after_brackets.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic())) {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts.push(text.len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn header_keys(table: &str) -> Vec<String> {
    let line = table.lines().next().filter(|line| line.trim_start().starts_with('['));
    let Some(root) = line.and_then(|line| DeTable::parse(line).ok()) else { return Vec::new() };
    let path =
        std::iter::successors(root.get_ref().iter().next(), |(_, value)| value.get_ref().as_table()?.iter().next());
    path.map(|(key, _)| key.get_ref().to_string()).collect()
}
