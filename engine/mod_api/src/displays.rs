//! How a mod's recipes look in a recipe book, and what placing one takes. Ids are full ids.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Recipe, Stack, Value, value::one_level_down};

/// A recipe of the type that the mod registered for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedRecipe {
    pub recipe: Recipe,
    /// Its free-form `data`.
    pub data: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DisplayEntry {
    pub recipe: String,
    /// These two default to the recipe's own.
    pub category: Option<String>,
    pub group: Option<String>,
    /// Its alternatives: at least one.
    pub displays: Vec<Display>,
    /// It is required where a menu has a `layout` for the recipe's type.
    pub placement: Option<Placement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Display {
    pub layout: DisplayLayout,
    pub result: SlotDisplay,
    /// Where it is made.
    pub station: SlotDisplay,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DisplayLayout {
    Shaped { width: u8, height: u8, ingredients: Vec<SlotDisplay> },
    Shapeless { ingredients: Vec<SlotDisplay> },
    Furnace { ingredient: SlotDisplay, fuel: SlotDisplay },
    Stonecutter { input: SlotDisplay },
    Smithing { template: SlotDisplay, base: SlotDisplay, addition: SlotDisplay },
}

/// The stacks that one slot shows in turn. It is only a picture: [`Placement`] says what a recipe takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum SlotDisplay {
    Empty,
    /// All that fuels the recipe's type.
    AnyFuel,
    Item(String),
    /// Its resource may have components, as in `core:stew{"effect":"haste"}`.
    Stack(Stack),
    /// Without its `#`.
    Tag(String),
    /// Each item in every form that has `potion_contents`, or else as it is.
    WithAnyPotion(Box<SlotDisplay>),
    /// Only the forms that have the component of this name.
    OnlyWithComponent(Box<SlotDisplay>, String),
    /// The target in every form that has `dyed_color`, or else as it is.
    Dyed {
        dye: Box<SlotDisplay>,
        target: Box<SlotDisplay>,
    },
    /// The base in every form that has `trim`, or else as it is.
    Trimmed {
        base: Box<SlotDisplay>,
        material: Box<SlotDisplay>,
    },
    /// It shows the input.
    WithRemainder {
        input: Box<SlotDisplay>,
        remainder: Box<SlotDisplay>,
    },
    Composite(Vec<SlotDisplay>),
}

impl Serialize for SlotDisplay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        one_level_down(ser::Error::custom, || Self::serialize(self, serializer))
    }
}

impl<'de> Deserialize<'de> for SlotDisplay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_level_down(de::Error::custom, || Self::deserialize(deserializer))
    }
}

/// What goes in each of a menu's input slots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// None is a slot that stays empty.
    pub cells: Vec<Option<Cell>>,
    /// The width and height of the cells, which go row by row. Without it they go in the order of the menu's inputs.
    pub shape: Option<[u8; 2]>,
}

impl Placement {
    /// For a recipe that is only shown.
    pub const NOT_PLACEABLE: Self = Self { cells: Vec::new(), shape: None };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// Items in any of their forms, items with exact components, and `#tags`.
    pub items: Vec<String>,
    pub amount: u64,
    /// If there is one, a stack must also pass [`Mod::accepts`](crate::Mod::accepts) with it.
    pub test: Option<Value>,
}

/// One kind of stack that a player has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub item: String,
    /// The text of a JSON object, or empty.
    pub components: String,
    pub wear: u32,
}
