//! The least that a set of recipes needs in order to link.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use toml::{Table, Value, toml};

/// A content file with a bare item for each that `recipe_files` name, and the tags of `tag_file` that they reach.
pub(super) fn of<'a>(recipe_files: impl Iterator<Item = &'a Vec<u8>>, tag_file: &[u8]) -> Result<String> {
    let mut pending = Vec::new();
    for file in recipe_files {
        let file: Table = toml::from_slice(file)?;
        for recipe in file.get("recipe").and_then(Value::as_table).context("a file has no recipe")?.values() {
            let keyed = recipe.get("key").and_then(Value::as_table).into_iter().flat_map(Table::values);
            for entries in keyed.chain(recipe.get("inputs")).chain(recipe.get("outputs")) {
                collect_references(entries, &mut pending);
            }
        }
    }

    let tag_file: Value = toml::from_slice(tag_file)?;
    let (mut items, mut tags, mut seen) = (Table::new(), Table::new(), BTreeSet::new());
    while let Some(reference) = pending.pop() {
        if !seen.insert(reference.clone()) {
            continue;
        }
        if let Some(name) = reference.strip_prefix('#') {
            let tag = tag_file["tag"]["item"].get(name).with_context(|| format!("there is no tag {reference}"))?;
            tag.get("values").inspect(|members| collect_references(members, &mut pending));
            tags.insert(name.into(), tag.clone());
        } else {
            items.insert(reference, Table::new().into());
        }
    }
    Ok(toml! {
        item = items
        tag.item = tags
    }
    .to_string())
}

/// Follows the shapes of recipe entries and tag members. An optional member is not needed.
fn collect_references(value: &Value, references: &mut Vec<String>) {
    match value {
        Value::String(reference) => references.push(reference.clone()),
        Value::Array(values) => values.iter().for_each(|value| collect_references(value, references)),
        Value::Table(entry) => entry.get("item").into_iter().for_each(|item| collect_references(item, references)),
        _ => {}
    }
}
