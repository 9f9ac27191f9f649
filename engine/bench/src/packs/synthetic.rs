//! Seeded recipes, for when there is no corpus.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{ITEM_TAGS, RECIPES};

/// As many as import keeps of vanilla's.
const RECIPE_COUNT: usize = 1503;
const ITEM_COUNT: usize = 1000;
const TAG_COUNT: usize = 40;

pub(super) fn files(seed: u64) -> BTreeMap<String, Vec<u8>> {
    let rng = &mut Rng::with_seed(seed);
    let tag = |nth| format!("[tag.item.tag_{nth}]\nvalues = {:?}\n", [(); 8].map(|()| item(rng)));
    let tags: String = (0..TAG_COUNT).map(tag).collect();
    let items: String = (0..ITEM_COUNT).map(|nth| format!("[item.item_{nth}]\n")).collect();
    let recipes = (0..RECIPE_COUNT).map(|nth| {
        let (inputs, output, amount) = (type_and_inputs(rng), item(rng), rng.u32(1..=8));
        let text = format!("[recipe.recipe_{nth}]\n{inputs}\noutputs = [{{ item = {output:?}, amount = {amount} }}]\n");
        (format!("{RECIPES}recipe_{nth}.toml"), text.into())
    });
    recipes.chain([(ITEM_TAGS.into(), tags.into()), ("content/items.toml".into(), items.into())]).collect()
}

fn type_and_inputs(rng: &mut Rng) -> String {
    let [a, b] = [(); 2].map(|()| ingredient(rng));
    match rng.u32(0..10) {
        0..5 => {
            format!("type = \"core:crafting\"\npattern = [\"AAA\", \" B \", \" B \"]\nkey = {{ A = {a:?}, B = {b:?} }}")
        }
        5..7 => format!("type = \"core:crafting\"\ninputs = [{a:?}, {b:?}]"),
        7..9 => format!("type = \"core:stonecutting\"\ninputs = [{a:?}]"),
        _ => format!("type = \"core:smelting\"\ninputs = [{a:?}]"),
    }
}

fn ingredient(rng: &mut Rng) -> String {
    if rng.u32(0..10) == 0 { format!("#tag_{}", rng.usize(0..TAG_COUNT)) } else { item(rng) }
}

fn item(rng: &mut Rng) -> String {
    format!("item_{}", rng.usize(0..ITEM_COUNT))
}
