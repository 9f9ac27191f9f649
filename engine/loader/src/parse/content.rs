//! A file of `content/` to its definitions.

use std::{collections::BTreeSet, ops::Range, sync::OnceLock};

use packwright_base::{Code, Id, is_name, is_namespace};
use packwright_content::Digest;
use packwright_format::Directives;
use serde::de::IntoDeserializer;
use toml::de::{DeTable, DeValue};

use super::{
    Parsed,
    document::{serde_fault, to_json},
    recover::{self, Casualty, Loss},
    schema::Schema,
};
use crate::{
    definition::{Body, Definition, Kind, custom_suffix},
    fault::{Fault, Spot, quoted},
    resolve::{Family, is_template},
};

pub(super) fn schema_of(kind: Kind) -> &'static Schema {
    static SCHEMAS: [OnceLock<Schema>; Kind::COUNT] = [const { OnceLock::new() }; Kind::COUNT];
    SCHEMAS[kind as usize].get_or_init(|| Schema::new(kind.schema()))
}

pub(crate) fn schema_json(kind: Kind) -> &'static serde_json::Value {
    &schema_of(kind).json
}

impl Parsed {
    pub(super) fn content(&mut self, pack: &str) {
        let text = self.text.clone();
        match DeTable::parse(&text) {
            Ok(table) => self.define_all(table.into_inner(), &text, pack, &BTreeSet::new()),
            Err(_) => {
                let (legible, casualties) = recover::blank_faulty_tables(&text);
                let broken = casualties.into_iter().filter_map(|casualty| self.report(casualty, pack)).collect();
                self.define_all(DeTable::parse_recoverable(&legible).0.into_inner(), &legible, pack, &broken);
                for (kind, key) in broken {
                    self.define(kind, &key, pack, None, false);
                }
                self.legible_text = Some(legible);
            }
        }
        self.look_digest = look_digest(&self.definitions);
    }

    /// Reports a syntax error, and returns the definition that it spoils.
    fn report(&mut self, Casualty { header, fault, loss }: Casualty, pack: &str) -> Option<(Kind, String)> {
        let named = || Kind::WRITTEN.iter().filter(|kind| !kind.is_listed());
        if let [kind, name, ..] = &header[..]
            && kind.contains(':')
            && !matches!(loss, Loss::RepeatedKey)
        {
            self.faults.push(fault);
            return Some((Kind::Custom, format!("{kind} {name}")));
        }
        let owner = named().find_map(|&kind| {
            let depth = kind.table().split('.').count();
            (header.len() > depth && header[..depth].join(".") == kind.table()).then_some((kind, depth))
        });
        let holder = named().find(|kind| header.join(".") == kind.table());
        let twice = |kind: Kind, key: &str, path, fault| {
            let message = format!("the {} \"{}\" is defined twice", kind.noun(), id_of(key, pack));
            Fault { code: Code::DuplicateId, message, first: Some(Spot::Key(path)), ..fault }
        };
        match (loss, owner, holder) {
            (Loss::RepeatedTable(span), Some((kind, depth)), _) if header.len() == depth + 1 => {
                self.faults.push(twice(kind, &header[depth], header.clone(), fault));
                self.check_apart(span, pack);
                None
            }
            (Loss::RepeatedKey, _, Some(&kind)) => {
                let key = self.text[self.span(&fault.spot)].trim_matches(['"', '\'']).to_owned();
                self.faults.push(twice(kind, &key, [header, vec![key.clone()]].concat(), fault));
                None
            }
            (Loss::RepeatedKey, ..) => {
                self.faults.push(fault);
                None
            }
            (Loss::RepeatedTable(span) | Loss::Table(span), ..) => {
                self.faults.push(fault);
                if owner.is_none_or(|(kind, _)| kind == Kind::List) {
                    self.illegible.add(&self.text[span]);
                }
                owner.map(|(kind, depth)| (kind, header[depth].clone()))
            }
        }
    }

    /// Checks the keys and types of a second definition, which cannot be parsed beside the first.
    fn check_apart(&mut self, part: Range<usize>, pack: &str) {
        let text = &self.text[part.clone()];
        let Ok(table) = DeTable::parse(text) else { return };
        let mut apart = Self { text: text.into(), ..Self::default() };
        apart.define_all(table.into_inner(), text, pack, &BTreeSet::new());
        self.faults.extend(apart.faults.iter().map(|fault| {
            let span = apart.span(&fault.spot);
            Fault { spot: Spot::Span(part.start + span.start..part.start + span.end), ..fault.clone() }
        }));
    }

    fn define_all(&mut self, table: DeTable<'_>, text: &str, pack: &str, broken: &BTreeSet<(Kind, String)>) {
        if let Some(fault) = recover::nesting_fault(&table) {
            self.illegible.add(text);
            return self.faults.push(fault);
        }
        let mut written = Vec::new();
        self.gather(table, "", pack, &mut written);
        written.retain(|(kind, key, _)| broken.is_empty() || !broken.contains(&(*kind, key.get_ref().to_string())));
        written.sort_by_key(|(_, key, _)| key.span().start);
        // Serde consumes the tree, so the first mistake parses the text again.
        let mut reparsed = None;
        for (kind, key, mut value) in written {
            let (name_span, key) = (key.span(), key.into_inner());
            let Some(Directives { each, when, when_pack }) = self.take_directives(kind, &key, &mut value) else {
                self.define(kind, &key, pack, None, false);
                continue;
            };
            self.faults.extend(name_fault(kind, &key, || Spot::Span(name_span)).filter(|_| !is_template(&key)));
            let result = match each {
                Some(each) => Ok(Body::Family(Box::new(Family { each, when, template: to_json(value.get_ref()) }))),
                None if value.get_ref().is_table() && schema_of(kind).has_shape_of(value.get_ref()) => {
                    kind.deserialize(value.into_deserializer()).map_err(|error| serde_fault(&error))
                }
                None => Err(Fault::new(Code::WrongType, Spot::Span(value.span()), "expected a table")),
            };
            let sound = result.is_ok();
            let body = result.map(Some).unwrap_or_else(|fault| {
                let root =
                    reparsed.get_or_insert_with(|| DeValue::Table(DeTable::parse_recoverable(text).0.into_inner()));
                self.mend(kind, &key, pack, root, fault)
            });
            self.add(Definition { when_pack: when_pack.into(), ..written_as(kind, &key, pack, body, sound) });
        }
    }

