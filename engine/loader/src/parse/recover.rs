//! Confines a TOML syntax error to its own table, so that the rest of the file can still be checked.

use std::ops::Range;

use packwright_base::Code;
use toml::de::{DeTable, DeValue};

use crate::{
    fault::{Fault, Spot},
    limits,
};

/// A syntax error, and what it cost.
pub(super) struct Casualty {
    /// The keys of its table's header. Empty if there is none, or if the header is what is wrong.
    pub header: Vec<String>,
    pub fault: Fault,
    pub loss: Loss,
}

pub(super) enum Loss {
    /// A key that its table already has. The rest of the table is still read.
    RepeatedKey,
    /// A well-formed table that repeats an earlier header, with the tables below it.
    RepeatedTable(Range<usize>),
    Table(Range<usize>),
}

fn is_repeat(error: &toml::de::Error) -> bool {
    error.message().starts_with("duplicate key")
}

/// Returns `text` with every faulty table turned to spaces, which keeps all offsets as they were.
pub(super) fn blank_faulty_tables(text: &str) -> (String, Vec<Casualty>) {
    let tables = split_at_headers(text);
    let header_of = |table: &Range<usize>| header_keys(&text[table.clone()]);
    let mut legible = text.to_owned();
    let mut casualties = Vec::new();
    let blank = |legible: &mut String, table: &Range<usize>| {
        legible.replace_range(table.clone(), &(" ".repeat(table.len() - 1) + "\n"));
    };
    for table in &tables {
        if let Some(error) = first_fatal_error(&text[table.clone()]) {
            blank(&mut legible, table);
            let fault = fault_from(&error, table.start).help(syntax_help(&text[table.clone()], &error));
            casualties.push(Casualty { header: header_of(table), fault, loss: Loss::Table(table.clone()) });
        }
    }
    // Each table is now sound by itself, so what remains are clashes.
    let mut clashes = DeTable::parse_recoverable(&legible).1;
    let start_of = |error: &toml::de::Error| error.span().unwrap_or_default().start;
    clashes.sort_by_key(start_of);
    let mut blanked_up_to = 0;
    for error in clashes {
        let at = start_of(&error);
        if at < blanked_up_to {
            continue;
        }
        let number = tables.partition_point(|table| table.start <= at).saturating_sub(1);
        let (mut table, header) = (tables[number].clone(), header_of(&tables[number]));
        let loss = if !header.is_empty() && !text[table.start..at].contains('\n') {
            let is_below =
                |next: &&Range<usize>| header_of(next).strip_prefix(&header[..]).is_some_and(|it| !it.is_empty());
            table.end = tables[number + 1..].iter().take_while(is_below).last().map_or(table.end, |last| last.end);
            Loss::RepeatedTable(table.clone())
        } else if is_repeat(&error) {
            Loss::RepeatedKey
        } else {
            Loss::Table(table.clone())
        };
        if !matches!(loss, Loss::RepeatedKey) {
            blank(&mut legible, &table);
            blanked_up_to = table.end;
        }
        casualties.push(Casualty { header, fault: fault_from(&error, 0), loss });
    }
    (legible, casualties)
}

/// The parser reads on past a repeated key as if it were not there.
fn first_fatal_error(table: &str) -> Option<toml::de::Error> {
    let first = DeTable::parse(table).err()?;
    if is_repeat(&first) {
        DeTable::parse_recoverable(table).1.into_iter().find(|it| !is_repeat(it))
    } else {
        Some(first)
    }
}

/// Names the causes that the parser's own message would not: it is easy to look at them and see nothing wrong.
fn syntax_help(table: &str, error: &toml::de::Error) -> Option<String> {
    let at = table.floor_char_boundary(error.span()?.start);
    let line = table[table[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next()?;
    let is_invisible =
        |letter: &char| !letter.is_ascii() && letter.is_whitespace() || "\u{200b}\u{feff}".contains(*letter);
    if let Some(space) = line.chars().find(is_invisible) {
        Some(format!("this line has the invisible character U+{:04X}: use a plain space", u32::from(space)))
    } else if line.contains(['“', '”', '‘', '’']) {
        Some("this line has curly quotes: use straight ones".into())
    } else if table[at..].starts_with("{{") || table[..at].ends_with('{') && table[at..].starts_with('{') {
        Some("a template goes in quotes: \"{{ metal.name }}\"".into())
    } else {
        let needs_quotes = line.trim_start().starts_with('[') && table[at..].starts_with(['/', ':']);
        needs_quotes.then(|| "a name with / or : needs quotes: [model.\"block/kiln\"]".into())
    }
}

fn fault_from(error: &toml::de::Error, offset: usize) -> Fault {
    let span = error.span().unwrap_or_default();
    let spot = Spot::Span(span.start + offset..span.end + offset);
    if error.message().contains("recurs") { too_deep(spot) } else { Fault::new(Code::Syntax, spot, error.message()) }
}

pub(super) fn too_deep(spot: Spot) -> Fault {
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
    let long_quotes = |text: &str| text.matches("\"\"\"").count() + text.matches("'''").count();
    let (strings_are_closed, mut quotes) = (long_quotes(text).is_multiple_of(2), 0usize);
    for line in text.split_inclusive('\n') {
        let in_string = strings_are_closed && !quotes.is_multiple_of(2);
        quotes += long_quotes(line);
        // A row of a nested list starts with a bracket too, but not with a bare key.
        let after_brackets = line.trim_start().strip_prefix('[').map(|rest| rest.trim_start_matches(['[', ' ']));
        if offset > 0
            && !in_string
            && after_brackets.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))
        {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts.push(text.len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn header_keys(table: &str) -> Vec<String> {
    let line = table.trim_start().starts_with('[').then(|| table.lines().next()).flatten();
    let Some(root) = line.and_then(|line| DeTable::parse(line).ok()) else { return Vec::new() };
    let path =
        std::iter::successors(root.get_ref().iter().next(), |(_, value)| value.get_ref().as_table()?.iter().next());
    path.map(|(key, _)| key.get_ref().to_string()).collect()
}
