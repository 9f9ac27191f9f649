use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::OrString;

pub type Wordings = BTreeMap<String, OrString<Wording>>;

/// A file under a pack's `lang/`, such as `de_de.toml`: what things are called in that language, by id.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Language {
    /// Items. One that is left out goes by its block's name.
    pub item: Wordings,
    /// Fluids.
    pub fluid: Wordings,
    /// Blocks.
    pub block: Wordings,
    /// Machines. One that is left out goes by the name of the block with its id.
    pub machine: Wordings,
    /// Creatures.
    pub creature: Wordings,
    /// Players' resources.
    pub resource: Wordings,
    /// Abilities.
    pub ability: Wordings,
    /// Recipe types.
    pub recipe_type: Wordings,
    /// The text of pages, by what the page has: `"Inventory" = "Inventar"`.
    pub text: BTreeMap<String, String>,
}

/// What players read. A string stands for `name`.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    /// The default is the id in title case: `copper_ingot` is "Copper Ingot".
    pub name: Option<Arc<str>>,
    /// Shown under the name.
    pub description: Option<Arc<str>>,
}

impl From<String> for Wording {
    fn from(name: String) -> Self {
        Self { name: Some(name.into()), description: None }
    }
}