    /// Reports all that is wrong with a definition of the file `root`, and gives what can be made of it.
    fn mend(&mut self, kind: Kind, key: &str, pack: &str, root: &DeValue<'_>, fault: Fault) -> Option<Body> {
        let path = kind.path_of(key);
        let value = path.iter().try_fold(root, |node, step| match node {
            DeValue::Array(list) => Some(list.get(step.parse::<usize>().ok()?)?.get_ref()),
            _ => Some(node.get(step.as_str())?.get_ref()),
        });
        if let Some(DeValue::Table(table)) = value.filter(|_| !kind.is_listed() && kind != Kind::Custom) {
            self.define_dotted(kind, key, table, pack);
        }
        let mut mended = self.explain(schema_of(kind), value.map(to_json).into(), &path, fault);
        mended.as_object_mut()?.retain(|key, _| !Directives::KEYS.contains(&&**key));
        kind.deserialize(mended).ok()
    }

    /// `[item.a.b]` is reported as an unknown key, and references to `a.b` then raise no more errors.
    fn define_dotted(&mut self, kind: Kind, name: &str, table: &DeTable<'_>, pack: &str) {
        for (key, _) in table.iter().filter(|(_, value)| value.get_ref().is_table()) {
            let id = id_of(&format!("{name}.{}", key.get_ref()), pack);
            self.definitions.push(Definition { implied: true, ..Definition::new(kind, id, None) });
        }
    }

    pub(super) fn define(&mut self, kind: Kind, key: &str, pack: &str, body: Option<Body>, sound: bool) {
        self.add(written_as(kind, key, pack, body, sound));
    }

    fn add(&mut self, definition: Definition) {
        self.has_rules |= definition.is_family() || matches!(definition.kind, Kind::List | Kind::Patch);
        self.definitions.extend(definition.implied_item());
        self.definitions.push(definition);
    }
}

fn written_as(kind: Kind, key: &str, pack: &str, body: Option<Body>, sound: bool) -> Definition {
    let (of_mod, name) = kind.split_key(key);
    let id = id_among(of_mod, name, pack);
    // Another pack's id has been refused as a name, and is not a repeat as well.
    let implied = !kind.is_tag() && id.namespace() != pack;
    Definition { key: Some(key.into()), sound, implied, ..Definition::new(kind, id, body) }
}

pub(crate) fn name_fault(kind: Kind, name: &str, spot: impl FnOnce() -> Spot) -> Option<Fault> {
    let name = kind.split_key(name).1;
    let help = match name.split_once(':') {
        None if is_name(name) => return None,
        Some((namespace, name)) if kind.is_tag() && is_namespace(namespace) && is_name(name) => return None,
        Some((_, name)) if !kind.is_tag() => {
            format!("a definition is in its own pack's namespace: write {}", quoted(name))
        }
        _ => "names use a-z 0-9 _ . / -".into(),
    };
    Some(Fault::new(Code::InvalidName, spot(), format!("{} is not a valid name", quoted(name))).help(help))
}

/// `of_mod` is the id of its kind, if that is a mod's.
pub(crate) fn id_among(of_mod: Option<&str>, name: &str, pack: &str) -> Id {
    of_mod.map_or_else(|| id_of(name, pack), |kind| id_of(&[name, &custom_suffix(kind)].concat(), pack))
}

pub(crate) fn id_of(key: &str, pack: &str) -> Id {
    let (namespace, name) = key.split_once(':').unwrap_or((pack, key));
    Id::new(namespace, name)
}

/// Leaves out the file's other definitions, so that editing a recipe beside a block remeshes nothing.
pub(crate) fn look_digest(definitions: &[Definition]) -> Option<Digest> {
    let mut looks = definitions.iter().filter(|definition| definition.kind.is_look()).peekable();
    looks.peek()?;
    let mut bytes = Vec::new();
    for definition in looks {
        let homes = definition.member().map(|member| &member.homes);
        let head = (definition.kind.table(), definition.id.as_str(), definition.implied, &definition.when_pack, homes);
        let written = match &definition.body {
            Some(Body::Item(item)) => serde_json::to_writer(&mut bytes, &(head, item)),
            Some(Body::Block(block)) => serde_json::to_writer(&mut bytes, &(head, block)),
            Some(Body::Model(model)) => serde_json::to_writer(&mut bytes, &(head, model)),
            Some(Body::Creature(creature)) => serde_json::to_writer(&mut bytes, &(head, &creature.model)),
            _ => serde_json::to_writer(&mut bytes, &head),
        };
        written.expect("parsed definitions are plain data");
    }
    Some(Digest(blake3::hash(&bytes).into()))
}
