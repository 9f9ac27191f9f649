//! The rows that a family's variables run over.

use std::{collections::BTreeMap, sync::Arc};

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
            Value::Array(values) => rows(&at, values, (&at, &Map::new()), &at.pack().id)?,
            _ => return at.report(at.fault(Code::WrongType, "expected a list's id, or the rows themselves")),
        };
        Some(Variable { name: name.clone(), rows })
    }))
}

fn of_list(from: &At<'_>, number: usize) -> Option<Arc<Rows>> {
    let (scope, declared) =
        (Scope::numbered(from.linker(), Kind::List, number), from.linker().declared(Kind::List)[number]);
    let list = declared.definition.value::<format::List>().filter(|_| declared.definition.sound)?;
    let root = scope.root();
    rows(&root.key("values"), &list.values, (&root.key("defaults"), &list.defaults), declared.definition.id.namespace())
}

fn rows(
    at: &At<'_>,
    values: &[Value],
    (at_defaults, defaults): (&At<'_>, &Map<String, Value>),
    pack: &str,
) -> Option<Arc<Rows>> {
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
        let appender = Some(&at.pack().id).filter(|id| *id != pack).cloned();
        hasher.update(&serde_json::to_vec(&(&value, &appender, &editors)).expect("it is plain data"));
        let label = match value.get("name").unwrap_or(&value) {
            Value::String(name) => quoted(name),
            Value::Object(_) | Value::Array(_) => format!("row {}", number + 1),
            other => other.to_string(),
        };
        all.push(Row { value: tera::Value::from_serializable(&value), label, appender, editors });
    }
    Some(Arc::new(Rows { all, pack: pack.into(), digest: Digest(hasher.finalize().into()) }))
}
