//! The parts of a definition that `drop`, `replace` and `scale` reach.

use std::collections::BTreeSet;

use packwright_format as format;
use serde_json::Value;

use crate::{
    definition::Kind,
    link::Vantage,
    resolve::{
        draft::{Draft, Field},
        reference::{Rule, part},
    },
    trace::Path,
};

const ONE_BY_DEFAULT: [&str; 4] = ["amount", "chance", "slots", "tanks"];

/// The keys of the table, or the indices of the list, at `field` that `pattern` names.
pub(super) fn matching_members(
    draft: &Draft<'_>,
    field: &Field,
    pattern: &Value,
    author: Vantage<'_>,
) -> BTreeSet<String> {
    let whole = draft.in_full(field);
    match &whole {
        Value::Object(table) => table.keys().filter(|key| pattern == *key).cloned().collect(),
        Value::Array(list) => {
            let rule = field.rule.below(&whole, "");
            let matching = list.iter().enumerate().filter(|(_, member)| matches(pattern, member, rule, author));
            matching.map(|(index, _)| index.to_string()).collect()
        }
        _ => BTreeSet::new(),
    }
}

/// A table matches on the keys that it gives. A plain value matches a table by its id or its name.
fn matches(pattern: &Value, member: &Value, rule: Rule, author: Vantage<'_>) -> bool {
    let within = |pattern: &Value, step: &str| {
        let one = ONE_BY_DEFAULT.contains(&step).then(|| Value::from(1));
        part(member, step).or(one.as_ref()).is_some_and(|it| matches(pattern, it, rule.below(member, step), author))
    };
    match (pattern, member, rule.refers_to) {
        (Value::Object(wanted), Value::Object(_), _) => wanted.iter().all(|(key, value)| within(value, key)),
        (Value::Array(wanted), Value::Array(list), _) => {
            wanted.len() == list.len() && wanted.iter().enumerate().all(|(n, it)| within(it, &n.to_string()))
        }
        (Value::String(_), Value::Object(table), _) => {
            let identifies = |key: &&String| *key == "name" || rule.below(member, key).refers_to.is_some();
            table.keys().filter(identifies).any(|key| within(pattern, key))
        }
        (Value::String(name), Value::String(full), Some(kind)) => author.full_name(kind, name) == *full,
        (Value::Number(wanted), Value::Number(number), _) => wanted.as_f64() == number.as_f64(),
        (Value::Number(_) | Value::Bool(_), Value::String(text), _) => *text == format!("{pattern}"),
        _ => pattern == member,
    }
}

pub(super) fn references_to(draft: &Draft<'_>, replace: &format::Replace, author: Vantage<'_>) -> Vec<Path> {
    let mut paths = Vec::new();
    Rule::of(draft.kind()).visit(&mut draft.value.clone(), &mut Path::new(), &mut |path, kind, name| {
        let is_in_reach = replace.fields.as_ref().is_none_or(|fields| fields.contains(&path[0]));
        if is_in_reach && draft.vantage(path).full_name(kind, name) == author.full_name(kind, &replace.from) {
            paths.push(path.clone());
        }
    });
    paths
}

/// The numbers that scaling `field` changes. None if it is of a type that cannot be scaled.
pub(super) fn numbers_at(draft: &Draft<'_>, field: &Field) -> Option<Vec<(Path, u64)>> {
    let amount_of = |(index, entry): (usize, &Value)| {
        let key = if entry.get("energy").is_some() { "energy" } else { "amount" };
        let is_catalyst = entry["chance"] == 0.0 && field.path[0].ends_with("inputs");
        let path = [&field.path[..], &[index.to_string(), key.into()]].concat();
        (!is_catalyst).then(|| (path, entry[key].as_u64().unwrap_or(1)))
    };
    let number = match draft.get(&field.path) {
        Some(list @ Value::Array(entries)) => {
            let amount = field.rule.below(list, "").below(&Value::Null, "amount");
            let has_amounts = amount.exists() && entries.iter().all(Value::is_object);
            return has_amounts.then(|| entries.iter().enumerate().filter_map(amount_of).collect());
        }
        Some(number) => Some(number.as_u64()?),
        None if !field.rule.allows("integer") => return None,
        None if draft.kind() == Kind::Recipe && field.path == ["duration"] => duration_by_type(draft),
        None => field.path.last().filter(|key| ONE_BY_DEFAULT.contains(&key.as_str())).map(|_| 1),
    };
    Some(number.into_iter().map(|number| (field.path.clone(), number)).collect())
}

fn duration_by_type(recipe: &Draft<'_>) -> Option<u64> {
    let number = recipe.vantage(&["type".into()]).look_up(Kind::RecipeType, recipe.value["type"].as_str()?).ok()?;
    Some(recipe.linker.declared(Kind::RecipeType)[number].definition.value::<format::RecipeType>()?.duration.u64())
}
