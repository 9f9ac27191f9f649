//! Crafting by hand: which recipes some slots match, and what making one does to them.

use packwright_content::{self as content, *};
use packwright_inventory::{Move, Plan, match_inputs};

use crate::Inventory;

/// A recipe that can be made at once.
#[derive(Clone, Debug)]
pub struct Craft<'a> {
    pub recipe: &'a Recipe,
    /// Its first output.
    pub result: Stack,
    plan: Plan,
}

/// In the order that machines would try them.
pub fn crafts<'a>(menu: &content::Menu, slots: &[Stack], generation: &'a Generation) -> Vec<Craft<'a>> {
    let Some(Crafting { recipe_type, width }) = menu.crafting else { return Vec::new() };
    let (index, mut ranks) = (&generation.recipe_types[recipe_type].recipes, Vec::new());
    let mut present: Vec<u32> = slots.iter().filter(|it| !it.is_empty()).map(|it| it.resource.number).collect();
    present.sort_unstable();
    present.dedup();
    index.find(&present, |found| ranks.extend_from_slice(found));
    ranks.sort_unstable();
    ranks.dedup();
    let craft = |recipe: &'a Recipe| {
        let plan = match (width, &recipe.shape) {
            (Some(width), Some(shape)) => match_pattern(recipe, shape, slots, width),
            (Some(_), None) => match_cells(recipe, menu, slots),
            (None, _) => match_amounts(recipe, menu, slots),
        }?;
        Some(Craft { recipe, result: output(&recipe.outputs[0], &plan, generation), plan })
    };
    ranks
        .into_iter()
        .map(|rank| &*index.ranked()[rank as usize])
        .filter(|it| is_instant(it))
        .filter_map(craft)
        .collect()
}

/// Whether it needs nothing that only a machine has: time, tanks, surroundings or luck.
pub fn is_instant(recipe: &Recipe) -> bool {
    let is_sure = |entry: &Entry| entry.kind == TraitType::Items && entry.chance == 1.0;
    !(recipe.inputs.is_empty() || recipe.outputs.is_empty() || recipe.works_every_tick())
        && recipe.mod_entries.is_empty()
        && recipe.conditions.0.is_empty()
        && recipe.inputs.iter().all(|entry| is_sure(entry) || entry.is_catalyst())
        && recipe.outputs.iter().all(is_sure)
}

/// The column and row of each filled cell, counted from the corner of the box around them all.
fn trimmed(filled: &[usize], width: usize, is_mirrored: bool) -> Vec<((usize, usize), usize)> {
    let column = |cell: &usize| if is_mirrored { width - 1 - cell % width } else { cell % width };
    let (left, top) = (filled.iter().map(column).min().unwrap_or(0), filled.first().map_or(0, |cell| cell / width));
    let mut cells: Vec<_> = filled.iter().map(|cell| ((column(cell) - left, cell / width - top), *cell)).collect();
    cells.sort_unstable();
    cells
}

/// Anywhere in the grid, as written or mirrored from left to right.
fn match_pattern(recipe: &Recipe, shape: &Shape, slots: &[Stack], width: usize) -> Option<Plan> {
    let filled: Vec<usize> = (0..slots.len()).filter(|slot| !slots[*slot].is_empty()).collect();
    let wanted: Vec<usize> = (0..shape.cells.len()).filter(|cell| shape.cells[*cell].is_some()).collect();
    (filled.len() == wanted.len()).then_some(())?;
    let grid = trimmed(&filled, width, false);
    [false, true].into_iter().find_map(|is_mirrored| {
        let take = |(&(position, slot), (wanted_at, cell)): (&(_, usize), (_, usize))| {
            let (number, held) = (shape.cells[cell]?, slots[slot]);
            let uses = shape.cells.iter().filter(|other| **other == Some(number)).count() as u64;
            let entry = &recipe.inputs[usize::from(number)];
            let taken =
                Move { amount: entry.amount / uses, resource: held.resource, slot: slot as u16, entry: number.into() };
            (position == wanted_at && entry.ingredient.accepts(held.resource) && held.amount >= taken.amount)
                .then_some(taken)
        };
        let moves = grid.iter().zip(trimmed(&wanted, shape.width, is_mirrored)).map(take).collect::<Option<_>>()?;
        Some(Plan { moves, ..Plan::default() })
    })
}

/// One item from each filled cell, in any order.
fn match_cells(recipe: &Recipe, menu: &content::Menu, slots: &[Stack]) -> Option<Plan> {
    let (ones, mut plan): (Vec<_>, _) =
        (slots.iter().map(|it| it.with_amount(it.amount.min(1))).collect(), Plan::default());
    let is_whole = match_inputs(&recipe.inputs, &menu.containers, &ones, &mut plan);
    (is_whole && plan.moves.len() == ones.iter().filter(|it| !it.is_empty()).count()).then_some(plan)
}

/// As a machine would, but that the slots may hold nothing else.
fn match_amounts(recipe: &Recipe, menu: &content::Menu, slots: &[Stack]) -> Option<Plan> {
    let is_tidy = menu.containers.iter().all(|store| {
        let is_used = |it: &Stack| recipe.inputs.iter().any(|entry| store.price(entry, it.resource).is_some());
        slots[store.slots.clone()].iter().all(|it| it.is_empty() || is_used(it))
    });
    let mut plan = Plan::default();
    (is_tidy && match_inputs(&recipe.inputs, &menu.containers, slots, &mut plan)).then_some(plan)
}

fn output(entry: &Entry, plan: &Plan, generation: &Generation) -> Stack {
    let plain = entry.ingredient.members()[0];
    let model = entry.components_from.and_then(|input| plan.moves.iter().find(|it| it.entry == input));
    Stack::new(model.map_or(plain, |model| generation.dressed_like(plain, model.resource)), entry.amount)
}

impl Craft<'_> {
    /// The place of `choice` among `crafts`, or else of the first.
    pub fn chosen(crafts: &[Self], choice: &Option<Id>) -> usize {
        crafts.iter().position(|craft| choice.as_ref() == Some(&craft.recipe.id)).unwrap_or(0)
    }

    /// Takes the inputs. A remainder stays in the slot that it empties; the player gets the others, and every output
    /// but the [`result`](Self::result).
    pub(crate) fn make(&self, slots: &mut [Stack], inventory: &mut Inventory, generation: &Generation) {
        for taken in &self.plan.moves {
            let (entry, slot) = (&self.recipe.inputs[usize::from(taken.entry)], &mut slots[usize::from(taken.slot)]);
            if entry.is_catalyst() {
                *slot = if entry.damage > 0 { generation.worn_down(*slot, entry.damage) } else { *slot };
                continue;
            }
            *slot = slot.less(taken.amount);
            match generation.remainder(taken.resource).map(|it| Stack::new(it, taken.amount)) {
                Some(left) if slot.is_empty() && left.amount <= generation.max_stack(left.resource) => *slot = left,
                left => inventory.take_in(left.unwrap_or_default(), generation),
            }
        }
        self.recipe.outputs[1..]
            .iter()
            .for_each(|it| inventory.take_in(output(it, &self.plan, generation), generation));
    }
}
