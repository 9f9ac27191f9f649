use std::collections::BTreeMap;

use fastrand::Rng;
use packwright_content::{BookForm, BookLayout, Generation, Resource, Stack};
use packwright_menus::Inventory;
use packwright_recipe_book::{Catalogue, Cell, Unplaced, Worktop};

use crate::{load, names, stack};

const ITEMS: &str = "item = { a = {}, b = {}, c = {}, few.max_stack = 4, lone.max_stack = 1, tool.durability = 9, junk.max_stack = 2 }\n";

fn census<'a>(stacks: impl IntoIterator<Item = &'a Stack>) -> BTreeMap<Resource, u64> {
    let mut totals = BTreeMap::new();
    stacks.into_iter().filter(|it| !it.is_empty()).for_each(|it| *totals.entry(it.resource).or_default() += it.amount);
    totals
}

fn needed(cell: &Cell, runs: u64) -> u64 {
    cell.amount * if cell.is_kept { 1 } else { runs }
}

/// Tries every kind of stack in every cell.
fn can_fill(cells: &[Cell], runs: u64, stock: &BTreeMap<Resource, u64>, generation: &Generation) -> bool {
    let [cell, rest @ ..] = cells else { return true };
    let amount = needed(cell, runs);
    stock.iter().any(|(&kind, &have)| {
        let is_wanted = cell.ingredient.members().iter().any(|it| it.number == kind.number);
        is_wanted && amount <= have.min(generation.max_stack(kind)) && {
            let mut stock = stock.clone();
            stock.insert(kind, have - amount);
            can_fill(rest, runs, &stock, generation)
        }
    })
}

#[test]
fn placing_conserves_items_touches_only_inputs_and_succeeds_whenever_an_assignment_exists() {
    let generation = load(ITEMS);
    let pot = generation.menus.find("demo:pot").unwrap();
    let (menu, layout) = (&generation.menus[pot], generation.recipe_books.menus[&pot].layout.as_ref().unwrap());
    let mut kinds = Vec::from(["a", "b", "c", "few", "lone", "tool"].map(|it| stack(&generation, it, 1).resource));
    kinds.push(Resource { wear: 3, ..kinds[5] });
    let mut outcomes = BTreeMap::<&str, u32>::new();
    for seed in 0..6000 {
        let mut random = Rng::with_seed(seed);
        let mut cells = Vec::new();
        for slot in (0..6).filter(|slot| seed >> slot & 1 == 1 || *slot == seed % 6) {
            let ingredient = (0..random.usize(1..4)).map(|_| kinds[random.usize(..6)]).collect();
            let amount = *random.choice(&[1, 1, 1, 2, 3]).unwrap();
            cells.push(Cell { slot: slot as usize, ingredient, amount, is_kept: random.u8(..10) == 0, test: None });
        }
        let (is_crowded, is_maximum) = (random.u8(..5) == 0, random.bool());
        let mut any = |chance: f64| {
            let kind = *random.choice(&kinds).unwrap();
            Stack::new(kind, random.u64(1..=generation.max_stack(kind).min(5)) * u64::from(random.f64() < chance))
        };
        let mut inventory = Inventory { cursor: any(0.5), ..Inventory::default() };
        inventory.slots[..14].iter_mut().for_each(|it| *it = any(if is_crowded { 1.0 } else { 0.7 }));
        inventory.slots[14..].fill(stack(&generation, "junk", 2 * u64::from(is_crowded)));
        let mut slots: Vec<Stack> = (0..10).map(|slot| any([0.2, 0.8][usize::from(slot >= 6)])).collect();

        // The second click finds the recipe laid out, if the first succeeded.
        for _ in 0..2 {
            let (before, stock) =
                ((inventory.clone(), slots.clone()), census(inventory.slots.iter().chain(&slots[..6])));
            let is_right = |slots: &[Stack], it: &Cell| it.ingredient.accepts(slots[it.slot].resource);
            let is_tidy =
                |slots: &[Stack]| (0..6).all(|slot| slots[slot].is_empty() || cells.iter().any(|it| it.slot == slot));
            let holds = |runs: &u64| {
                is_tidy(&slots)
                    && cells.iter().all(|it| is_right(&slots, it) && slots[it.slot].amount >= needed(it, *runs))
            };
            let most_runs = if cells.iter().all(|it| it.is_kept) { 1 } else { 64 };
            let present = (1..=most_runs).take_while(holds).last().unwrap_or(0);
            let possible =
                (1..=most_runs).take_while(|runs| can_fill(&cells, *runs, &stock, &generation)).last().unwrap_or(0);

            let worktop = Worktop { generation: &generation, menu, layout, inventory: &inventory, slots: &slots };
            let outcome = match worktop.plan(&cells, is_maximum, |_, _| true) {
                Ok(placed) => {
                    placed.commit(&mut inventory, &mut slots);
                    let runs = if is_maximum { possible } else { possible.min(present + 1) };
                    assert!(runs > 0 && is_tidy(&slots), "seed {seed}");
                    for cell in &cells {
                        let (found, due) = (slots[cell.slot].amount, needed(cell, runs));
                        assert!(
                            is_right(&slots, cell) && (found == due || runs == present && found > due),
                            "seed {seed}"
                        );
                    }
                    if runs > present { "placed" } else { "full" }
                }
                Err(Unplaced::NoRoom)
                    if is_crowded && possible > 0 && before.1[..6].iter().any(|it| !it.is_empty()) =>
                {
                    "no room"
                }
                Err(Unplaced::MissingIngredients) if possible == 0 => "missing",
                Err(why) => panic!("seed {seed}: {why}"),
            };
            *outcomes.entry(outcome).or_default() += 1;
            assert_eq!(census(inventory.slots.iter().chain(&slots[..6])), stock, "seed {seed}");
            assert_eq!(
                (&slots[6..], inventory.cursor, &inventory.spilt),
                (&before.1[6..], before.0.cursor, &vec![]),
                "seed {seed}"
            );
            assert!(
                inventory.slots.iter().chain(&slots).all(|it| it.amount <= generation.max_stack(it.resource)),
                "seed {seed}"
            );
        }
    }
    assert!(outcomes.len() == 4 && outcomes.values().all(|count| *count > 50), "{outcomes:?}");
}

