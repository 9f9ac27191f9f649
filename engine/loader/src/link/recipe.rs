use std::{collections::BTreeMap, sync::Arc};

use packwright_base::Code;
use packwright_content::*;
use packwright_format::{self as format, OrString};
use serde_json::Value;

use super::{
    Linker,
    at::{At, every},
    block::Blocks,
    condition::{self, Subjects},
    mod_data::{self, Schemas},
    recipe_type::DeclaredType,
    resource::Resources,
};
use crate::{definition::Kind, fault::quoted, limits};

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    In,
    Out,
}

pub(super) fn link(
    linker: &Linker<'_>,
    resources: &Resources<'_>,
    types: &[Option<DeclaredType>],
    blocks: &Blocks,
    schemas: &Schemas,
) -> Vec<Option<(RecipeTypeId, Arc<Recipe>)>> {
    let machines = linker.declared(Kind::Machine).iter().filter_map(|it| it.definition.value::<format::Machine>());
    let subjects =
        Subjects { blocks, schemas, values: &machines.flat_map(|it| it.values.keys().map(String::as_str)).collect() };
    linker.link_each(Kind::Recipe, |at, written: &format::Recipe| {
        let list = |key, entries, flow| list(&at.key(key), entries, flow, resources);
        let recipe_type = at.key("type").find::<RecipeTypeId>(Kind::RecipeType, &written.recipe_type);
        let inputs = match (&written.pattern, &written.key) {
            (None, None) => list("inputs", &written.inputs, Flow::In).map(|inputs| (inputs, None)),
            (Some(rows), Some(key)) if written.inputs.is_empty() => shaped(at, rows, key, resources),
            (Some(_), Some(_)) => at.key("inputs").invalid("give either `pattern` and `key`, or `inputs`"),
            (Some(_), None) => at.report(at.key("pattern").key_fault(Code::MissingKey, "a `pattern` needs a `key`")),
            (None, Some(_)) => at.report(at.key("key").key_fault(Code::MissingKey, "a `key` needs a `pattern`")),
        };
        let outputs = list("outputs", &written.outputs, Flow::Out);
        let tick_inputs = list("tick_inputs", &written.tick_inputs, Flow::In);
        let tick_outputs = list("tick_outputs", &written.tick_outputs, Flow::Out);
        let mod_entries = mod_data::entries(at, written);
        let conditions = condition::link(at, &written.conditions, subjects);
        let cost = if written.cost.is_empty() {
            Some(Vec::new())
        } else {
            super::reserve::cost(&at.key("cost"), &written.cost)
        };

        let declared = types[recipe_type?.index()].as_ref()?;
        check_against_type(at, written, declared);
        let duration = written.duration.map_or(declared.duration, format::Int::u32);
        at.key("duration").note(|| duration.into());
        let (inputs, shape) = inputs?;
        let outputs = with_models(&at.key("outputs"), &written.outputs, outputs?, &inputs);
        Some((
            recipe_type?,
            Arc::new(Recipe {
                id: at.id().clone(),
                batch: 1,
                duration,
                priority: written.priority.i32(),
                inputs,
                outputs: outputs?,
                tick_inputs: tick_inputs?,
                tick_outputs: tick_outputs?,
                mod_entries: mod_entries?,
                conditions: conditions?,
                shape,
                cost: cost?,
            }),
        ))
    })
}

/// Tells each output with `components_from` which input that is.
fn with_models(
    at: &At<'_>,
    written: &[OrString<format::Entry>],
    mut outputs: Box<[Entry]>,
    inputs: &[Entry],
) -> Option<Box<[Entry]>> {
    if written.iter().all(|it| it.components_from.is_none()) {
        return Some(outputs);
    }
    let mut in_linked_order: Vec<_> = at.each(written).filter(|(_, it)| it.resource.is_none()).collect();
    in_linked_order.sort_by_key(|(_, it)| it.slot.is_none());
    for ((at, written), output) in in_linked_order.into_iter().zip(&mut outputs) {
        let Some(slot) = &written.components_from else { continue };
        let at = at.key("components_from");
        at.require(
            written.item.is_some() && written.components.is_none(),
            "this is for an item with no `components` of its own",
        )?;
        let model = inputs.iter().position(|it| it.kind == TraitType::Items && it.slot.as_deref() == Some(slot));
        // The input may have been lost to another mistake.
        (model.is_some() || at.is_sound()).then_some(())?;
        output.components_from = Some(
            model.or_else(|| at.invalid(format!("no item among the inputs has `slot = {}`", quoted(slot))))? as u16,
        );
    }
    Some(outputs)
}

