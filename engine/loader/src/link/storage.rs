//! Keeps what an item holds from being destroyed with it.

use std::sync::Arc;

use packwright_content::{Block, Creature, Identity, Ingredient, Item, Key, Recipe, RecipeTypeId, Resource};
use packwright_format as format;

use super::{At, Linker, Scope, resource::Resources};
use crate::definition::Kind;

/// An item with storage, or one that tunes, has a mark where others have their wear, and must stay an item.
pub(super) fn check_item(at: &At<'_>, written: &format::Item, places_block: bool) -> Option<()> {
    let key = match (written.storage, written.tunes) {
        (None, false) => return Some(()),
        (Some(_), true) => return at.key("tunes").invalid("an item cannot both have `storage` and be tuned"),
        (Some(_), false) => "storage",
        (None, true) => "tunes",
    };
    let is_used_up = written.durability.is_some() || written.food.is_some() || written.teaches.is_some();
    let message = format!("an item with `{key}` cannot have `durability`, `food` or `teaches`, or place a block");
    at.key(key).require(!is_used_up && !places_block, &message)
}

/// Reports whatever would use up an item that has storage.
pub(super) fn check_uses(
    linker: &Linker<'_>,
    items: &[Option<Item>],
    resources: &Resources<'_>,
    recipes: &[Option<(RecipeTypeId, Arc<Recipe>)>],
    blocks: &[Option<Block>],
    creatures: &[Option<Creature>],
) {
    let has_storage = |item: &Option<Item>| item.as_ref().is_some_and(|it| it.storage > 0);
    if !items.iter().any(has_storage) {
        return;
    }
    let holder = |resource: &Resource| match resources.all[resource.number as usize].identity {
        Identity::Item { item, .. } if has_storage(&items[item.index()]) => Some(item),
        _ => None,
    };
    let check = |kind: Kind, number: usize, user: &str, used_up: &mut dyn Iterator<Item = &Ingredient>| {
        if let Some(item) = used_up.flat_map(Ingredient::members).find_map(holder) {
            let id = &linker.names(Kind::Item).ids()[item.index()];
            let message = format!("{user} would use up \"{id}\", and all that is in its storage");
            Scope::numbered(linker, kind, number).root().invalid::<()>(message);
        }
    };
    for (number, (_, recipe)) in sound(recipes) {
        let inputs = recipe.inputs.iter().chain(&recipe.tick_inputs).filter(|it| !it.is_catalyst());
        check(Kind::Recipe, number, "this recipe", &mut inputs.map(|it| &it.ingredient));
    }
    for (number, block) in sound(blocks) {
        let takers = block.behaviour.interactions.iter().filter(|it| it.takes > 0);
        check(Kind::Block, number, "an interaction of this block", &mut takers.flat_map(|it| &it.item));
    }
    for (number, creature) in sound(creatures) {
        check(Kind::Creature, number, "taming this creature", &mut creature.tamed_by.iter());
    }
}

fn sound<T>(all: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> {
    all.iter().enumerate().filter_map(|(number, it)| Some((number, it.as_ref()?)))
}