#[test]
fn a_shape_is_centred_only_along_a_side_that_it_fills_less_than_half_of() {
    let grid = BookLayout { form: BookForm::Crafting, width: 3, inputs: (10..19).collect(), fuel: None, result: None };
    assert_eq!(grid.slots_for(Some([1, 1]), 1), Some(vec![14]));
    assert_eq!(grid.slots_for(Some([2, 2]), 4), Some(vec![10, 11, 13, 14]));
    assert_eq!(grid.slots_for(Some([1, 2]), 2), Some(vec![11, 14]));
    assert_eq!(grid.slots_for(Some([3, 1]), 3), Some(vec![13, 14, 15]));
    assert_eq!(grid.slots_for(None, 4), Some(vec![10, 11, 12, 13]));
    assert_eq!((grid.slots_for(Some([4, 1]), 4), grid.slots_for(None, 10)), (None, None));
}

#[test]
fn only_the_items_that_belong_in_the_grid_are_placed_each_with_its_amount() {
    let generation = load(&format!(
        r#"{ITEMS}fluid.water = {{}}
        recipe.stew = {{ type = "cooking", outputs = ["c"], tick_inputs = [{{ energy = 5 }}], inputs = [
            {{ item = "b", slot = "bowl" }}, {{ item = "a", amount = 3 }}, {{ fluid = "water", amount = 50 }}, {{ item = "few", amount = 6 }},
        ] }}"#
    ));
    let (pot, stew) = (generation.menus.find("demo:pot").unwrap(), generation.recipes.find("demo:stew").unwrap());
    let entry = Catalogue::new(generation.clone()).entry(pot, stew).unwrap();
    let cell = |it: &Cell| (it.slot, names(&generation, &[Stack::new(it.ingredient.members()[0], it.amount)]));
    assert_eq!(
        Vec::from_iter(entry.cells.unwrap().iter().map(cell)),
        [(0, "a 3".into()), (1, "few 4".into()), (2, "few 2".into())]
    );
    let extras: Vec<_> = entry.displays[0].extras.iter().flat_map(|it| it.stacks()).collect();
    assert_eq!(names(&generation, &extras), "b|~water 50|energy 5");
}
