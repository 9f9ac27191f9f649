//! Where each field of a TOML or JSON text lies.

use std::{collections::BTreeMap, ops::Range};

use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

pub(crate) struct Field {
    /// The keys that lead to it, with `*` for any member of a list.
    pub name: String,
    pub key: Option<Range<usize>>,
    /// None for a table that has a header, or is made of dotted keys.
    pub value: Option<Range<usize>>,
    /// What to cut out to remove it.
    pub entry: Option<Range<usize>>,
    /// Where the table that holds it starts.
    pub holder: usize,
}

type Child<N> = (Option<Range<usize>>, Range<usize>, N);

pub(crate) fn fields(text: &str, is_json: bool) -> Vec<Field> {
    let mut all = Vec::new();
    if is_json {
        walk(text, (text, "", 0), &|raw| json_children(text, raw), &mut all);
    } else {
        let root = DeValue::Table(DeTable::parse(text).unwrap().into_inner());
        walk(text, (&root, "", 0), &toml_children, &mut all);
    }
    all
}

fn toml_children<'a, 'b>(node: &'a DeValue<'b>) -> Vec<Child<&'a DeValue<'b>>> {
    match node {
        DeValue::Table(table) => table.iter().map(|(key, it)| (Some(key.span()), it.span(), it.get_ref())).collect(),
        DeValue::Array(list) => list.iter().map(|it| (None, it.span(), it.get_ref())).collect(),
        _ => Vec::new(),
    }
}

/// `raw` is a part of `text`, so its address gives its span.
fn json_children<'a>(text: &str, raw: &'a str) -> Vec<Child<&'a str>> {
    let span = |part: &str, quotes: usize| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start - quotes..start + part.len() + quotes
    };
    let table: BTreeMap<&str, &RawValue> = serde_json::from_str(raw).unwrap_or_default();
    let list: Vec<&RawValue> = serde_json::from_str(raw).unwrap_or_default();
    let children =
        table.into_iter().map(|(key, it)| (Some(span(key, 1)), it)).chain(list.into_iter().map(|it| (None, it)));
    children.map(|(key, it)| (key, span(it.get(), 0), it.get())).collect()
}

fn walk<N>(
    text: &str,
    (node, name, holder): (N, &str, usize),
    children: &impl Fn(N) -> Vec<Child<N>>,
    all: &mut Vec<Field>,
) {
    for (key, span, child) in children(node) {
        let name = format!("{name}.{}", key.clone().map_or("*", |key| &text[key]));
        let is_in_place = match &key {
            Some(key) => text.get(key.end..span.start).is_some_and(|gap| ["=", ":"].contains(&gap.trim())),
            None => !text[span.clone()].starts_with("[[") || text[span.clone()].contains(','),
        };
        let entry = key.as_ref().filter(|_| is_in_place).map(|key| entry(text, key.start..span.end));
        all.push(Field { name: name.clone(), key, value: is_in_place.then(|| span.clone()), entry, holder });
        walk(text, (child, &name, span.start), children, all);
    }
}

/// Takes in the dotted keys before it, and the comma that parts it from a neighbour.
fn entry(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].trim_end_matches(|it: char| !it.is_whitespace() && !"{,".contains(it)).len();
    let (before, after) = (text[..start].trim_end(), text[span.end..].trim_start());
    match after.strip_prefix(',') {
        Some(rest) => start..text.len() - rest.len(),
        None if before.ends_with(',') && after.starts_with('}') => before.len() - 1..span.end,
        None => start..span.end,
    }
}
