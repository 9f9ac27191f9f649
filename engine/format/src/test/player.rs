//! A test's players, and what only they do.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Coordinate, Int, OrString};

pub type SlotNumber = Int<0, 4095>;
pub type HotbarSlot = Int<0, 8>;

/// A real client, which joins before tick 0 as an operator.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Player {
    /// What acts and expectations call them.
    pub name: String,
    /// The cell of their feet. In survival they fall from there, to a block or to the floor at y = 0.
    pub at: [Coordinate; 3],
    /// The default is survival.
    #[serde(default)]
    pub mode: Mode,
    /// What they start with, from the left of the hotbar.
    #[serde(default)]
    pub items: Vec<OrString<Carried>>,
    /// The default is 20.
    pub health: Option<Int<1, 20>>,
    /// The default is 20.
    pub food: Option<Int<0, 20>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Survival,
    Creative,
}

/// Some of an item. A string is one of it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Carried {
    /// An item.
    pub item: String,
    /// How many. The default is 1.
    pub amount: Option<Int<1, 1_000_000>>,
}

impl From<String> for Carried {
    fn from(item: String) -> Self {
        Self { item, amount: None }
    }
}

/// A click on a slot of the open menu, or beside its window.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SlotClick {
    /// The container. Without one, the click is beside the window, and drops the cursor's stack or, as "part", one of it.
    #[serde(rename = "in")]
    pub container: Option<String>,
    /// The slot's number in it. The default is 0.
    pub slot: Option<SlotNumber>,
    /// "whole" (a click, the default), "part" (a right click), "send" (a shift-click), "gather" (a double click),
    /// "drop_one" or "drop_all" (the drop key).
    pub how: Option<ClickKind>,
    /// In place of `how`, a number key: swaps with this slot of the hotbar.
    pub hotbar: Option<HotbarSlot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ClickKind {
    #[default]
    Whole,
    Part,
    Send,
    Gather,
    DropOne,
    DropAll,
}

/// A drag over some slots.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spread {
    /// The container.
    #[serde(rename = "in")]
    pub container: String,
    /// The slots' numbers in it.
    pub slots: Vec<SlotNumber>,
    /// Leaves one in each, where the default shares the cursor's stack out evenly.
    #[serde(default)]
    pub one_each: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Portion {
    One,
    All,
}

/// Text for an input.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Typing {
    /// The input's id. It is clicked, and what it holds is replaced. Without one, the text goes where the keyboard is.
    pub into: Option<String>,
    /// What to type.
    pub text: String,
}

/// A turn of the mouse's wheel.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scrolling {
    /// The id of the element that the pointer is on.
    pub over: String,
    /// How many notches down, or up if it is negative.
    pub by: Int<-1_000_000, 1_000_000>,
}
