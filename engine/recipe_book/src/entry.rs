//! A recipe as one menu's book has it.

use std::sync::Arc;

use packwright_content::{BookForm, Ingredient, ModValue, RecipeId, Resource, Stack};

#[derive(Clone, Debug)]
pub struct Entry {
    pub recipe: RecipeId,
    /// A place among the book's tabs.
    pub tab: Option<usize>,
    pub group: Option<Arc<str>>,
    /// At least one.
    pub displays: Vec<Display>,
    /// What a click places. None if the recipe is only shown.
    pub cells: Option<Vec<Cell>>,
}

/// What one slot must be given.
#[derive(Clone, Debug)]
pub struct Cell {
    /// A place among all of the menu's slots.
    pub slot: usize,
    pub ingredient: Ingredient,
    pub amount: u64,
    /// Whether it outlasts the recipe, as a tool does, so that more runs need no more of it.
    pub is_kept: bool,
    /// What to ask the recipe's mod about each stack.
    pub test: Option<ModValue>,
}

#[derive(Clone, Debug)]
pub struct Display {
    pub form: BookForm,
    /// The width and height of `inputs`, if it is shaped.
    pub shape: Option<[usize; 2]>,
    pub inputs: Vec<Picture>,
    pub fuel: Picture,
    /// What else it needs, and a click does not place: a bowl, a fluid, energy.
    pub extras: Vec<Picture>,
    pub result: Picture,
    pub station: Picture,
}

/// The stacks that a slot shows in turn: runs of resources, each with an amount. It has none for an empty slot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture(pub Vec<(Ingredient, u64)>);

impl Picture {
    pub fn of(ingredient: &Ingredient, amount: u64) -> Self {
        Self(vec![(ingredient.clone(), amount)])
    }

    pub fn stacks(&self) -> impl Iterator<Item = Stack> {
        self.0.iter().flat_map(|(all, amount)| all.members().iter().map(|it| Stack::new(*it, *amount)))
    }

    pub(crate) fn shows(&self, resource: Resource) -> bool {
        self.0.iter().any(|(all, _)| all.accepts(resource))
    }

    /// None for an empty slot.
    pub(crate) fn least_amount(&self) -> Option<u64> {
        self.0.iter().map(|(_, amount)| *amount).min()
    }
}
