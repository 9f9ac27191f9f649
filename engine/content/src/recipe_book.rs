use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::*;

#[derive(Debug)]
pub struct RecipeBooks {
    /// Those that packs and mods add. They cannot change while a game runs.
    pub keys: BTreeSet<BookKey>,
    pub categories: Table<CategoryId, BookCategory>,
    pub menus: BTreeMap<MenuId, MenuBook>,
    /// By recipe.
    pub filings: Vec<Filing>,
    /// The recipes that are not known from the start, in order, each with the items that reveal it.
    pub unlocks: Vec<(RecipeId, Ingredient)>,
    pub suppliers: BTreeMap<RecipeTypeId, Supplier>,
    /// For suppliers' displays to name. It is empty if there are none.
    pub item_tags: BTreeMap<Id, Ingredient>,
}

#[derive(Clone, Debug)]
pub struct BookCategory {
    pub book: Book,
    pub recipe_type: RecipeTypeId,
    pub icon: ItemId,
    pub is_default: bool,
    pub target_menu: Option<MenuId>,
}

/// Where a recipe goes in books.
#[derive(Clone, Debug)]
pub struct Filing {
    pub recipe_type: RecipeTypeId,
    pub category: Option<CategoryId>,
    pub group: Option<Arc<str>>,
}

/// The book of one menu.
#[derive(Debug)]
pub struct MenuBook {
    pub book: Book,
    pub recipe_type: Option<RecipeTypeId>,
    /// None if it only shows recipes.
    pub layout: Option<BookLayout>,
    pub tabs: Vec<CategoryId>,
    /// For each type that has a tab, the place in `tabs` of the one for recipes that name no category.
    pub default_tabs: BTreeMap<RecipeTypeId, usize>,
}

/// A mod that says how the recipes of a type look.
#[derive(Debug)]
pub struct Supplier {
    /// A place in [`Generation::mods`].
    pub owner: usize,
    pub key: String,
    /// Each with its `data`.
    pub recipes: Vec<(RecipeId, ModValue)>,
}

impl MenuBook {
    /// None if the book does not list such a recipe. Otherwise its place in `tabs`, if it is under one.
    pub fn tab_of(&self, filing: &Filing) -> Option<Option<usize>> {
        match (filing.category, self.default_tabs.get(&filing.recipe_type)) {
            (_, None) => (self.recipe_type == Some(filing.recipe_type)).then_some(None),
            (None, Some(tab)) => Some(Some(*tab)),
            (Some(category), Some(_)) => self.tabs.iter().position(|it| *it == category).map(Some),
        }
    }

    /// None if it does not place recipes of that type.
    pub fn layout_for(&self, recipe_type: RecipeTypeId) -> Option<&BookLayout> {
        self.layout.as_ref().filter(|_| self.recipe_type == Some(recipe_type))
    }

    /// A built-in book serves menus of several sizes, and leaves out of each what is too large for it.
    pub fn must_fit_all(&self) -> bool {
        matches!(self.book, Book::Custom(_))
    }
}

impl RecipeBooks {
    pub fn has(&self, book: &Book) -> bool {
        match book {
            Book::BuiltIn(_) => true,
            Book::Custom(key) => self.keys.contains(key),
        }
    }

    /// Whether a player must have had an item before books show it.
    pub fn is_locked(&self, recipe: RecipeId) -> bool {
        self.unlocks.binary_search_by_key(&recipe, |(recipe, _)| *recipe).is_ok()
    }

    /// Why these cannot take the place of `running` in a reload, if they cannot.
    pub fn check_succeeds(&self, running: &Self) -> Result<(), String> {
        let added = self.keys.difference(&running.keys).map(|key| ("adds", key));
        match added.chain(running.keys.difference(&self.keys).map(|key| ("removes", key))).next() {
            Some((verb, key)) => Err(format!(
                "this edit {verb} the recipe book \"{}\", and books are fixed while the game runs: restart it to load the edit",
                key.as_str()
            )),
            None => Ok(()),
        }
    }
}
