use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Duration;

/// A family of recipes that the same machines run.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecipeType {
    /// Recipe types that fuel this one. A fuel recipe's `duration` is how long it burns.
    #[serde(default)]
    #[schemars(extend("x-id" = "recipe_type"))]
    pub fuel: Vec<String>,
    /// The ticks that its recipes take unless they say otherwise.
    #[serde(default = "Duration::of::<20>")]
    pub duration: Duration,
    /// A JSON Schema that its recipes' `data` must meet.
    pub data: Option<serde_json::Map<String, serde_json::Value>>,
}
