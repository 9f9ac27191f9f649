use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Color;

/// Something that lies in a tank, counted in millibuckets.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fluid {
    /// What gauges show it in. The default is blue.
    pub color: Option<Color>,
}
