//! Which of a menu's slots each part of a recipe goes in.

use crate::{BookForm, Entry, Menu, Recipe, Resource, Shape, Trait};

/// Its slots are places among all of the menu's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookLayout {
    pub form: BookForm,
    /// Of a row of `inputs`.
    pub width: usize,
    pub inputs: Vec<usize>,
    pub fuel: Option<usize>,
    /// None in a menu that crafts at once, whose result is not a slot.
    pub result: Option<usize>,
}

/// A recipe's inputs, cell by cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrangement {
    /// The width and height of `cells`. Without it they go in the order of the layout's inputs.
    pub shape: Option<[usize; 2]>,
    /// Each a place in the recipe's `inputs`, and an amount.
    pub cells: Vec<Option<(usize, u64)>>,
}

impl Arrangement {
    /// The entries that `belongs` picks out, without any empty border around them.
    pub fn of_pattern(recipe: &Recipe, shape: &Shape, belongs: impl Fn(&Entry) -> bool) -> Self {
        let entry_at = |cell: usize| shape.cells[cell].map(usize::from).filter(|it| belongs(&recipe.inputs[*it]));
        let filled = || (0..shape.cells.len()).filter(|cell| entry_at(*cell).is_some());
        let span = |along: &dyn Fn(usize) -> usize| {
            filled().map(along).min().unwrap_or(0)..filled().map(along).max().map_or(0, |last| last + 1)
        };
        let (columns, rows) = (span(&|cell| cell % shape.width), span(&|cell| cell / shape.width));
        let share = |entry| {
            let uses = filled().filter(|cell| entry_at(*cell) == Some(entry)).count();
            (entry, recipe.inputs[entry].amount / uses as u64)
        };
        let cells = rows.clone().flat_map(|row| columns.clone().map(move |column| row * shape.width + column));
        Self { shape: Some([columns.len(), rows.len()]), cells: cells.map(|it| entry_at(it).map(share)).collect() }
    }
}

impl Menu {
    /// The container that a slot lies in.
    pub fn container_of(&self, slot: usize) -> &Trait {
        &self.containers[self.containers.partition_point(|it| it.slots.end <= slot)]
    }
}

impl BookLayout {
    /// The slot for each of `count` cells, if they fit. A shape is centred along a side that it fills less than half of.
    pub fn slots_for(&self, shape: Option<[usize; 2]>, count: usize) -> Option<Vec<usize>> {
        let Some([width, height]) = shape else { return self.inputs.get(..count).map(Vec::from) };
        let start = |size: usize, room: usize| Some(room.checked_sub(size)? / 2 * usize::from(2 * size < room));
        let (left, top) = (start(width, self.width)?, start(height, self.inputs.len() / self.width)?);
        let slot = |cell: usize| self.inputs[(top + cell / width) * self.width + left + cell % width];
        (width * height == count).then(|| (0..count).map(slot).collect())
    }

    /// None if the entries that belong in its slots do not fit. The others, such as fluids, are left out.
    pub fn arrange(&self, recipe: &Recipe, menu: &Menu, max_stack: impl Fn(Resource) -> u64) -> Option<Arrangement> {
        let takes = |slot: usize, entry: &Entry| {
            let (store, members) = (menu.container_of(slot), entry.ingredient.members());
            let passes =
                |filter: &crate::Ingredient| members.is_empty() || members.iter().any(|it| filter.accepts(*it));
            store.serves(entry) && store.filter.as_ref().is_none_or(passes)
        };
        let belongs = |entry: &Entry| self.inputs.iter().any(|slot| takes(*slot, entry));
        if let (BookForm::Crafting, Some(shape)) = (self.form, &recipe.shape) {
            let arranged = Arrangement::of_pattern(recipe, shape, belongs);
            return self.slots_for(arranged.shape, arranged.cells.len()).map(|_| arranged);
        }
        let gives_one_a_cell = menu.crafting.is_some_and(|it| it.width.is_some());
        let fill = |pick: fn(u64, u64) -> u64| {
            let mut cells = vec![None; self.inputs.len()];
            for (number, entry) in recipe.inputs.iter().enumerate().filter(|(_, entry)| belongs(entry)) {
                let stack = || entry.ingredient.members().iter().map(|it| max_stack(*it)).reduce(pick);
                let most = if gives_one_a_cell || entry.amount == 1 { 1 } else { stack().unwrap_or(u64::MAX) };
                let mut left = entry.amount;
                while left > 0 {
                    let cell = (0..cells.len()).find(|it| cells[*it].is_none() && takes(self.inputs[*it], entry))?;
                    let amount = left.min(most).min(menu.container_of(self.inputs[cell]).capacity);
                    (cells[cell], left) = (Some((number, amount)), left - amount);
                }
            }
            if self.form == BookForm::Crafting {
                cells.truncate(cells.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
            }
            Some(Arrangement { shape: None, cells })
        };
        // Cells that suit the alternative that stacks worst are best, where there are enough of them.
        fill(u64::min).or_else(|| fill(u64::max))
    }
}
