use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Drop, Int, Number, OneOrMore, OrString};

/// Something that walks about by itself.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Creature {
    /// How it looks, facing north, with its feet in the middle of the block's floor. The default is `creature/NAME`.
    #[schemars(extend("x-id" = "model"))]
    pub model: Option<String>,
    /// How much damage kills it. A player has 20.
    pub health: Int<1, 1_000_000>,
    /// Blocks a second, with a rider. A player walks 4.4. By itself it ambles at a quarter of this.
    pub speed: Number<0, 20>,
    /// The width of its box, in sixteenths of a block.
    pub width: Int<1, 48>,
    /// The height of its box, where a rider sits, in sixteenths of a block.
    pub height: Int<1, 48>,
    /// The items and `#tags` of which one tames it. A tame creature follows the player who tamed it.
    #[schemars(extend("x-id" = "item"))]
    pub tamed_by: Option<OneOrMore<String>>,
    /// Whether a player can ride it. With `tamed_by`, only the one who tamed it can.
    pub rideable: bool,
    /// Whether its health shows in the wide row at the top of the HUD.
    pub boss: bool,
    /// What it leaves when it dies.
    pub drops: Vec<OrString<Drop>>,
    /// The abilities that an item which is tuned to it offers.
    #[schemars(extend("x-id" = "ability"))]
    pub orders: Vec<String>,
}

impl Default for Creature {
    fn default() -> Self {
        Self {
            model: None,
            health: Int::of::<10>(),
            speed: Number::of::<6>(),
            width: Int::of::<14>(),
            height: Int::of::<14>(),
            tamed_by: None,
            rideable: false,
            boss: false,
            drops: Vec::new(),
            orders: Vec::new(),
        }
    }
}
