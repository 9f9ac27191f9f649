//! A definition as a patch works on it: its value, and where each part of that was written.

use std::collections::BTreeMap;

use serde_json::Value;

use super::reference::{Rule, index_in, part_mut};
use crate::{
    definition::{Definition, Kind},
    fault::Fault,
    link::{Declared, Linker, Vantage},
    parse::Built,
    trace::{Origin, Path, Trace, graft_at},
};

pub(super) struct Draft<'a> {
    pub linker: &'a Linker<'a>,
    pub base: Declared<'a>,
    /// In the long form, until a verb adds to it.
    pub value: Value,
    grafts: BTreeMap<Path, Origin>,
}

/// A place in a draft, which may be vacant.
pub(super) struct Field {
    /// With list members by index.
    pub path: Path,
    pub rule: Rule,
}

impl<'a> Draft<'a> {
    /// None if the definition has a mistake. A tag's is made of what every pack added to it.
    pub(super) fn new(linker: &'a Linker<'a>, kind: Kind, number: usize) -> Option<Self> {
        let of = |base: Declared<'a>| {
            let grafts = base.definition.trace.as_ref().map(|it| it.grafts.clone()).unwrap_or_default();
            Some(Self { linker, base, value: base.definition.to_json().filter(|_| base.definition.sound)?, grafts })
        };
        let mut draft = of(linker.declared(kind)[number])?;
        for (_, addition) in linker.repeats_of(kind, number).iter().filter(|_| kind.is_tag()) {
            let addition = of(*addition)?;
            for (list, members) in addition.value.as_object()? {
                for (index, member) in members.as_array()?.iter().enumerate() {
                    let origin = addition.origin(&[list.clone(), index.to_string()]);
                    draft.push(std::slice::from_ref(list), member.clone(), origin);
                }
            }
        }
        Some(draft)
    }

    pub(super) fn kind(&self) -> Kind {
        self.base.definition.kind
    }

    fn origin(&self, path: &[String]) -> Origin {
        graft_at(&self.grafts, path).map_or_else(|| self.base.origin().below(path), |(origin, rest)| origin.below(rest))
    }

    /// From where the names at `path` are seen.
    pub(super) fn vantage(&self, path: &[String]) -> Vantage<'_> {
        // A list of one alternative is written as that alternative.
        match graft_at(&self.grafts, &[path, &["0".into()]].concat()) {
            Some((origin, _)) => Vantage::new(self.linker, origin.file, origin.member.as_deref()),
            None => Vantage::new(self.linker, self.base.file, self.base.definition.member().map(|it| &**it)),
        }
    }

    /// None if the way to it leads through a list member or a plain value that is not there.
    pub(super) fn field(&self, steps: &[&str]) -> Option<Field> {
        let vacant = Value::Object(Default::default());
        let (mut value, mut field) = (&self.value, Field { path: Path::new(), rule: Rule::of(self.kind()) });
        for step in steps {
            let (step, next) = match value {
                Value::Array(list) => index_in(list, step).map(|index| (index.to_string(), &list[index]))?,
                Value::Object(table) if field.rule.allows("object") => {
                    ((*step).to_owned(), table.get(*step).unwrap_or(&vacant))
                }
                _ => return None,
            };
            (field.rule, value) = (field.rule.below(value, &step), next);
            field.path.push(step);
        }
        Some(field)
    }

    pub(super) fn get(&self, path: &[String]) -> Option<&Value> {
        path.iter().try_fold(&self.value, |value, step| super::reference::part(value, step))
    }

    /// `path` with each list member that has a name under that name, which no `drop` can shift.
    pub(super) fn by_names(&self, path: &[String]) -> Path {
        let name = |depth: usize| {
            self.get(&path[..depth])?.as_array()?;
            self.get(&path[..=depth])?["name"].as_str()
        };
        (0..path.len()).map(|depth| name(depth).unwrap_or(&path[depth]).into()).collect()
    }

    /// Makes a lone alternative at `field` a list of one.
    pub(super) fn open_alternatives(&mut self, field: &Field) {
        if field.rule.takes_one_or_more() && self.get(&field.path).is_some_and(|it| !it.is_array()) {
            let one = self.entry(&field.path);
            *one = vec![one.take()].into();
        }
    }

    /// Writes out the drop that a block has by default, so that a verb can work on it.
    pub(super) fn spell_out_drops(&mut self) {
        if self.kind() == Kind::Block && self.value.get("drops").is_none() && self.value["item"] == true {
            self.value["drops"] = serde_json::json!([{ "item": self.base.definition.id.as_str(), "amount": 1 }]);
        }
    }

    /// What is at `field` with its references in full, so that it can be compared across packs.
    pub(super) fn in_full(&self, field: &Field) -> Value {
        let mut value = self.get(&field.path).cloned().unwrap_or_default();
        let mut spell_out = |path: &Path, kind, name: &mut String| *name = self.vantage(path).full_name(kind, name);
        field.rule.visit(&mut value, &mut field.path.clone(), &mut spell_out);
        value
    }

    /// Makes any tables that are missing on the way.
    fn entry(&mut self, path: &[String]) -> &mut Value {
        path.iter().fold(&mut self.value, |value, step| match value {
            Value::Array(_) => part_mut(value, step).expect("a field's list members exist"),
            _ => &mut value[step],
        })
    }

    fn take_grafts(&mut self, below: &[String]) -> Vec<(Path, Origin)> {
        let inside = self.grafts.range(below.to_vec()..).take_while(|(path, _)| path.starts_with(below));
        let paths: Vec<Path> = inside.map(|(path, _)| path.clone()).collect();
        paths.iter().filter_map(|path| self.grafts.remove_entry(path)).collect()
    }

    pub(super) fn set(&mut self, path: &[String], value: Value, origin: Origin) {
        *self.entry(path) = value;
        self.take_grafts(path);
        self.grafts.insert(path.into(), origin);
    }

    pub(super) fn push(&mut self, list: &[String], value: Value, origin: Origin) {
        let mut index = 0;
        match self.entry(list) {
            Value::Array(members) => {
                index = members.len();
                members.push(value);
            }
            vacant => *vacant = vec![value].into(),
        }
        self.grafts.insert([list, &[index.to_string()]].concat(), origin);
    }

    /// Takes out the keys of the table, or the members of the list, at `path` that are among `steps`.
    pub(super) fn remove(&mut self, path: &[String], steps: &std::collections::BTreeSet<String>) {
        let below = |step: String| [path, &[step]].concat();
        let Value::Array(members) = self.entry(path) else {
            for key in steps {
                self.entry(path).as_object_mut().map(|table| table.shift_remove(key));
                self.take_grafts(&below(key.clone()));
            }
            return;
        };
        // Each survivor moves up, and must still lead to where it was written.
        let mut survivors = Vec::new();
        for (index, member) in std::mem::take(members).into_iter().enumerate() {
            let old = below(index.to_string());
            let (origin, inner) = (self.origin(&old), self.take_grafts(&old));
            survivors.extend((!steps.contains(&old[path.len()])).then_some((member, origin, inner)));
        }
        for (index, (member, origin, inner)) in survivors.into_iter().enumerate() {
            self.push(path, member, origin);
            self.grafts.extend(inner.into_iter().map(|(mut moved, origin)| {
                moved[path.len()] = index.to_string();
                (moved, origin)
            }));
        }
    }

    /// The definition as it now stands, and its mistakes. If it has none, the draft is in the long form again.
    pub(super) fn settle(&mut self, patch: Origin) -> (Definition, Vec<Fault>) {
        let base = self.base.definition;
        let Built { body, faults, mended } = Built::new(base.kind, self.value.clone(), &self.base.path());
        let trace = Trace { member: base.member().cloned(), grafts: self.grafts.clone(), mended, patch: Some(patch) };
        let definition = Definition {
            key: base.key.clone(),
            sound: faults.is_empty(),
            implied: base.implied,
            spelling: base.spelling.clone(),
            trace: Some(Box::new(trace)),
            ..Definition::new(base.kind, base.id.clone(), body)
        };
        if let Some(value) = definition.to_json() {
            self.value = value;
        }
        (definition, faults)
    }
}
