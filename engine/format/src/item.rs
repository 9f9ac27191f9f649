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
}

impl Default for Item {
    fn default() -> Self {
        Self { max_stack: Int::of::<64>(), model: None, tints: Vec::new(), remainder: None, durability: None }
    }
}
