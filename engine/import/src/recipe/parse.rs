//! Reads the eight recipe types, by Minecraft's own rules.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::{Ingredient, Inputs, Product, Recipe};
use crate::reference::{DEFAULT_NAMESPACE, parse_id};

const GRID_SIDE: usize = 3;
const MAX_TICKS: i64 = 1_000_000_000;

#[derive(Clone, Copy)]
enum Form {
    Shaped,
    Shapeless,
    Cutting,
    /// The ticks that Minecraft and `core` each assume where none are given.
    Cooking {
        source_default: i64,
        core_default: i64,
    },
    Smithing,
}

const TYPES: [(&str, &str, Form); 8] = [
    ("crafting_shaped", "core:crafting", Form::Shaped),
    ("crafting_shapeless", "core:crafting", Form::Shapeless),
    ("stonecutting", "core:stonecutting", Form::Cutting),
    ("smelting", "core:smelting", Form::Cooking { source_default: 200, core_default: 200 }),
    ("blasting", "core:blasting", Form::Cooking { source_default: 100, core_default: 100 }),
    ("smoking", "core:smoking", Form::Cooking { source_default: 100, core_default: 100 }),
    ("campfire_cooking", "core:campfire_cooking", Form::Cooking { source_default: 100, core_default: 600 }),
    ("smithing_transform", "core:smithing", Form::Smithing),
];

/// Fields are taken out as they are read, so what is left is what the pack will lack.
struct Fields(Map<String, Value>);

impl Fields {
    fn take(&mut self, key: &str) -> Result<Value, String> {
        self.0.remove(key).ok_or_else(|| format!("it has no `{key}`"))
    }
}

pub(super) fn parse(json: Map<String, Value>) -> Result<Recipe, String> {
    let mut fields = Fields(json);
    let source_type = parse_id(fields.take("type")?.as_str().ok_or("its `type` is not an id")?)?;
    let vanilla_name = Some(source_type.name()).filter(|_| source_type.namespace() == DEFAULT_NAMESPACE);
    let Some(&(_, recipe_type, form)) = TYPES.iter().find(|(name, ..)| Some(*name) == vanilla_name) else {
        return Err(format!("`{source_type}` {}", why_not_imported(vanilla_name.unwrap_or(""))));
    };

    let mut duration = None;
    let mut dropped = Vec::new();
    let inputs = match form {
        Form::Shaped => shaped(&fields.take("pattern")?, &fields.take("key")?)?,
        Form::Shapeless => shapeless(&fields.take("ingredients")?)?,
        Form::Cutting => Inputs::Listed(vec![Ingredient::parse(&fields.take("ingredient")?, None)?]),
        Form::Cooking { source_default, core_default } => {
            let ticks = fields.0.remove("cookingtime").map_or(Some(source_default), |ticks| ticks.as_i64());
            let ticks = ticks.filter(|ticks| (1..=MAX_TICKS).contains(ticks));
            let ticks =
                ticks.ok_or_else(|| format!("its `cookingtime` is not a whole number from 1 to {MAX_TICKS}"))?;
            duration = (ticks != core_default).then_some(ticks);
            Inputs::Listed(vec![Ingredient::parse(&fields.take("ingredient")?, Some("input"))?])
        }
        Form::Smithing => {
            dropped.push("that smithing keeps the components of its base".into());
            let (template, base, addition) =
                (fields.take("template").ok(), fields.take("base")?, fields.take("addition").ok());
            let slots = [("template", template), ("base", Some(base)), ("addition", addition)];
            let inputs = slots.iter().filter_map(|(slot, json)| Some(Ingredient::parse(json.as_ref()?, Some(slot))));
            Inputs::Listed(inputs.collect::<Result<_, _>>()?)
        }
    };
    let product = Product::parse(&fields.take("result")?)?;
    dropped.extend(fields.0.keys().map(|key| format!("a recipe's `{key}`")));
    Ok(Recipe { recipe_type, duration, inputs, product, dropped })
}

fn why_not_imported(vanilla_name: &str) -> &'static str {
    match vanilla_name {
        "crafting_transmute" | "crafting_imbue" => "copies an input's components to its result",
        "crafting_dye" => "mixes the colours of its dyes into an input",
        "crafting_decorated_pot" => "records its inputs in its result's components",
        "smithing_trim" => "adds a trim to the components of its base",
        _ if vanilla_name.starts_with("crafting_special_") => "works out its result from its inputs, in code",
        _ => "is not a recipe type that import knows",
    }
}

fn shapeless(ingredients: &Value) -> Result<Inputs, String> {
    let cells = GRID_SIDE * GRID_SIDE;
    let ingredients = ingredients.as_array().filter(|list| (1..=cells).contains(&list.len()));
    let ingredients = ingredients.ok_or_else(|| format!("its `ingredients` is not a list of 1 to {cells}"))?;
    Ok(Inputs::Listed(ingredients.iter().map(|json| Ingredient::parse(json, None)).collect::<Result<_, _>>()?))
}

fn shaped(pattern: &Value, key: &Value) -> Result<Inputs, String> {
    let cells_of = |row: &Value| Some(row.as_str()?.chars().collect::<Vec<_>>());
    let rows: Option<Vec<_>> = pattern.as_array().and_then(|rows| rows.iter().map(cells_of).collect());
    let rows = rows.ok_or("its `pattern` is not a list of strings")?;
    let width = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != width) {
        return Err("the rows of its `pattern` differ in length".into());
    }
    if rows.len().max(width) > GRID_SIDE {
        return Err(format!("its `pattern` is larger than {GRID_SIDE} by {GRID_SIDE}"));
    }

    // Minecraft trims blank edges, so that a padded pattern fits anywhere in the grid.
    let filled_rows = filled(rows.len(), |y| rows[y].iter().any(|&cell| cell != ' '));
    let filled_columns = filled(width, |x| rows.iter().any(|row| row[x] != ' '));
    let (ys, xs) = filled_rows.zip(filled_columns).ok_or("its `pattern` is blank")?;
    let pattern = rows[ys].iter().map(|row| row[xs.clone()].iter().collect()).collect();

    let key = key.as_object().ok_or("its `key` is not an object")?;
    let symbols: BTreeSet<char> = rows.into_iter().flatten().filter(|&cell| cell != ' ').collect();
    let entries = symbols.into_iter().map(|symbol| {
        let json = key.get(&symbol.to_string()).ok_or_else(|| format!("its `key` lacks {symbol:?}"))?;
        Ok((symbol, Ingredient::parse(json, None)?))
    });
    let entries = entries.collect::<Result<Vec<_>, String>>()?;
    if entries.len() < key.len() {
        return Err("its `key` has a symbol that its `pattern` does not use".into());
    }
    Ok(Inputs::Shaped { pattern, key: entries })
}

/// From the first to the last of `0..count` that is filled.
fn filled(count: usize, is_filled: impl Fn(usize) -> bool) -> Option<std::ops::RangeInclusive<usize>> {
    Some((0..count).find(|&nth| is_filled(nth))?..=(0..count).rfind(|&nth| is_filled(nth))?)
}
