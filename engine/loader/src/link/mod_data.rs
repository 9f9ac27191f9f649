//! Checks what packs write for a mod against the mod's own schemas.

use packwright_base::Code;
use packwright_content::{ItemId, Key, List, ModEntry};
use packwright_format as format;
use packwright_mod_api::{self as api, wire::DEPTH};
use serde_json::{Map, Value};

use super::{
    Linker,
    at::{At, every},
    data_schema::DataSchema,
};
use crate::{definition::Kind, parse::rule_for};

/// By number. None where one has a mistake.
pub(super) struct Schemas {
    pub conditions: Vec<Option<DataSchema>>,
    pub kinds: Vec<Option<DataSchema>>,
}

pub(super) fn schemas(linker: &Linker<'_>) -> Schemas {
    let compile = |at: &At<'_>, text: &str| DataSchema::from_text(&at.key("schema"), text);
    Schemas {
        conditions: linker.link_each(Kind::ModCondition, |at, it: &format::ModCondition| compile(at, &it.schema)),
        kinds: linker.link_each(Kind::ModKind, |at, it: &format::ModKind| {
            let schema = compile(at, &it.schema)?;
            match format::Directives::KEYS.into_iter().find(|key| schema.json["properties"].get(key).is_some()) {
                Some(key) => {
                    at.key("schema").invalid(format!("a kind cannot have the key `{key}`, which every definition has"))
                }
                None => Some(schema),
            }
        }),
    }
}

/// The data as the mod gets it: with a full id for each string that the schema marks with `x-id`.
pub(super) fn link(at: &At<'_>, data: &Map<String, Value>, schema: &DataSchema) -> Option<api::Value> {
    let data = Value::Object(data.clone());
    let is_sound = schema.admits(at, &data);
    convert(at, &data, &schema.json, 1).filter(|_| is_sound)
}

pub(super) fn convert(at: &At<'_>, value: &Value, rule: &Value, depth: usize) -> Option<api::Value> {
    if depth > DEPTH {
        return at.report(at.fault(Code::Limit, format!("what a mod is given is nested at most {DEPTH} deep")));
    }
    Some(match (value, rule["x-id"].as_str().and_then(Kind::named)) {
        (Value::String(name), Some(kind)) => at.linker().names(kind).ids()[at.resolve(kind, name)?].as_str().into(),
        (Value::String(text), None) => text.as_str().into(),
        (Value::Bool(flag), _) => (*flag).into(),
        (Value::Number(number), _) => number.as_i64().map_or(number.as_f64()?.into(), Into::into),
        (Value::Array(list), _) => at.all(list, |at, it| convert(at, it, &rule["items"], depth + 1))?.into(),
        (Value::Object(table), _) => {
            let entry = |(key, it): (&String, _)| {
                Some((key.clone(), convert(&at.key(key), it, rule_for(rule, key), depth + 1)?))
            };
            api::Value::Table(every(table.iter().map(entry))?.into_iter().collect())
        }
        (Value::Null, _) => api::Value::Nothing,
    })
}

/// Those in linked data that its schema marks as items.
pub(super) fn items_named(data: &api::Value, rule: &Value, linker: &Linker<'_>) -> Vec<ItemId> {
    match data {
        api::Value::Text(id) if rule["x-id"] == "item" => {
            Vec::from_iter(linker.names(Kind::Item).find(id).map(ItemId::from_index))
        }
        api::Value::List(list) => list.iter().flat_map(|it| items_named(it, &rule["items"], linker)).collect(),
        api::Value::Table(table) => {
            table.iter().flat_map(|(key, it)| items_named(it, rule_for(rule, key), linker)).collect()
        }
        _ => Vec::new(),
    }
}

/// The mods' resources in a recipe's lists. A handler is asked once for each list, so repeats are added up.
pub(super) fn entries(at: &At<'_>, recipe: &format::Recipe) -> Option<Box<[ModEntry]>> {
    let lists = [
        ("inputs", List::Inputs, &recipe.inputs),
        ("outputs", List::Outputs, &recipe.outputs),
        ("tick_inputs", List::TickInputs, &recipe.tick_inputs),
        ("tick_outputs", List::TickOutputs, &recipe.tick_outputs),
    ];
    let (mut all, mut is_sound) = (Vec::<ModEntry>::new(), true);
    for (key, list, written) in lists {
        for (at, written) in at.key(key).each(written).filter(|(_, it)| it.resource.is_some()) {
            let Some(new) = entry(&at, written, list) else {
                is_sound = false;
                continue;
            };
            match all.iter_mut().find(|it| it.list == list && it.handler == new.handler) {
                Some(earlier) => earlier.amount = earlier.amount.saturating_add(new.amount),
                None => all.push(new),
            }
        }
    }
    is_sound.then(|| all.into())
}

fn entry(at: &At<'_>, written: &format::Entry, list: List) -> Option<ModEntry> {
    let keys = serde_json::to_value(written).ok()?;
    let is_foreign =
        |(key, value): &(&String, &Value)| !value.is_null() && !["resource", "amount"].contains(&key.as_str());
    if let Some((key, _)) = keys.as_object()?.iter().find(is_foreign) {
        return at
            .report(at.key(key).key_fault(Code::InvalidValue, format!("an entry with `resource` has no `{key}`")));
    }
    let number = at.key("resource").resolve(Kind::ModHandler, written.resource.as_deref()?)?;
    let (declared, amount) =
        (at.linker().declared(Kind::ModHandler)[number].definition, written.amount.map_or(1, format::Int::u64));
    at.key("amount").note(|| amount.into());
    Some(ModEntry {
        handler: declared.id.clone(),
        list,
        amount,
        is_restless: declared.value::<format::ModHandler>()?.every_tick,
    })
}
