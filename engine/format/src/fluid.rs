use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that lies in a tank, counted in millibuckets.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fluid {}
