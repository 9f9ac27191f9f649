use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Bounds, OneOrMore, OrString};

/// The blocks that must stand around a machine for it to run. The machines of those blocks lend it their traits.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Structure {
    /// From the bottom up. A layer's rows go from back to front, as you see them standing before the machine.
    /// `@` is the machine, a space is air, and `.` is anything.
    pub layers: Vec<Vec<String>>,
    /// What each other character stands for.
    #[serde(default)]
    pub key: BTreeMap<String, OrString<StructureKey>>,
}

/// What may stand in the cells of one character. A string stands for `block`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StructureKey {
    /// A block or a `#tag`, or a list of alternatives.
    #[schemars(extend("x-id" = "block"))]
    pub block: OneOrMore<String>,
    /// How many of these cells a block or a `#tag` may take: `{ "#hatches" = { min = 2, max = 5 } }`.
    #[serde(default)]
    pub limits: BTreeMap<String, Bounds>,
    /// Whether all these cells must hold the same block.
    #[serde(default)]
    pub same: bool,
    /// One of the machine's `values`, set to the least of these blocks' own `values` of that name.
    pub sets: Option<String>,
}

impl From<String> for StructureKey {
    fn from(block: String) -> Self {
        Self { block: OneOrMore::One(block), limits: BTreeMap::new(), same: false, sets: None }
    }
}
