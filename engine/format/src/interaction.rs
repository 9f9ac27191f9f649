//! What players and time do to blocks.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Chance, Duration, Int, OneOrMore, OrString, PropertyValue, When};

/// Something that may be left on the ground. A string stands for one `item`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Drop {
    /// Which item.
    #[schemars(extend("x-id" = "item"))]
    pub item: String,
    /// How many.
    #[serde(default = "Int::<1, 1_000_000>::of::<1>")]
    pub amount: Int<1, 1_000_000>,
    /// How likely it is. The default is 1.
    pub chance: Option<Chance>,
    /// The items and `#tags` of which the player must hold one.
    #[schemars(extend("x-id" = "item"))]
    pub tool: Option<OneOrMore<String>>,
    /// The states of the block that give it. The default is all.
    pub when: Option<When>,
}

impl From<String> for Drop {
    fn from(item: String) -> Self {
        Self { item, amount: Int::of::<1>(), chance: None, tool: None, when: None }
    }
}

/// What using a block does. The first that applies is done.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Interaction {
    /// The items and `#tags` of which the player must hold one. The default is anything, or nothing.
    #[schemars(extend("x-id" = "item"))]
    pub item: Option<OneOrMore<String>>,
    /// The states that it is for. The default is all.
    pub when: Option<When>,
    /// How many of the held item it uses up.
    pub takes: Option<Int<1, 1_000_000>>,
    /// How much of its `durability` the held item loses.
    pub damage: Option<Int<1, 1_000_000_000>>,
    /// What the player gets.
    pub gives: Vec<OrString<Drop>>,
    /// Properties of the block to change.
    pub state: BTreeMap<String, PropertyValue>,
    /// Another block that it turns into.
    #[schemars(extend("x-id" = "block"))]
    pub into: Option<String>,
}

/// How a block changes with time.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    /// The time from one step to the next. The first step comes after at most this long.
    pub ticks: Duration,
    /// A property that each step moves on to its next value, as far as its last.
    pub property: Option<String>,
    /// The block that it turns into at the step after that.
    #[schemars(extend("x-id" = "block"))]
    pub into: Option<String>,
}
