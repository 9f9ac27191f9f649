use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Level;

/// The contract between a menu and a page: the elements that the page must have, and what they show.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Screen {
    /// An HTML file in this pack's `pages/`, or a dependency's as `/PACK/FILE`. Without one, each menu that uses
    /// the screen gets one made from its machine's traits.
    pub page: Option<String>,
    /// Element ids that the page must have, besides those in `bind`.
    #[serde(default)]
    pub requires: Vec<String>,
    /// What the page's elements show.
    #[serde(default)]
    pub bind: Vec<Bind>,
    /// What clicking the page's elements does.
    #[serde(default)]
    pub actions: Vec<Action>,
}

/// What a click on one element does: one of `do` and `set`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Action {
    /// The element's id.
    pub id: String,
    /// What to do to the machine.
    #[serde(rename = "do")]
    pub deed: Option<Deed>,
    /// One of the machine's `values` to change. With neither `to` nor `add` it toggles a boolean, or locks and unlocks
    /// the recipe that is running.
    pub set: Option<String>,
    /// Its new number.
    pub to: Option<Level>,
    /// What to add to it, within its bounds.
    pub add: Option<Level>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Start,
    Interrupt,
    Suspend,
    Resume,
}

/// Shows values of the menu, such as `machine.status`, on one element.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bind {
    /// The element's id.
    pub id: String,
    /// A value to show as its text.
    pub text: Option<String>,
    /// Numbers and colours to set as CSS custom properties, by name: `{ "--progress" = "machine.progress_fraction" }`.
    #[serde(default)]
    pub property: BTreeMap<String, String>,
    /// Classes that it has while a value is true, by name: `{ lit = "machine.burning" }`.
    #[serde(default)]
    pub class: BTreeMap<String, String>,
}
