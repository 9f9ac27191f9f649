use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Int, ItemStack, OrString, Points, Ticks};

/// Something that a player does from the wheel. It is learned, granted by an item or a mod, or is a beast's order.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    /// The item that is drawn for it.
    #[schemars(extend("x-id" = "item"))]
    pub icon: String,
    /// How much of each of the player's resources it takes, such as `{ mana = 20 }`.
    #[serde(default)]
    pub cost: BTreeMap<String, Points>,
    /// The ticks until it can be used again.
    #[serde(default = "Ticks::of::<0>")]
    pub cooldown: Ticks,
    /// Makes it something that is turned on and off. While it is on, it has its cost and its effects once a second.
    #[serde(default)]
    pub switch: bool,
    /// What it does.
    pub effects: Effects,
}

/// All that are given happen, in this order.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Effects {
    /// Gives back so much health. A player has 20.
    pub heal: Option<Int<1, 20>>,
    /// Gives back so much food. A player has 20.
    pub feed: Option<Int<1, 20>>,
    /// Fills the player's lungs.
    pub breathe: bool,
    /// Adds to the player's resources, such as `{ mana = 20 }`.
    pub restore: BTreeMap<String, Points>,
    /// Gives the player items.
    pub give: Vec<OrString<ItemStack>>,
    /// Moves the player so many blocks the way that they look, as far as nothing is in the way.
    pub dash: Option<Int<1, 32>>,
    /// Throws the player so many blocks up. Falling back that far does no harm.
    pub leap: Option<Int<1, 32>>,
    /// Hurts the creatures around the player that belong to nobody.
    pub blast: Option<Blast>,
    /// Tells the beast that the item in hand is tuned to what to do.
    pub order: Option<Order>,
}

/// Damage to all within a distance.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    /// To each. A hand does 1.
    pub damage: Int<1, 1_000_000>,
    /// In blocks.
    pub radius: Int<1, 16>,
}

/// "come" brings the beast to the player at once, and then it follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Follow,
    Stay,
    Roam,
    Come,
}
