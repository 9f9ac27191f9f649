use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Color, Int};

/// Something that lies in a slot.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Item {
    /// How many fit in one slot.
    pub max_stack: Int<1, 1_000_000>,
    /// How it looks. The default is the model or texture `item/NAME`, then its block's model, then a placeholder.
    #[schemars(extend("x-id" = "model"))]
    pub model: Option<String>,
    /// The colours that the model's `tintindex` values, or its sprite layers, pick from.
    pub tints: Vec<Color>,
    /// The item that is left when a recipe uses this one up, as a bucket is of a lava bucket.
    #[schemars(extend("x-id" = "item"))]
    pub remainder: Option<String>,
    /// How much `damage` from recipes wears it out. An item with this does not stack.
    pub durability: Option<Int<1, 1_000_000_000>>,
    /// The block that it places. The default is the block of its own name.
    #[schemars(extend("x-id" = "block"))]
    pub places: Option<String>,
    /// How much food eating it restores. A player has 20.
    pub food: Option<Int<1, 20>>,
    /// How many times faster than a hand it breaks the blocks whose `tool` it is.
    pub speed: Option<Int<1, 1000>>,
    /// The damage that it does to a creature. A hand does 1.
    pub attack: Option<Int<1, 1_000_000>>,
    /// Where a player can wear it.
    pub worn: Option<BodyPart>,
    /// The percentage of a fall's damage that it takes off while it is worn.
    pub armor: Option<Int<1, 100>>,
    /// The ability that a player learns by using one up.
    #[schemars(extend("x-id" = "ability"))]
    pub teaches: Option<String>,
    /// The abilities that it puts on the wheel while it is held or worn.
    #[schemars(extend("x-id" = "ability"))]
    pub abilities: Vec<String>,
    /// Whether it grants its `abilities` from any slot.
    pub artifact: bool,
    /// How many slots it has, rounded up to whole rows of nine. They are opened from the wheel. It does not stack.
    pub storage: Option<Int<1, 54>>,
    /// Whether using it on one's own tame creature tunes it to that, whose `orders` it then offers. It does not stack.
    pub tunes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BodyPart {
    Head,
    Chest,
    Legs,
    Feet,
}

impl Default for Item {
    fn default() -> Self {
        let (model, tints, remainder, durability, places, food, speed, attack, worn, armor) = Default::default();
        let (teaches, abilities, artifact, storage, tunes) = Default::default();
        Self {
            max_stack: Int::of::<64>(),
            model,
            tints,
            remainder,
            durability,
            places,
            food,
            speed,
            attack,
            worn,
            armor,
            teaches,
            abilities,
            artifact,
            storage,
            tunes,
        }
    }
}
