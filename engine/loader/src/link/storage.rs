//! Keeps what an item holds from being destroyed with it.

use std::sync::Arc;

use packwright_content::{Identity, Item, Key, Recipe, RecipeTypeId, Resource};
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

pub(super) fn check_recipes(
    linker: &Linker<'_>,
    items: &[Option<Item>],
    resources: &Resources<'_>,
    recipes: &[Option<(RecipeTypeId, Arc<Recipe>)>],
) {
    let has_storage = |item: &Option<Item>| item.as_ref().is_some_and(|it| it.storage > 0);
    if !items.iter().any(has_storage) {
        return;
    }
    let holder = |resource: &Resource| match resources.all[resource.number as usize].identity {
        Identity::Item { item, .. } if has_storage(&items[item.index()]) => Some(item),
        _ => None,
    };
    for (number, (_, recipe)) in recipes.iter().enumerate().filter_map(|(number, it)| Some((number, it.as_ref()?))) {
        let used_up = recipe.inputs.iter().chain(&recipe.tick_inputs).filter(|it| !it.is_catalyst());
        if let Some(item) = used_up.flat_map(|it| it.ingredient.members()).find_map(holder) {
            let id = &linker.names(Kind::Item).ids()[item.index()];
            let message = format!("this recipe would use up \"{id}\", and all that is in its storage");
            Scope::numbered(linker, Kind::Recipe, number).root().invalid::<()>(message);
        }
    }
}