fn check_against_type(at: &At<'_>, written: &format::Recipe, declared: &DeclaredType) {
    let lists =
        [("outputs", &written.outputs), ("tick_inputs", &written.tick_inputs), ("tick_outputs", &written.tick_outputs)];
    for (key, _) in lists.into_iter().filter(|(_, list)| declared.is_fuel && !list.is_empty()) {
        let fault = at.key(key).key_fault(Code::InvalidValue, format!("a fuel recipe cannot have `{key}`"));
        at.report::<()>(fault.help("to leave something behind, give the fuel item a `remainder`".to_owned()));
    }
    let has_tool = |list: &[OrString<format::Entry>]| list.iter().position(|it| it.damage.is_some());
    let has_model = |list: &[OrString<format::Entry>]| list.iter().position(|it| it.components_from.is_some());
    let misplaced = [
        ("inputs", has_tool(&written.inputs).filter(|_| declared.is_fuel), "damage", "a fuel is not a tool"),
        (
            "inputs",
            written.inputs.iter().position(|it| declared.is_fuel && it.resource.is_some()),
            "resource",
            "a fuel cannot take a mod's resource",
        ),
        ("tick_inputs", has_tool(&written.tick_inputs), "damage", "a tool goes in `inputs`"),
        ("tick_outputs", has_model(&written.tick_outputs), "components_from", "this is only for `outputs`"),
    ];
    for (list, index, key, message) in misplaced {
        index.into_iter().for_each(|index| _ = at.key(list).index(index).key(key).invalid::<()>(message));
    }
    if let Some(schema) = &declared.data {
        schema.admits(&at.key("data"), &Value::Object(written.data.clone().unwrap_or_default()));
    }
}

fn list(
    at: &At<'_>,
    written: &[OrString<format::Entry>],
    flow: Flow,
    resources: &Resources<'_>,
) -> Option<Box<[Entry]>> {
    at.within_limit(written.len() as u64, limits::RECIPE_ENTRIES as u64, "entries")?;
    let own = at.each(written).filter(|(_, it)| it.resource.is_none());
    let mut entries = Vec::with_capacity(written.len());
    entries.extend(own.clone().filter_map(|(at, it)| entry(&at, it, flow, resources)));
    (entries.len() == own.count()).then_some(())?;
    entries.sort_by_key(|entry| entry.slot.is_none());
    Some(entries.into())
}

