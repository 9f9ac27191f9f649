use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Int;

/// A recipe book: for each player, whether it is open and whether it filters. Adding or removing one needs a restart.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecipeBook {}

/// A tab of a recipe book.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecipeBookCategory {
    /// A pack's or a mod's book, or one of "crafting", "furnace", "blast_furnace" and "smoker".
    #[schemars(extend("x-id" = "recipe_book"))]
    pub book: String,
    /// The type of its recipes.
    #[schemars(extend("x-id" = "recipe_type"))]
    pub recipe_type: String,
    /// The item on its tab.
    #[schemars(extend("x-id" = "item"))]
    pub icon: String,
    /// Whether it takes the recipes of its type that name no category. Otherwise the book's first of that type does.
    pub default: Option<bool>,
    /// The one menu that shows it. The default is every menu with its book.
    #[schemars(extend("x-id" = "menu"))]
    pub target_menu: Option<String>,
    /// A name for what its book's search covers. A book has one, and no two books share it.
    pub search_group: Option<String>,
}

/// A menu's recipe book.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MenuBook {
    /// A pack's or a mod's book, which no other menu has, or one of "crafting", "furnace", "blast_furnace" and "smoker".
    #[schemars(extend("x-id" = "recipe_book"))]
    pub book: String,
    /// The type of the recipes that it places. The default is the one that the menu crafts, or its machine runs.
    #[schemars(extend("x-id" = "recipe_type"))]
    pub recipe_type: Option<String>,
    /// Where a click puts a recipe's ingredients. Without it, the book only shows recipes.
    pub layout: Option<BookLayout>,
}

/// A slot, counted from 0 through the menu's item containers in order.
pub type MenuSlot = Int<0, 255>;

/// Which slots play which part.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BookLayout {
    /// Which parts there are.
    #[serde(rename = "type")]
    pub form: BookForm,
    /// For "crafting": the grid's columns.
    pub width: Option<Int<1, 16>>,
    /// For "crafting": the grid's rows.
    pub height: Option<Int<1, 16>>,
    /// For "crafting": the grid's slots, row by row. The default is the menu's first.
    pub slots: Option<Vec<MenuSlot>>,
    /// For "furnace" and "stonecutter".
    pub input: Option<MenuSlot>,
    /// For "furnace". Nothing is ever placed in it.
    pub fuel: Option<MenuSlot>,
    /// For "smithing".
    pub template: Option<MenuSlot>,
    /// For "smithing".
    pub base: Option<MenuSlot>,
    /// For "smithing".
    pub addition: Option<MenuSlot>,
    /// Where the result appears. A menu that crafts at once may leave it out: its result follows its last slot.
    pub result: Option<Int<0, 256>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BookForm {
    Crafting,
    Furnace,
    Stonecutter,
    Smithing,
}

/// A mod's listener to recipe-book settings.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModBookListener {
    /// Whether it runs on each client, and not on the server.
    pub on_client: bool,
}

/// A mod's displays for recipes.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModDisplays {
    /// One of its own pack's recipe types.
    pub recipe_type: String,
}
