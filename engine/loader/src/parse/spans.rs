use std::{collections::BTreeMap, ops::Range};

use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

/// Where each key and value of a file is. A list's children are named by their indices.
#[derive(Debug, Default)]
pub(super) struct Spans {
    pub key: Range<usize>,
    pub value: Range<usize>,
    children: BTreeMap<String, Spans>,
}

/// A model has nothing to point at below this depth.
const JSON_DEPTH: usize = 8;

impl Spans {
    /// Follows `path` as far as it leads, so a short form stands for the keys that it leaves out.
    pub(super) fn nearest(&self, path: &[String]) -> &Self {
        path.iter().fold(self, |node, step| node.children.get(step).unwrap_or(node))
    }

    pub(super) fn of_toml(text: &str) -> Self {
        Self::of_toml_value(&DeValue::Table(DeTable::parse_recoverable(text).0.into_inner()), 0..0, 0..0)
    }

    fn of_toml_value(node: &DeValue<'_>, key: Range<usize>, value: Range<usize>) -> Self {
        let child = |value: &toml::Spanned<DeValue<'_>>, key| Self::of_toml_value(value.get_ref(), key, value.span());
        let children = match node {
            DeValue::Table(table) => table.iter().map(|(k, v)| (k.get_ref().to_string(), child(v, k.span()))).collect(),
            DeValue::Array(list) => list.iter().enumerate().map(|(i, v)| (i.to_string(), child(v, v.span()))).collect(),
            _ => BTreeMap::new(),
        };
        Self { key, value, children }
    }

    pub(super) fn of_json(text: &str) -> Self {
        Self::of_json_value(text, text.trim(), 0..0, JSON_DEPTH)
    }

    /// `raw` is a part of `text`, so its address gives its span.
    fn of_json_value(text: &str, raw: &str, key: Range<usize>, depth: usize) -> Self {
        let span_of = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            start..start + part.len()
        };
        let child = |value: &RawValue, key| Self::of_json_value(text, value.get(), key, depth - 1);
        let children = match raw.as_bytes().first().filter(|_| depth > 0) {
            Some(b'{') => {
                let table: BTreeMap<&str, &RawValue> = serde_json::from_str(raw).unwrap_or_default();
                table.into_iter().map(|(key, value)| (key.to_owned(), child(value, span_of(key)))).collect()
            }
            Some(b'[') => {
                let list: Vec<&RawValue> = serde_json::from_str(raw).unwrap_or_default();
                list.into_iter().enumerate().map(|(i, v)| (i.to_string(), child(v, span_of(v.get())))).collect()
            }
            _ => BTreeMap::new(),
        };
        Self { key, value: span_of(raw), children }
    }
}