fn entry(at: &At<'_>, written: &format::Entry, flow: Flow, resources: &Resources<'_>) -> Option<Entry> {
    at.key("resource").require(written.resource.is_none(), "a pattern cannot hold a mod's resource")?;
    let components = written.components.as_ref().filter(|all| !all.is_empty());
    let named = |key, kind, names: &[String]| match (flow, names, components) {
        (Flow::In, _, None) => resources.ingredient(&at.key(key), kind, names),
        (Flow::In, _, Some(wanted)) => {
            Some(resources.narrowed(&resources.ingredient(&at.key(key), kind, names)?, wanted))
        }
        (Flow::Out, [name], _) if !name.starts_with('#') => {
            resources.exact(&at.key(key), kind, name, components).map(Ingredient::One)
        }
        (Flow::Out, ..) => at.key(key).invalid(format!("an output is one {key}, not a tag or a list")),
    };
    at.key("components").require(components.is_none() || written.item.is_some(), "only items have components")?;
    let amount = written.amount.map_or(1, format::Int::u64);
    let (kind, ingredient, amount) = match (&written.item, &written.fluid, written.energy) {
        (Some(names), None, None) => (TraitType::Items, named("item", Kind::Item, names)?, amount),
        (None, Some(names), None) => (TraitType::Fluids, named("fluid", Kind::Fluid, names)?, amount),
        (None, None, Some(energy)) => {
            at.key("amount").require(written.amount.is_none(), "`energy` is the amount")?;
            (TraitType::Energy, Ingredient::One(Resource::ENERGY), energy.u64())
        }
        _ => return at.invalid("an entry has exactly one of `item`, `fluid`, `energy` and `resource`"),
    };
    if written.damage.is_some() {
        let is_tool = flow == Flow::In && kind == TraitType::Items && written.chance.is_none() && amount == 1;
        at.key("damage").require(is_tool, "`damage` is for one item among the inputs, with no `chance`")?;
        let members = ingredient.members();
        let can_wear =
            members.is_empty() || members.iter().any(|it| resources.all[it.number as usize].durability.is_some());
        at.key("damage").require(can_wear || at.linker().may_hide(Kind::Item), "this has no `durability` to lose")?;
    }
    at.key("components_from")
        .require(flow == Flow::Out || written.components_from.is_none(), "this is only for `outputs`")?;
    let chance = written.chance.map_or(if written.damage.is_some() { 0.0 } else { 1.0 }, format::Number::get);
    at.key("chance").note(|| chance.into());
    if kind != TraitType::Energy {
        at.key("amount").note(|| amount.into());
    }
    Some(Entry {
        kind,
        ingredient,
        amount,
        runs: 1,
        slot: written.slot.as_deref().map(Into::into),
        chance,
        damage: written.damage.map_or(0, format::Int::u32),
        components_from: None,
    })
}

fn shaped(
    at: &At<'_>,
    rows: &[String],
    key: &BTreeMap<String, OrString<format::Entry>>,
    resources: &Resources<'_>,
) -> Option<(Box<[Entry]>, Option<Shape>)> {
    let (at_pattern, at_key) = (at.key("pattern"), at.key("key"));
    let cell_count = rows.iter().map(|row| row.chars().count() as u64).sum();
    at_pattern.within_limit(cell_count, limits::RECIPE_ENTRIES as u64, "cells")?;
    at_key.within_limit(key.len() as u64, limits::RECIPE_ENTRIES as u64, "entries")?;
    let link_symbol = |(symbol, written): (&String, &OrString<format::Entry>)| {
        let at = at_key.key(symbol);
        let entry = entry(&at, written, Flow::In, resources);
        match symbol.parse::<char>() {
            Ok(symbol) if symbol != ' ' => Some((symbol, entry?)),
            _ => at.report(at.key_fault(Code::InvalidValue, "a key is one character, and not a space")),
        }
    };
    let mut symbols: Vec<(char, Entry)> = key.iter().filter_map(link_symbol).collect();
    let width = rows.first().map_or(0, |row| row.chars().count());
    at_pattern.all(rows, |at, row| {
        at.require(row.chars().count() == width, "every row must be as long as the first; use spaces for empty cells")?;
        let unknown = row.chars().find(|symbol| *symbol != ' ' && !key.contains_key(symbol.encode_utf8(&mut [0; 4])));
        unknown.map_or(Some(()), |symbol| at.invalid(format!("{} is not in `key`", quoted(&symbol.to_string()))))
    })?;
    at_pattern.require(!key.is_empty(), "a pattern needs at least one item")?;
    (symbols.len() == key.len()).then_some(())?;

    symbols.sort_by_key(|(_, entry)| entry.slot.is_none());
    let number = |symbol| symbols.iter().position(|(known, _)| *known == symbol).map(|number| number as u8);
    let cells: Box<[Option<u8>]> = rows.iter().flat_map(|row| row.chars()).map(number).collect();
    let total = |(number, (symbol, entry)): (usize, (char, Entry))| match cells
        .iter()
        .filter(|cell| **cell == Some(number as u8))
        .count() as u64
    {
        0 => at
            .report(at_key.key(&symbol.to_string()).key_fault(Code::InvalidValue, "the pattern does not use this key")),
        uses => Some(Entry { amount: entry.amount * uses, ..entry }),
    };
    let inputs = every(symbols.into_iter().enumerate().map(total))?.into();
    Some((inputs, Some(Shape { width, cells })))
}
