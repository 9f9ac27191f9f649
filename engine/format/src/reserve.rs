use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Color, Int, Number};

/// An amount of a player's resource.
pub type Points = Int<1, 1_000_000_000>;

/// Something that each player has an amount of, and spends on abilities and recipes.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Reserve {
    /// The most that a player can have.
    pub max: Points,
    /// What a player has at first, and after dying. The default is `max`.
    pub start: Option<Int<0, 1_000_000_000>>,
    /// How much comes back each second. Below 0, it drains away.
    pub regeneration: Number<-1_000_000, 1_000_000>,
    /// The colour of its bar.
    pub color: Color,
    /// The column of the HUD that its bar is in.
    pub column: BarColumn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BarColumn {
    Left,
    Right,
}

impl Default for Reserve {
    fn default() -> Self {
        Self {
            max: Int::of::<100>(),
            start: None,
            regeneration: Number::of::<0>(),
            color: Color([0x4f, 0x8f, 0xf0]),
            column: BarColumn::Left,
        }
    }
}
