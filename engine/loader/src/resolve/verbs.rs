//! What each verb of a patch does to one definition.

use std::collections::BTreeSet;

use packwright_base::Code;
use packwright_format as format;
use serde_json::Value;

use super::{
    draft::{Draft, Field},
    reference::{Rule, part},
};
use crate::{
    definition::Kind,
    link::{At, Vantage, arithmetic},
    trace::Path,
};

/// One field of a verb, one member of a `drop`, or one replacement. Each must find something to change.
pub(super) struct Edit<'a> {
    /// Within the patch.
    pub written_at: Path,
    pub field: Vec<&'a str>,
    pub verb: Verb<'a>,
}

pub(super) enum Verb<'a> {
    DropField,
    DropMember(&'a Value),
    Set(&'a Value),
    Append(&'a Value),
    Replace(&'a format::Replace),
    Scale(&'a format::Arithmetic),
}

/// In the order that they apply.
pub(super) fn edits(patch: &format::Patch) -> Vec<Edit<'_>> {
    fn edit<'a>(name: &str, field: &'a str, index: Option<usize>, verb: Verb<'a>) -> Edit<'a> {
        let written_at = [name.into(), field.into()].into_iter().chain(index.map(|it| it.to_string())).collect();
        Edit { written_at, field: field.split('.').collect(), verb }
    }
    let mut all = Vec::new();
    for (field, what) in &patch.drop {
        match what {
            Value::Bool(true) => all.push(edit("drop", field, None, Verb::DropField)),
            Value::Array(list) => {
                all.extend(list.iter().enumerate().map(|(n, it)| edit("drop", field, Some(n), Verb::DropMember(it))));
            }
            one => all.push(edit("drop", field, None, Verb::DropMember(one))),
        }
    }
    all.extend(patch.set.iter().map(|(field, value)| edit("set", field, None, Verb::Set(value))));
    all.extend(patch.append.iter().map(|(field, value)| edit("append", field, None, Verb::Append(value))));
    all.extend(patch.replace.iter().flat_map(|list| list.iter().enumerate()).map(|(index, it)| Edit {
        written_at: vec!["replace".into(), index.to_string()],
        field: Vec::new(),
        verb: Verb::Replace(it),
    }));
    all.extend(patch.scale.iter().map(|(field, by)| edit("scale", field, None, Verb::Scale(by))));
    all
}

impl Edit<'_> {
    /// Whether it works on what the verbs before it have left, in the long form.
    pub(super) fn reads_long_form(&self) -> bool {
        matches!(self.verb, Verb::Replace(_) | Verb::Scale(_))
    }

    /// Says whether it found something to change. `patch` is at the top of the patch.
    pub(super) fn apply(&self, draft: &mut Draft<'_>, patch: &At<'_>) -> bool {
        let Some(field) = draft.field(&self.field) else { return false };
        let origin = patch.origin().below(&self.written_at);
        let refuse = |message: &str| {
            patch.report::<()>(patch.fault_below(&self.written_at, Code::InvalidValue, message));
            true
        };
        match self.verb {
            Verb::DropField => {
                let (last, holder) = field.path.split_last().expect("a field has a name");
                let is_there = draft.get(&field.path).is_some();
                is_there.then(|| draft.remove(holder, &BTreeSet::from([last.clone()]))).is_some()
            }
            Verb::DropMember(pattern) => {
                let steps = matching_members(draft, &field, pattern, patch.vantage());
                (!steps.is_empty()).then(|| draft.remove(&field.path, &steps)).is_some()
            }
            Verb::Set(value) => {
                draft.set(&field.path, value.clone(), origin);
                true
            }
            Verb::Append(added) => match (added, draft.get(&field.path)) {
                (Value::Array(members), None | Some(Value::Array(_))) if field.rule.allows("array") => {
                    let numbered = members.iter().enumerate();
                    numbered.for_each(|(n, it)| draft.push(&field.path, it.clone(), origin.below(&[n.to_string()])));
                    true
                }
                (Value::Object(table), None | Some(Value::Object(_))) if field.rule.allows("object") => {
                    for (key, value) in table {
                        let key = std::slice::from_ref(key);
                        draft.set(&[&field.path, key].concat(), value.clone(), origin.below(key));
                    }
                    true
                }
                (_, Some(Value::Array(_))) => refuse("this field is a list: put what to append in square brackets"),
                _ => refuse("`append` adds a list to a list, or a table to a table; for anything else, use `set`"),
            },
            Verb::Replace(replace) => {
                let paths = references_to(draft, replace, patch.vantage());
                paths.iter().for_each(|path| draft.set(path, replace.to.clone().into(), origin.below(&["to".into()])));
                !paths.is_empty()
            }
            Verb::Scale(by) => {
                let Some(numbers) = numbers_at(draft, &field) else {
                    return refuse("`scale` works on a whole number from 0, or on a list of entries");
                };
                for (path, number) in &numbers {
                    draft.set(path, arithmetic(by).apply(*number, u64::MAX).into(), origin.clone());
                }
                !numbers.is_empty()
            }
        }
    }
}

/// The keys of the table, or the indices of the list, at `field` that `pattern` names.
fn matching_members(draft: &Draft<'_>, field: &Field, pattern: &Value, author: Vantage<'_>) -> BTreeSet<String> {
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
        part(member, step).is_some_and(|it| matches(pattern, it, rule.below(member, step), author))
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

fn references_to(draft: &Draft<'_>, replace: &format::Replace, author: Vantage<'_>) -> Vec<Path> {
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
fn numbers_at(draft: &Draft<'_>, field: &Field) -> Option<Vec<(Path, u64)>> {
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
        None => field.path.last().filter(|key| ["amount", "slots", "tanks"].contains(&key.as_str())).map(|_| 1),
    };
    Some(number.into_iter().map(|number| (field.path.clone(), number)).collect())
}

fn duration_by_type(recipe: &Draft<'_>) -> Option<u64> {
    let number = recipe.vantage(&["type".into()]).look_up(Kind::RecipeType, recipe.value["type"].as_str()?).ok()?;
    Some(recipe.linker.declared(Kind::RecipeType)[number].definition.value::<format::RecipeType>()?.duration.u64())
}
