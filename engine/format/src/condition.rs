use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Int, Level, OneOrMore, PropertyValue};

/// Something about a machine or its surroundings.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    /// What it reads. With `min` and `max`: `signal` and `light` (0 to 15), `height`, and `time_of_day` (0 to 23999).
    /// With `is`: `weather`, `biome`, and the `block` at an offset. With either: the `value` of a `name`.
    /// A `mod` answers the condition of a `name` itself.
    #[serde(rename = "type")]
    pub subject: ConditionType,
    /// What it asks for, or a list of alternatives.
    pub is: Option<OneOrMore<PropertyValue>>,
    /// The least value that will do.
    pub min: Option<Level>,
    /// The greatest value that will do. A `time_of_day` below `min` is on the next day.
    pub max: Option<Level>,
    /// For `value`: which of the machine's `values`. For `mod`: the id of a condition that a mod has.
    pub name: Option<String>,
    /// For `block`: its offset from a machine that faces north, which is -z. It turns with the machine.
    pub at: Option<[Int<-16, 16>; 3]>,
    /// For `block`: properties that it must have, such as `{ lit = true }`.
    pub state: Option<BTreeMap<String, OneOrMore<PropertyValue>>>,
    /// For `mod`: what the mod's schema asks for.
    pub data: Option<serde_json::Map<String, serde_json::Value>>,
    /// Lets a screen show whether it holds, as `machine.conditions.LABEL`. Alternatives share one.
    pub label: Option<String>,
    /// Whether it holds exactly when it otherwise would not.
    #[serde(default)]
    pub reverse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConditionType {
    Signal,
    Weather,
    Height,
    TimeOfDay,
    Light,
    Biome,
    Block,
    Value,
    Mod,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weather {
    #[default]
    Clear,
    Rain,
    Thunder,
}

impl Weather {
    pub const ALL: [Self; 3] = [Self::Clear, Self::Rain, Self::Thunder];

    pub fn name(self) -> &'static str {
        ["clear", "rain", "thunder"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|weather| weather.name() == name)
    }
}
