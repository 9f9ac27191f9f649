//! Every definition as JSON: the authors' field names, full ids, entries as tables, defaults filled in.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::{built_in::ENGINE, definition::Kind, link::Linker};

pub(crate) fn definitions(linker: &Linker<'_>) -> Value {
    let mut kinds: BTreeMap<Kind, BTreeMap<&str, Value>> = BTreeMap::new();
    for &kind in Kind::WRITTEN {
        let declared = linker.declared(kind).iter().filter(|it| it.definition.id.namespace() != ENGINE);
        let all = declared.filter_map(|it| Some((it.definition.id.as_str(), it.definition.to_json()?)));
        kinds.insert(kind, all.collect());
    }
    for note in linker.take_notes() {
        if let Some(definition) = kinds.get_mut(&note.kind).and_then(|all| all.get_mut(note.id.as_str())) {
            *note.path.iter().fold(definition, step_into) = note.value;
        }
    }
    let table =
        |all: BTreeMap<&str, Value>| all.into_iter().map(|(id, value)| (id, without_nulls(value))).collect::<Value>();
    kinds.into_iter().map(|(kind, all)| (kind.table(), table(all))).collect()
}

/// A list of one alternative is written as that alternative, so an index into it leads nowhere further.
fn step_into<'a>(value: &'a mut Value, step: &String) -> &'a mut Value {
    match (step.parse::<usize>(), &*value) {
        (Ok(index), Value::Array(list)) if index < list.len() => &mut value[index],
        (_, Value::Object(_)) => &mut value[step],
        _ => value,
    }
}

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(list) => list.into_iter().map(without_nulls).collect(),
        Value::Object(table) => {
            let present = table.into_iter().filter(|(_, value)| !value.is_null());
            Value::Object(present.map(|(key, value)| (key, without_nulls(value))).collect::<Map<_, _>>())
        }
        other => other,
    }
}
