//! The rows that a family's variables run over.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use packwright_base::Code;
use packwright_content::Digest;
use packwright_format as format;
use serde_json::{Map, Value};

use crate::{
    definition::Kind,
    fault::quoted,
    limits,
    link::{At, Scope, every},
    resolve::template::weight,
};

pub(super) struct Variable {
    pub name: String,
    pub rows: Arc<Rows>,
}

pub(super) struct Rows {
    pub all: Vec<Row>,
    /// The pack that defines the list.
    pub pack: String,
    pub digest: Digest,
}

pub(super) struct Row {
    pub value: tera::Value,
    /// What messages call it.
    pub label: String,
    /// The pack that added it, if that is not the list's own.
    pub appender: Option<String>,
    /// The packs whose patches set any of its values.
    pub editors: Vec<String>,
}

/// The rows of the lists that have been asked for, by number.
pub(super) type Lists = BTreeMap<usize, Option<Arc<Rows>>>;

pub(super) fn variables(at: &At<'_>, each: &BTreeMap<String, Value>, lists: &mut Lists) -> Option<Vec<Variable>> {
    at.require(!each.is_empty(), "`each` needs a variable, such as { metal = \"metals\" }")?;
    every(each.iter().map(|(name, source)| {
        let at = at.key(name);
        let is_word = name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        if !is_word || !name.starts_with(|it: char| !it.is_ascii_digit()) {
            let fault = at.key_fault(Code::InvalidName, format!("{} is not a valid variable", quoted(name)));
            return at.report(fault.help("a variable uses letters, digits and _".to_owned()));
        }
        let rows = match source {
            Value::String(list) => {
                let number = at.resolve(Kind::List, list)?;
                lists.entry(number).or_insert_with(|| of_list(&at, number)).clone()?
            }
            Value::Array(values) => {
                let (defaults, pack) = (&Map::new(), &at.pack().id);
                rows(&at, Source { values, defaults, at_defaults: at, pack, own_names: BTreeSet::new() })?
            }
            _ => return at.report(at.fault(Code::WrongType, "expected a list's id, or the rows themselves")),
        };
        Some(Variable { name: name.clone(), rows })
    }))
}

/// A list as patches have left it, or the rows in an `each`.
struct Source<'a> {
    values: &'a [Value],
    defaults: &'a Map<String, Value>,
    at_defaults: At<'a>,
    pack: &'a str,
    /// The names of its own pack's rows that a patch may have written anew.
    own_names: BTreeSet<String>,
}

fn name_of(row: &Value) -> &Value {
    row.get("name").unwrap_or(row)
}

fn of_list(from: &At<'_>, number: usize) -> Option<Arc<Rows>> {
    let (linker, declared) = (from.linker(), from.linker().declared(Kind::List)[number]);
    let (scope, id) = (Scope::of(linker, declared), &declared.definition.id);
    let format::List { values, defaults } = declared.definition.value().filter(|_| declared.definition.sound)?;

    let mut own_names = BTreeSet::new();
    if declared.definition.trace.is_some() {
        let mut in_file = linker.files[declared.file].parsed.definitions.iter().filter(|it| it.id == *id);
        let unpatched = in_file.find_map(|it| it.value::<format::List>());
        own_names.extend(unpatched.iter().flat_map(|list| &list.values).map(|row| name_of(row).to_string()));
        // A second row of one name is a new one.
        let mut seen = BTreeSet::new();
        let names = values.iter().map(|row| name_of(row).to_string());
        names.filter(|name| !seen.insert(name.clone())).for_each(|name| _ = own_names.remove(&name));
    }
    let root = scope.root();
    let source = Source { values, defaults, at_defaults: root.key("defaults"), pack: id.namespace(), own_names };
    rows(&root.key("values"), source)
}

fn rows(at: &At<'_>, Source { values, defaults, at_defaults, pack, own_names }: Source<'_>) -> Option<Arc<Rows>> {
    at.within_limit(values.len() as u64, limits::FAMILY_MEMBERS, "rows")?;
    let (mut hasher, mut total) = (blake3::Hasher::new(), 0);
    hasher.update(pack.as_bytes());
    let mut all = Vec::with_capacity(values.len());
    for (number, (at, written)) in at.each(values).enumerate() {
        let (mut value, mut editors) = (written.clone(), Vec::from_iter(at.patching_packs()));
        if let Value::Object(table) = &mut value {
            for (key, default) in defaults.iter().filter(|(key, _)| written.get(key).is_none()) {
                table.insert(key.clone(), default.clone());
                editors.extend(at_defaults.key(key).patching_packs());
            }
        }
        editors.dedup();
        total += weight(&value);
        at.within_limit(weight(&value), limits::ROW_BYTES, "bytes in a row")?;
        at.within_limit(total, limits::TEXT_BYTES, "bytes in a list")?;
        let appender =
            Some(&at.pack().id).filter(|id| *id != pack && !own_names.contains(&name_of(written).to_string())).cloned();
        hasher.update(&serde_json::to_vec(&(&value, &appender, &editors)).expect("it is plain data"));
        let label = match name_of(&value) {
            Value::String(name) => quoted(name),
            Value::Object(_) | Value::Array(_) => format!("row {}", number + 1),
            other => other.to_string(),
        };
        all.push(Row { value: tera::Value::from_serializable(&value), label, appender, editors });
    }
    Some(Arc::new(Rows { all, pack: pack.into(), digest: Digest(hasher.finalize().into()) }))
}
