use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Chance, Contents, Int, ItemStack, OrString, PropertyValue};

/// The land that a new world has, and what a player starts with. The last one to load is played.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// The block under the `layers`.
    #[schemars(extend("x-id" = "block"))]
    pub rock: String,
    /// The mean height of the ground.
    #[serde(default = "Int::<1, 64>::of::<40>")]
    pub height: Int<1, 64>,
    /// How far hills rise above that, and valleys sink below.
    #[serde(default = "Int::<0, 40>::of::<14>")]
    pub relief: Int<0, 40>,
    /// What covers the rock, from the top down.
    #[serde(default)]
    pub layers: Vec<Layer>,
    /// Blocks found in the rock. `chance` is the share of the rock that each replaces.
    #[serde(default)]
    pub ores: Vec<Scatter>,
    /// Blocks found on the ground. `chance` is the share of the ground that each covers.
    #[serde(default)]
    pub plants: Vec<Scatter>,
    /// Trees.
    #[serde(default)]
    pub trees: Vec<Tree>,
    /// What fills the low ground.
    pub sea: Option<Sea>,
    /// Creatures that live on it.
    #[serde(default)]
    pub creatures: Vec<Herd>,
    /// The creature that players look like to each other.
    #[schemars(extend("x-id" = "creature"))]
    pub avatar: Option<String>,
    /// Its regions. The first is where players start.
    #[serde(default)]
    #[schemars(extend("x-id" = "biome"))]
    pub biomes: Vec<String>,
    /// What a new player carries.
    #[serde(default)]
    pub start_items: Vec<OrString<ItemStack>>,
    /// What stands in the level clearing where players start, facing north.
    #[serde(default)]
    pub start_blocks: Vec<StartBlock>,
}

/// A band of one block.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// Which block.
    #[schemars(extend("x-id" = "block"))]
    pub block: String,
    /// How thick it is.
    #[serde(default = "Int::<1, 128>::of::<1>")]
    pub depth: Int<1, 128>,
}

/// A block strewn at random.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// Which block.
    #[schemars(extend("x-id" = "block"))]
    pub block: String,
    /// How common it is.
    pub chance: Chance,
    /// The lowest and the highest that it is found. The default is any height.
    pub heights: Option<[Int<0, 127>; 2]>,
}

/// Lakes.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sea {
    /// What they are of.
    #[schemars(extend("x-id" = "block"))]
    pub block: String,
    /// The height of their surface.
    pub level: Int<1, 127>,
    /// The block that takes the place of the top layer under them and along their shores.
    #[schemars(extend("x-id" = "block"))]
    pub bed: Option<String>,
}

/// A creature strewn at random.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Herd {
    /// Which creature.
    #[schemars(extend("x-id" = "creature"))]
    pub creature: String,
    /// How likely a square of 16 by 16 blocks is to have one.
    pub chance: Chance,
}

/// A trunk under a round crown.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    /// The trunk's block.
    #[schemars(extend("x-id" = "block"))]
    pub trunk: String,
    /// The crown's block.
    #[schemars(extend("x-id" = "block"))]
    pub leaves: String,
    /// The share of the ground that a trunk stands on.
    pub chance: Chance,
}

/// A block near the start.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartBlock {
    /// Which block.
    #[schemars(extend("x-id" = "block"))]
    pub block: String,
    /// Its offset from the player's feet. North is -z.
    pub at: [Int<-16, 16>; 3],
    /// Its properties, where they are not the default.
    #[serde(default)]
    pub state: BTreeMap<String, PropertyValue>,
    /// What its machine starts with, by trait: a table of items or fluids, or an amount of energy.
    pub contents: Option<BTreeMap<String, Contents>>,
}
