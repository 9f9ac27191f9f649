use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Handover, Int, MenuBook, OneOrMore};

/// The slots that a player sees in a window: those of a `machine`, or `containers` of its own.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Menu {
    /// The machine that it belongs to, whose item traits are its containers. A machine has at most one menu, and one for guests.
    #[schemars(extend("x-id" = "machine"))]
    pub machine: Option<String>,
    /// The screen that shows it. With a `machine`, the default is one made from its traits.
    #[schemars(extend("x-id" = "screen"))]
    pub screen: Option<String>,
    /// Slots that each player has to themselves while it is open. Closing it hands back what they hold.
    pub containers: Option<Vec<Container>>,
    /// Crafts at once from what is in `containers`. The page shows the containers `result` and `choices`.
    pub crafting: Option<Crafting>,
    /// Whether the inventory key opens it. The last such menu to load is the one.
    pub personal: Option<bool>,
    /// Whether the information key opens it. The last such menu to load is the one.
    pub information: Option<bool>,
    /// The money that its deals move and its screen counts.
    #[schemars(extend("x-id" = "currency"))]
    pub currency: Option<String>,
    /// By name, lists of moves between containers that a screen's action makes: all of them, or none.
    pub deals: Option<BTreeMap<String, Vec<Handover>>>,
    /// Makes it the menu that an `owned` machine opens for all but its owner. They see these containers, and reach none.
    pub guests_see: Option<Vec<String>>,
    /// Whether `/trade` opens it for two players, to swap what they put in `containers`. The last such menu to load is the one.
    pub shared: Option<bool>,
    /// The recipe book that opens beside it.
    pub recipe_book: Option<MenuBook>,
}

/// A run of slots. A recipe's input with this `slot` name goes only here.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Container {
    /// Its id on the page.
    pub name: String,
    /// How many slots it has.
    #[serde(default = "Int::<1, 81>::of::<1>")]
    pub slots: Int<1, 81>,
    /// The items and `#tags` that it takes. The default is any.
    #[schemars(extend("x-id" = "item"))]
    pub filter: Option<OneOrMore<String>>,
}

/// Which recipes a menu crafts.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Crafting {
    /// Their recipe type.
    #[serde(rename = "type")]
    #[schemars(extend("x-id" = "recipe_type"))]
    pub recipe_type: String,
    /// Makes the slots a grid with rows of this length, in which each cell gives one item and patterns are matched.
    pub width: Option<Int<1, 9>>,
}
