//! How a map describes a mod's own recipe type.

use packwright_base::{Id, is_name};
use packwright_format::{Amount, Chance, Duration, OrString};
use serde::Deserialize;

use crate::{
    recipe::{VANILLA_TYPES, VanillaType},
    reference::{DEFAULT_NAMESPACE, MapId},
};

#[derive(Deserialize)]
#[serde(try_from = "WrittenRule")]
pub(crate) enum TypeRule {
    /// Its files have the form of one of Minecraft's, and become recipes of that type.
    Like(&'static VanillaType),
    Own(MappedType),
}

pub(crate) struct MappedType {
    /// The type that its recipes get, of a pack outside the import.
    pub into: Option<Id>,
    pub duration: Option<Duration>,
    pub duration_field: Option<String>,
    /// Whether its inputs are a `pattern` and a `key`.
    pub shaped: bool,
    /// Inputs, outputs, tick inputs and tick outputs.
    pub lists: [Vec<EntryRule>; 4],
    /// The fields to keep in a recipe's `data`.
    pub data: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct WrittenRule {
    like: Option<Like>,
    into: Option<MapId>,
    duration: Option<Duration>,
    duration_field: Option<String>,
    shaped: bool,
    inputs: Vec<OrString<EntryRule>>,
    outputs: Vec<OrString<EntryRule>>,
    tick_inputs: Vec<OrString<EntryRule>>,
    tick_outputs: Vec<OrString<EntryRule>>,
    data: Vec<String>,
}

/// Where a recipe's file has some of its entries. A string stands for `field`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EntryRule {
    /// Keys, joined by dots.
    pub field: String,
    pub kind: Option<Substance>,
    pub slot: Option<Slot>,
    /// For entries that give none.
    pub amount: Option<Amount>,
    pub chance: Option<Chance>,
    #[serde(default)]
    pub tool: bool,
    #[serde(default)]
    pub if_missing: Fallback,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Substance {
    Item,
    Fluid,
    Energy,
}

/// What to do about a recipe that lacks the field.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fallback {
    #[default]
    LeaveOut,
    Skip,
    /// Takes what the first output leaves when it is used up, if anything: a stew's bowl.
    OutputRemainder,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Slot(pub String);

#[derive(Deserialize)]
#[serde(try_from = "MapId")]
struct Like(&'static VanillaType);

impl EntryRule {
    /// For a field that holds items and nothing else.
    pub(crate) const ITEMS: Self = Self {
        field: String::new(),
        kind: Some(Substance::Item),
        slot: None,
        amount: None,
        chance: None,
        tool: false,
        if_missing: Fallback::LeaveOut,
    };
}

impl From<String> for EntryRule {
    fn from(field: String) -> Self {
        Self { field, ..Self::default() }
    }
}

impl TryFrom<String> for Slot {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        if is_name(&name) { Ok(Self(name)) } else { Err("a slot's name uses a-z 0-9 _ . / -") }
    }
}

impl TryFrom<MapId> for Like {
    type Error = String;

    fn try_from(MapId(id): MapId) -> Result<Self, String> {
        let names = || VANILLA_TYPES.each_ref().map(|known| known.name).join(", ");
        VanillaType::named(&id).map(Self).ok_or_else(|| format!("expected one of {DEFAULT_NAMESPACE}'s {}", names()))
    }
}

impl TryFrom<WrittenRule> for TypeRule {
    type Error = &'static str;

    fn try_from(rule: WrittenRule) -> Result<Self, Self::Error> {
        let WrittenRule {
            like,
            into,
            duration,
            duration_field,
            shaped,
            inputs,
            outputs,
            tick_inputs,
            tick_outputs,
            data,
        } = rule;
        let lists: [Vec<_>; 4] =
            [inputs, outputs, tick_inputs, tick_outputs].map(|list| list.into_iter().map(|entry| entry.0).collect());
        let has_entries = shaped || lists.iter().any(|list| !list.is_empty());
        let has_more = into.is_some() || duration.is_some() || duration_field.is_some() || !data.is_empty();
        let is_for_inputs = |rule: &EntryRule| rule.tool || rule.if_missing == Fallback::OutputRemainder;
        match like {
            Some(_) if has_entries || has_more => Err("a recipe type with `like` has no other key"),
            Some(Like(vanilla)) => Ok(Self::Like(vanilla)),
            None if !has_entries => Err("a recipe type needs `like`, or some inputs or outputs"),
            None if shaped && !lists[0].is_empty() => Err("give either `shaped` or `inputs`"),
            None if lists[1..].iter().flatten().any(is_for_inputs) => {
                Err("`tool` and \"output_remainder\" are only for `inputs`")
            }
            None => {
                Ok(Self::Own(MappedType { into: into.map(|id| id.0), duration, duration_field, shaped, lists, data }))
            }
        }
    }
}
