use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Color, Drop, Growth, Int, Interaction, Level, OneOrMore, OrString, Pipe, PropertyValue, RightAngle, value::yes,
};

/// Something that fills a cell of the world. Give at most one of `model`, `variants` and `multipart`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// Whether to make an item of the same name that places it. An `[item.NAME]` refines that item.
    #[serde(default = "yes")]
    pub item: bool,
    /// The machine that runs wherever it is placed.
    #[schemars(extend("x-id" = "machine"))]
    pub machine: Option<String>,
    /// What its states differ in, by name. It has a state for every combination of values.
    #[serde(default)]
    pub properties: BTreeMap<String, Property>,
    /// How it looks in every state. The default is the model or texture `block/NAME`, then a placeholder.
    #[schemars(extend("x-id" = "model"))]
    pub model: Option<String>,
    /// Looks to choose from. Of those whose `when` holds, one is drawn, picked by weight and position.
    #[serde(default)]
    pub variants: Vec<Variant>,
    /// Pieces to put together. Every one whose `when` holds is drawn.
    #[serde(default)]
    pub multipart: Vec<Part>,
    /// The colours that its models' `tintindex` values pick from.
    #[serde(default)]
    pub tints: Vec<Color>,
    /// Whether players collide with the boxes of its model.
    #[serde(default = "yes")]
    pub solid: bool,
    /// What breaking it gives. The default is its own item.
    pub drops: Option<Vec<OrString<Drop>>>,
    /// The ticks that breaking it takes by hand.
    #[serde(default = "Int::<0, 1_000_000>::of::<10>")]
    pub hardness: Int<0, 1_000_000>,
    /// The items and `#tags` that break it faster, by their `speed`, and wear as they do.
    #[schemars(extend("x-id" = "item"))]
    pub tool: Option<OneOrMore<String>>,
    /// What using it does.
    #[serde(default)]
    pub interactions: Vec<Interaction>,
    /// How it changes with time.
    pub grows: Option<Growth>,
    /// The blocks and block tags that players can place it on. The default is anything.
    #[serde(default)]
    #[schemars(extend("x-id" = "block"))]
    pub stands_on: Vec<String>,
    /// A menu without a machine, which using it opens.
    #[schemars(extend("x-id" = "menu"))]
    pub menu: Option<String>,
    /// Whether players swim in it, point through it, and place blocks in its stead. It does not flow.
    #[serde(default)]
    pub liquid: bool,
    /// Whether it shows the item that a player uses on it, until it is used again.
    #[serde(default)]
    pub frame: bool,
    /// Blocks and block tags that its `neighbour` properties join, besides itself and full cubes.
    #[serde(default)]
    #[schemars(extend("x-id" = "block"))]
    pub joins: Vec<String>,
    /// What it carries between the machines beside its network.
    pub pipe: Option<Pipe>,
    /// The signal that it gives to the machines beside it.
    pub signal: Option<Int<0, 15>>,
    /// The light that it gives.
    pub light: Option<Int<0, 15>>,
    /// The states in which it gives its `signal` and its `light`. The default is all.
    pub emits_when: Option<When>,
    /// Numbers that it gives to the machine of a structure that it is part of: `{ coil = 2 }`.
    pub values: Option<BTreeMap<String, Level>>,
}

/// One way in which a block's states differ.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Property {
    /// Its possible values. The first is the default.
    pub values: Vec<PropertyValue>,
    /// What sets it when a player places the block: `look` or `toward_player` (a side, such as "north"), `face` (the
    /// side that was clicked), `axis` ("x", "y" or "z" of that side), `half` ("top" or "bottom"), or `neighbour`.
    /// A `neighbour` property is named after a side, and has its second value while the block there joins this one.
    /// A `use` property moves on to its next value when a player uses the block, as a lever's does.
    pub from: Option<PropertySource>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PropertySource {
    Look,
    TowardPlayer,
    Face,
    Axis,
    Half,
    Neighbour,
    Use,
}

/// Holds in the states where every property of the table has its value, or one of its listed values.
/// A list of tables holds when any of them does.
pub type When = OneOrMore<BTreeMap<String, OneOrMore<PropertyValue>>>;

/// A model, turned. It turns about x, then y, then z, each clockwise seen from that axis's positive end.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    /// The states that it is for, such as `{ facing = ["east", "west"] }`. A list of tables means any of them.
    pub when: Option<When>,
    /// The model to draw.
    #[schemars(extend("x-id" = "model"))]
    pub model: String,
    /// Degrees about the x axis.
    #[serde(default)]
    pub x: RightAngle,
    /// Degrees about the y axis: 90 turns north to east.
    #[serde(default)]
    pub y: RightAngle,
    /// Degrees about the z axis.
    #[serde(default)]
    pub z: RightAngle,
    /// Whether textures stay lined up with the world while the model turns.
    #[serde(default)]
    pub uvlock: bool,
    /// How often it is picked, against the other variants that hold.
    #[serde(default = "Int::<1, 65_535>::of::<1>")]
    pub weight: Int<1, 65_535>,
}

/// A piece of a block: a `model` and its turns, or `variants` to pick from.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// The states that it is for, such as `{ north = true }`. A list of tables means any of them.
    pub when: Option<When>,
    /// The model to draw.
    #[schemars(extend("x-id" = "model"))]
    pub model: Option<String>,
    /// Degrees about the x axis.
    #[serde(default)]
    pub x: RightAngle,
    /// Degrees about the y axis: 90 turns north to east.
    #[serde(default)]
    pub y: RightAngle,
    /// Degrees about the z axis.
    #[serde(default)]
    pub z: RightAngle,
    /// Whether textures stay lined up with the world while the model turns.
    #[serde(default)]
    pub uvlock: bool,
    /// Looks to pick one of, by weight and position.
    #[serde(default)]
    pub variants: Vec<Variant>,
}

/// Some of one item. A string stands for one `item`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemStack {
    /// Which item.
    #[schemars(extend("x-id" = "item"))]
    pub item: String,
    /// How many.
    #[serde(default = "Int::<1, 1_000_000>::of::<1>")]
    pub amount: Int<1, 1_000_000>,
}

impl From<String> for ItemStack {
    fn from(item: String) -> Self {
        Self { item, amount: Int::of::<1>() }
    }
}
