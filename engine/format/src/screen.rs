use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Int, Level};

/// A length or a position in GUI pixels.
pub type Pixels = Int<-1024, 1024>;

/// The contract between a menu and a page: the elements that the page must have, and what they show.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Screen {
    /// An HTML file in this pack's `pages/`, or a dependency's as `/PACK/FILE`. Without one, each menu that uses
    /// the screen gets one made from `width`, `height` and `slots`, or else from its machine's traits.
    pub page: Option<String>,
    /// Element ids that the page must have, besides those in `bind` and `actions`.
    #[serde(default)]
    pub requires: Vec<String>,
    /// What the page's elements show.
    #[serde(default)]
    pub bind: Vec<Bind>,
    /// What clicking the page's elements does.
    #[serde(default)]
    pub actions: Vec<Action>,
    /// Whether the world behind it is darkened. The default is true.
    pub dim: Option<bool>,
    /// Where a recipe book's button goes, from the panel's top left corner. It is 20 by 18. The default is beside the panel.
    pub recipe_book_toggle: Option<[Pixels; 2]>,
    /// In place of a `page`: the panel's width in GUI pixels.
    pub width: Option<Int<18, 1024>>,
    /// With `width`: the panel's height.
    pub height: Option<Int<18, 1024>>,
    /// With `width`: for each of the menu's slots in turn, and then for a crafting menu's result, the `[x, y]` of its
    /// item's top left corner. `[]` leaves a slot out.
    pub slots: Option<Vec<Vec<Pixels>>>,
    /// With `width`: the same for the first of the player's slots. Without it they are not shown.
    pub inventory: Option<[Pixels; 2]>,
}

/// What a click on one element does: one of `do`, `set`, `call`, `deal` and `open`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Action {
    /// The element's id.
    pub id: String,
    /// In a `shared` menu: agrees to the swap, or takes that back.
    pub confirm: Option<bool>,
    /// What to do to the machine.
    #[serde(rename = "do")]
    pub deed: Option<Deed>,
    /// One of the machine's `values` to change. With none of `to`, `add` and `from` it toggles a boolean, or locks and
    /// unlocks the recipe that is running.
    pub set: Option<String>,
    /// Its new number.
    pub to: Option<Level>,
    /// What to add to it, within its bounds.
    pub add: Option<Level>,
    /// For `set` and `call`: the id of the `<input>` whose text is sent. Enter in that input does the action too.
    pub from: Option<String>,
    /// A mod's screen action.
    pub call: Option<String>,
    /// For `call`: the list whose rows have this element. The mod is told which row was clicked.
    /// For `set`, of a `recipe` value: `machine.choices`. It is set to the recipe of that row.
    pub row_of: Option<String>,
    /// One of the game's own screens, to show over this one.
    pub open: Option<Aid>,
    /// One of the menu's `deals`. It takes a typed sum `from` an input, and a coin from its `row_of`.
    pub deal: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Start,
    Interrupt,
    Suspend,
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aid {
    Picker,
    Recipes,
    Structure,
}

/// Shows values of the menu, such as `machine.status`, on one element. `!` before a boolean gives its opposite.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bind {
    /// The element's id.
    pub id: String,
    /// A value to show as its text.
    pub text: Option<String>,
    /// A value to show while the pointer is over it.
    pub tooltip: Option<String>,
    /// For an `<input>`: what it holds, except while the player has typed something else.
    pub value: Option<String>,
    /// A stack to draw in its middle.
    pub item: Option<String>,
    /// A boolean. While it is true the element is not displayed, and the server refuses its action.
    pub hidden: Option<String>,
    /// A boolean. While it is true the element has the attribute `disabled`, and the server refuses its action.
    pub disabled: Option<String>,
    /// For a `<template>`: a list, for each of whose rows it is repeated. What is in it binds to `LIST[].FIELD`.
    pub each: Option<String>,
    /// Numbers and colours to set as CSS custom properties, by name: `{ "--progress" = "machine.progress_fraction" }`.
    #[serde(default)]
    pub property: BTreeMap<String, String>,
    /// Classes that it has while a value is true, by name: `{ lit = "machine.burning" }`.
    #[serde(default)]
    pub class: BTreeMap<String, String>,
    /// Values to set as `data-…` attributes, for selectors to match.
    #[serde(default)]
    pub attribute: BTreeMap<String, String>,
}
