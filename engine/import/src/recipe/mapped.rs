//! Reads a recipe of a type that a map describes.

use packwright_base::Id;
use packwright_loader::limits;
use serde_json::Value;

use super::{
    Recipe,
    entry::{Entry, EntryReader},
    fields::{Fields, whole},
    ingredient::Choice,
    pattern,
};
use crate::{
    map::{EntryRule, Fallback, MappedType, Substance},
    toml_text::Toml,
};

pub(super) fn read(
    id: &Id,
    rule: &MappedType,
    fields: &mut Fields,
    reader: &mut EntryReader,
) -> Result<Recipe, String> {
    let mut recipe = Recipe { is_mapped: rule.into.is_none(), ..Recipe::new(rule.into.as_ref().unwrap_or(id).clone()) };
    let ticks = rule.duration_field.as_ref().map(|field| fields.take_ticks(field)).transpose()?.flatten();
    let usual = rule.duration.map(|usual| usual.get());
    // Another pack's type has a duration of its own.
    recipe.duration = if recipe.is_mapped { ticks.filter(|&ticks| Some(ticks) != usual) } else { ticks.or(usual) };
    // Outputs first, since an input may depend on them.
    for list in [1, 0, 2, 3] {
        for entry_rule in &rule.lists[list] {
            let json = match (fields.take(&entry_rule.field), entry_rule.if_missing) {
                (Ok(json), _) => json,
                (Err(fault), Fallback::LeaveOut) => return Err(fault),
                (_, Fallback::Skip) => continue,
                (_, Fallback::OutputRemainder) => remainder(&recipe.lists[1], reader).into_iter().collect(),
            };
            for json in entries(&json, entry_rule) {
                match list % 2 {
                    0 => recipe.lists[list].push(reader.input(json, entry_rule)?),
                    _ => recipe.lists[list].extend(reader.outputs(json, entry_rule)?),
                }
            }
        }
    }
    if rule.shaped {
        let (pattern, inputs) = pattern::read(fields, limits::RECIPE_ENTRIES.isqrt(), reader)?;
        (recipe.pattern, recipe.lists[0]) = (Some(pattern), inputs);
    }
    if recipe.lists.iter().any(|list| list.len() > limits::RECIPE_ENTRIES) {
        return Err(format!("it has more than {} inputs or outputs", limits::RECIPE_ENTRIES));
    }
    if recipe.lists.iter().all(Vec::is_empty) {
        return Err("it has none of the inputs and outputs that the map looks for".into());
    }
    for (field, json) in rule.data.iter().filter_map(|field| Some((field, fields.take(field).ok()?))) {
        recipe.data.set(field, Toml::from_json(&json).map_err(|fault| format!("its `{field}` holds {fault}"))?);
    }
    Ok(recipe)
}

/// A list is a list of entries, but for a tool's, which is of alternatives. No energy is no entry.
fn entries<'a>(json: &'a Value, rule: &EntryRule) -> &'a [Value] {
    match json {
        Value::Array(list) if !rule.tool => list,
        _ if rule.kind == Some(Substance::Energy) && whole(json) == Some(0) => &[],
        _ => std::slice::from_ref(json),
    }
}

/// A container for each of the first output.
fn remainder(outputs: &[Entry], reader: &EntryReader) -> Option<Value> {
    let output = outputs.first()?;
    let Choice::Named(product) = output.choices.first()? else { return None };
    let container = reader.world.map.remainder_of(product.id())?;
    Some(serde_json::json!({ "item": container.as_str(), "count": output.amount }))
}
