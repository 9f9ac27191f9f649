use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Int, OrString};

/// A pack's `pack.toml`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    /// The version of the pack format.
    pub format: Int<1, 1>,
    /// The namespace of everything that the pack defines.
    pub id: String,
    /// A semantic version, such as "1.0.0".
    pub version: String,
    /// What the pack is for, in a sentence.
    pub description: Option<String>,
    /// The packs that this one refers to, by id. They load before it.
    #[serde(default)]
    pub dependencies: BTreeMap<String, OrString<Dependency>>,
    /// Names that this pack used to have. What a world holds under an old name opens under the new one.
    #[serde(default)]
    pub renames: Renames,
}

/// Old names, each with the id that took its place.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Renames {
    /// Items, such as `{ pot = "clay_pot" }`.
    pub item: BTreeMap<String, String>,
    /// Fluids.
    pub fluid: BTreeMap<String, String>,
    /// Blocks, and the items that they make.
    pub block: BTreeMap<String, String>,
    /// Machines.
    pub machine: BTreeMap<String, String>,
    /// Creatures.
    pub creature: BTreeMap<String, String>,
}

/// A pack that this one refers to. A string stands for `version`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dependency {
    /// The versions that will do: "1" is any 1.x.y, and ">=1.2, <3" a range.
    pub version: String,
    /// Whether the pack also loads without it.
    #[serde(default)]
    pub optional: bool,
}

impl From<String> for Dependency {
    fn from(version: String) -> Self {
        Self { version, optional: false }
    }
}
