use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The contract between a menu and a page: the elements that the page must have, and what they show.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Screen {
    /// An HTML file in this pack's `pages/`, or a dependency's as `/PACK/FILE`.
    pub page: String,
    /// Element ids that the page must have, besides those in `bind`.
    #[serde(default)]
    pub requires: Vec<String>,
    /// What the page's elements show.
    #[serde(default)]
    pub bind: Vec<Bind>,
}

/// Shows values of the menu, such as `machine.status`, on one element.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bind {
    /// The element's id.
    pub id: String,
    /// A value to show as its text.
    pub text: Option<String>,
    /// Numbers to set as CSS custom properties, by name: `{ "--progress" = "machine.progress_fraction" }`.
    #[serde(default)]
    pub property: BTreeMap<String, String>,
    /// Classes that it has while a value is true, by name: `{ lit = "machine.burning" }`.
    #[serde(default)]
    pub class: BTreeMap<String, String>,
}
