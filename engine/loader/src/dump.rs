//! Every definition as JSON: the authors' field names, full ids, entries as tables, defaults filled in.

use std::collections::BTreeMap;

use packwright_content::{Generation, Language, Named};
use serde_json::Value;

use crate::{
    built_in::ENGINE,
    definition::{Kind, split_custom, without_nulls},
    link::Linker,
};

pub(crate) fn definitions(linker: &Linker<'_>, generation: &Generation) -> Value {
    let mut kinds: BTreeMap<Kind, BTreeMap<&str, Value>> = BTreeMap::new();
    for &kind in Kind::WRITTEN.iter().filter(|kind| !kind.is_listed()) {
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
    let languages = generation.languages.iter().map(|(code, it)| (&**code, language(generation, it))).collect();
    let of_mods = kinds.remove(&Kind::Custom).unwrap_or_default();
    let tables = kinds.into_iter().map(|(kind, all)| (kind.table(), table(all)));
    let mut dump: Value = tables.chain([("lang", table(languages))]).collect();
    for ((id, kind), value) in of_mods.into_iter().filter_map(|(id, value)| Some((split_custom(id)?, value))) {
        dump[kind][id] = value;
    }
    dump
}

fn language(generation: &Generation, Language { wordings, texts }: &Language) -> Value {
    let mut tables = serde_json::json!({});
    for (named, wording) in wordings {
        let kind = match named {
            Named::Item(_) => Kind::Item,
            Named::Fluid(_) => Kind::Fluid,
            Named::Block(_) => Kind::Block,
            Named::Machine(_) => Kind::Machine,
            Named::Creature(_) => Kind::Creature,
            Named::Reserve(_) => Kind::Reserve,
            Named::Ability(_) => Kind::Ability,
            Named::RecipeType(_) => Kind::RecipeType,
        };
        for (key, text) in [("name", &wording.name), ("description", &wording.description)] {
            text.iter().for_each(|text| tables[kind.table()][generation.id_of(*named).as_str()][key] = (**text).into());
        }
    }
    texts.iter().for_each(|(written, text)| tables["text"][written] = (**text).into());
    tables
}

/// A list of one alternative is written as that alternative, so an index into it leads nowhere further.
fn step_into<'a>(value: &'a mut Value, step: &String) -> &'a mut Value {
    match (step.parse::<usize>(), &*value) {
        (Ok(index), Value::Array(list)) if index < list.len() => &mut value[index],
        (_, Value::Object(_)) => &mut value[step],
        _ => value,
    }
}
