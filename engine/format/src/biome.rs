use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Number;

/// A kind of region. A terrain lists those that it has, and conditions ask for them.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Biome {
    /// The block that takes the place of the terrain's top layer.
    #[schemars(extend("x-id" = "block"))]
    pub surface: Option<String>,
    /// Multiplies the chance of each of the terrain's plants and trees.
    #[serde(default = "Number::<0, 100>::of::<1>")]
    pub vegetation: Number<0, 100>,
}
