//! What a map says of blocks.

use std::collections::BTreeMap;

use packwright_base::{Id, is_name};
use packwright_format::{Color, PropertySource, PropertyValue};
use serde::Deserialize;

use super::Map;
use crate::reference::Reference;

const CORE_MACHINES: [&str; 3] = ["core:furnace", "core:blast_furnace", "core:smoker"];

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct BlockRule {
    blocks: Vec<Pattern>,
    pub item: Option<bool>,
    pub machine: Option<Machine>,
    pub solid: Option<bool>,
    pub liquid: Option<bool>,
    pub invisible: Option<bool>,
    pub tints: Option<Vec<Color>>,
    pub joins: Option<Vec<Reference>>,
    pub from: BTreeMap<String, PropertySource>,
    pub fixed: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ValueRule {
    blocks: Vec<Pattern>,
    first: BTreeMap<String, Vec<StateWord>>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
enum Pattern {
    Ending(String),
    Named(Reference),
}

impl Pattern {
    /// Whether it matches without the help of tags.
    fn names(&self, block: &Id) -> bool {
        match self {
            Self::Ending(ending) => block.name().ends_with(ending),
            Self::Named(named) => matches!(named, Reference::One(id) if id == block),
        }
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.strip_prefix('*') {
            Some(ending) => Ok(Self::Ending(ending.into())),
            None => Reference::parse(&text).map(Self::Named),
        }
    }
}

/// One of `core`'s, since import writes none of its own.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Machine(pub String);

impl TryFrom<String> for Machine {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        if CORE_MACHINES.contains(&&*id) { Ok(Self(id)) } else { Err(format!("expected one of {CORE_MACHINES:?}")) }
    }
}

/// A value of a block's property.
#[derive(Deserialize)]
#[serde(try_from = "PropertyValue")]
pub(crate) struct StateWord(pub String);

impl TryFrom<PropertyValue> for StateWord {
    type Error = &'static str;

    fn try_from(PropertyValue(word): PropertyValue) -> Result<Self, Self::Error> {
        if is_name(&word) { Ok(Self(word)) } else { Err("a property's values use a-z 0-9 _ . / -") }
    }
}

impl Map {
    /// The values that a block's property starts with.
    pub(crate) fn first_values(&self, block: &Id, property: &str) -> &[StateWord] {
        let mut rules = self.values.iter().rev().filter(|rule| rule.blocks.iter().any(|pattern| pattern.names(block)));
        rules.find_map(|rule| rule.first.get(property)).map_or(&[], Vec::as_slice)
    }

    /// Every rule that matches a block, as one. Later rules win.
    pub(crate) fn facts_of(&self, block: &Id, is_in: impl Fn(&Id) -> bool) -> BlockRule {
        let matches = |pattern: &Pattern| match pattern {
            Pattern::Named(Reference::Tag(tag)) => is_in(tag),
            _ => pattern.names(block),
        };
        let mut facts = BlockRule::default();
        for rule in self.block.iter().filter(|rule| rule.blocks.iter().any(matches)) {
            facts.item = rule.item.or(facts.item);
            facts.machine = rule.machine.clone().or(facts.machine);
            facts.solid = rule.solid.or(facts.solid);
            facts.liquid = rule.liquid.or(facts.liquid);
            facts.invisible = rule.invisible.or(facts.invisible);
            facts.tints = rule.tints.clone().or(facts.tints);
            facts.joins = rule.joins.clone().or(facts.joins);
            facts.from.retain(|property, _| !rule.fixed.contains(property));
            facts.from.extend(rule.from.clone());
        }
        facts
    }
}
