//! The facts that Minecraft keeps in code, and so no data pack holds. `vanilla.toml` explains each field.

use std::collections::BTreeMap;

use packwright_base::Id;
use packwright_format::{Color, Duration, PropertySource, PropertyValue};
use serde::Deserialize;

use crate::{reference::Reference, tag::Tags};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Map {
    pub never_fuel: Vec<Reference>,
    pub fuel: Vec<Fuel>,
    pub remainder: Vec<Remainder>,
    pub tint_sources: BTreeMap<String, Color>,
    pub default_values: BTreeMap<String, Vec<PropertyValue>>,
    values: Vec<ValueRule>,
    block: Vec<BlockRule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fuel {
    pub ticks: Duration,
    pub items: Vec<Reference>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Remainder {
    pub leaves: Reference,
    pub items: Vec<Reference>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct BlockRule {
    blocks: Vec<Pattern>,
    pub item: Option<bool>,
    pub machine: Option<String>,
    pub solid: Option<bool>,
    pub invisible: Option<bool>,
    pub tints: Option<Vec<Color>>,
    pub joins: Option<Vec<Reference>>,
    pub from: BTreeMap<String, PropertySource>,
    pub fixed: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ValueRule {
    blocks: Vec<Pattern>,
    first: BTreeMap<String, Vec<PropertyValue>>,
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

impl Map {
    pub(crate) fn built_in() -> Self {
        toml::from_str(include_str!("vanilla.toml")).expect("every test of this crate parses the built-in map")
    }

    /// The values that a block's property starts with.
    pub(crate) fn first_values(&self, block: &Id, property: &str) -> &[PropertyValue] {
        let mut rules = self.values.iter().rev().filter(|rule| rule.blocks.iter().any(|pattern| pattern.names(block)));
        rules.find_map(|rule| rule.first.get(property)).map_or(&[], Vec::as_slice)
    }

    /// Every rule that matches a block, as one. Later rules win.
    pub(crate) fn facts_of(&self, block: &Id, tags: &Tags) -> BlockRule {
        let matches = |pattern: &Pattern| match pattern {
            Pattern::Named(Reference::Tag(tag)) => tags.holds(tag, block),
            _ => pattern.names(block),
        };
        let mut facts = BlockRule::default();
        for rule in self.block.iter().filter(|rule| rule.blocks.iter().any(matches)) {
            facts.item = rule.item.or(facts.item);
            facts.machine = rule.machine.clone().or(facts.machine);
            facts.solid = rule.solid.or(facts.solid);
            facts.invisible = rule.invisible.or(facts.invisible);
            facts.tints = rule.tints.clone().or(facts.tints);
            facts.joins = rule.joins.clone().or(facts.joins);
            facts.from.retain(|property, _| !rule.fixed.contains(property));
            facts.from.extend(rule.from.clone());
        }
        facts
    }
}
