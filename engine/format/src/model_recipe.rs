use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{RightAngle, When};

/// Picks how blocks or items look by their model data. For a block, its models and its data's sides turn as the block's
/// own first model does.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ModelRecipe {
    /// The blocks and block tags that it draws.
    #[schemars(extend("x-id" = "block"))]
    pub blocks: Vec<String>,
    /// The items that it draws. A block's item is not drawn by it unless it is listed here.
    #[schemars(extend("x-id" = "item"))]
    pub items: Vec<String>,
    /// The properties that `when` can test, besides `context`.
    #[schemars(extend("x-id" = "model_data"))]
    pub data: Option<String>,
    /// The first whose `when` holds is drawn in place of the block's or item's own model. If none holds, that stays.
    pub variants: Vec<RecipeModel>,
    /// Every one whose `when` holds is drawn as well.
    pub multipart: Vec<RecipeModel>,
}

/// A model, turned about x, then y, then z, each clockwise seen from that axis's positive end.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecipeModel {
    /// The data that it is for: `{ lit = true, level = "1..4", "arms[0]" = [1, 2], context = "gui" }`. A list of tables
    /// means any of them.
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
}
