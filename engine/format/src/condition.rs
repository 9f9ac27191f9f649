use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Coordinate;

/// Something about a machine's surroundings.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    /// What it reads: `signal` (0 to 15) or `height`, with `min` and `max`; or `weather`, with `is`.
    #[serde(rename = "type")]
    pub subject: ConditionType,
    /// The weather that it asks for.
    pub is: Option<Weather>,
    /// The least value that will do.
    pub min: Option<Coordinate>,
    /// The greatest value that will do.
    pub max: Option<Coordinate>,
    /// Whether it holds exactly when it otherwise would not.
    #[serde(default)]
    pub reverse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConditionType {
    Signal,
    Weather,
    Height,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weather {
    Clear,
    Rain,
    Thunder,
}
