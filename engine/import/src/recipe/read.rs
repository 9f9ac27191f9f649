//! Reads a recipe's file: first whether it applies, then by its type.

use serde_json::{Map, Value};

use super::{Recipe, VanillaType, entry::EntryReader, fields::Fields, mapped, vanilla};
use crate::{
    load_condition::{Verdict, World},
    map::{Map as ImportMap, TypeRule},
    reference::parse_id,
};

pub(super) enum Reading {
    Recipe(Box<Recipe>),
    /// The game would have no recipe of this id, for this reason.
    Off(String),
}

pub(super) fn read(mut json: Map<String, Value>, world: World) -> Result<Reading, String> {
    if json.is_empty() {
        return Ok(Reading::Off("it is empty".into()));
    }
    under(world.take_conditions(&mut json)?, || by_type(Fields(json), world))
}

/// A recipe that lacks only some mods is kept for when they are there, if it can be read.
fn under(verdict: Option<Verdict>, read: impl FnOnce() -> Result<Reading, String>) -> Result<Reading, String> {
    let Some(verdict) = verdict else { return read() };
    match (verdict.holds || !verdict.waits_for.is_empty()).then(read) {
        Some(Ok(Reading::Recipe(mut recipe))) => {
            recipe.is_conditional = true;
            recipe.waits_for.extend(verdict.waits_for);
            Ok(Reading::Recipe(recipe))
        }
        Some(other) if verdict.holds => other,
        _ => Ok(Reading::Off(verdict.reason())),
    }
}

fn by_type(mut fields: Fields, world: World) -> Result<Reading, String> {
    let source_type = parse_id(fields.take("type")?.as_str().ok_or("its `type` is not an id")?)?;
    if ["forge:conditional", "neoforge:conditional"].contains(&source_type.as_str()) {
        return first_that_holds(fields.take("recipes")?, world);
    }
    let mut reader = EntryReader { world, guesses: Vec::new() };
    let mut recipe = match (world.map.recipe_type.get(&source_type), VanillaType::named(&source_type)) {
        (Some(TypeRule::Own(rule)), _) => mapped::read(&source_type, rule, &mut fields, &mut reader)?,
        (Some(&TypeRule::Like(known)), _) | (None, Some(known)) => known.read(&mut fields, &mut reader)?,
        (None, None) => return Err(format!("`{source_type}` {}", vanilla::why_not_imported(&source_type))),
    };
    file_in_book(&mut recipe, &mut fields, world.map);
    recipe.dropped.extend(fields.0.keys().map(|key| format!("a recipe's `{key}`")));
    recipe.guesses = reader.guesses;
    Ok(Reading::Recipe(recipe.into()))
}

/// A category that the map does not know stays among the fields, and so is reported as dropped.
fn file_in_book(recipe: &mut Recipe, fields: &mut Fields, map: &ImportMap) {
    if let Some(Value::String(group)) = fields.0.get("group") {
        recipe.group = Some(group.clone()).filter(|group| !group.is_empty());
        fields.0.remove("group");
    }
    let Some(rule) = map.category.get(&recipe.recipe_type) else { return };
    if let Some(category) = fields.0.get(&rule.field).and_then(|name| rule.names.get(name.as_str()?)) {
        recipe.category = Some(category.0.clone());
        fields.0.remove(&rule.field);
    }
}

fn first_that_holds(cases: Value, world: World) -> Result<Reading, String> {
    let cases: Vec<Map<String, Value>> =
        serde_json::from_value(cases).map_err(|_| "its `recipes` is not a list of objects")?;
    let mut first = None;
    for mut case in cases {
        let verdict = world.take_conditions(&mut case)?;
        let holds = verdict.as_ref().is_none_or(|verdict| verdict.holds);
        let reading = under(verdict, || match case.remove("recipe") {
            Some(Value::Object(inner)) => read(inner, world),
            _ => Err("one of its `recipes` has no `recipe`".into()),
        });
        if holds {
            return reading;
        }
        first.get_or_insert(reading);
    }
    first.unwrap_or(Ok(Reading::Off("its `recipes` is empty".into())))
}
