//! The display and the placement of a pack's recipe, which follow from what it takes and gives.

use packwright_content::{self as content, *};
use packwright_menus::is_instant;

use crate::{Cell, Display, Picture};

fn is_item(entry: &content::Entry) -> bool {
    entry.kind == TraitType::Items
}

/// None if the recipe gives nothing to show, or the menu could never make it.
pub(crate) fn derive(
    recipe: &Recipe,
    bound: Option<(&BookLayout, &Menu)>,
    fuel: Picture,
    generation: &Generation,
) -> Option<(Display, Option<Vec<Cell>>)> {
    let gifts = || recipe.outputs.iter().chain(&recipe.tick_outputs);
    let result = gifts().find(|it| is_item(it)).or(gifts().next())?;
    let (form, arranged) = match bound {
        Some((_, menu)) if menu.crafting.is_some() && !is_instant(recipe) => return None,
        Some((layout, menu)) => (layout.form, layout.arrange(recipe, menu, |it| generation.max_stack(it))?),
        None => unbound(recipe, !fuel.0.is_empty()),
    };
    let Arrangement { shape, cells } = &arranged;
    let is_placed = |number: usize| cells.iter().flatten().any(|(entry, _)| *entry == number);
    let unplaced = recipe.inputs.iter().enumerate().filter(|(number, _)| !is_placed(*number)).map(|(_, it)| it);
    let picture = |(entry, amount): (usize, u64)| Picture::of(&recipe.inputs[entry].ingredient, amount);
    let display = Display {
        form,
        shape: *shape,
        inputs: cells.iter().map(|cell| cell.map(picture).unwrap_or_default()).collect(),
        fuel,
        extras: unplaced.chain(&recipe.tick_inputs).map(|it| Picture::of(&it.ingredient, it.amount)).collect(),
        result: Picture::of(&result.ingredient, result.amount),
        station: Picture::default(),
    };
    let cell = |(slot, cell): (usize, &Option<(usize, u64)>)| {
        let (entry, amount) = cell.map(|(entry, amount)| (&recipe.inputs[entry], amount))?;
        Some(Cell { slot, ingredient: entry.ingredient.clone(), amount, is_kept: entry.is_catalyst(), test: None })
    };
    let slots = bound.and_then(|(layout, _)| layout.slots_for(*shape, cells.len()));
    let cells = slots.map(|slots| slots.into_iter().zip(cells).filter_map(cell).collect::<Vec<_>>());
    Some((display, cells.filter(|cells| !cells.is_empty())))
}

/// For a book that only shows it.
fn unbound(recipe: &Recipe, burns_fuel: bool) -> (BookForm, Arrangement) {
    if let Some(shape) = &recipe.shape {
        return (BookForm::Crafting, Arrangement::of_pattern(recipe, shape, is_item));
    }
    let items = recipe.inputs.iter().enumerate().filter(|(_, it)| is_item(it));
    let cells: Vec<_> = items.map(|(number, it)| Some((number, it.amount))).collect();
    (
        if burns_fuel && cells.len() == 1 { BookForm::Furnace } else { BookForm::Crafting },
        Arrangement { shape: None, cells },
    )
}
