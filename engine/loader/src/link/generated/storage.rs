//! Makes a menu, a screen and a page for each item that has storage.

use std::cell::LazyCell;

use packwright_content::*;
use serde_json::json;

use super::{NO_SCREEN, Tables, add, plain_menu};

/// They take the item's id, where that is free.
pub(in crate::link) fn add_storage(items: &Table<ItemId, Item>, resources: &[ResourceInfo], tables: &mut Tables<'_>) {
    // This leaves out placeholders too, which may have storage when their pack is back.
    let storable = LazyCell::new(|| {
        let holds_nothing =
            |it: &ResourceInfo| matches!(it.identity, Identity::Item { item, .. } if items[item].storage == 0);
        Ingredient::from_iter((0..).zip(resources).filter(|(_, it)| holds_nothing(it)).map(|(n, _)| Resource::new(n)))
    });
    for (key, item) in items.iter().filter(|(_, it)| it.storage > 0) {
        let container = Trait { filter: Some(storable.clone()), ..Trait::plain(STORAGE, 0..item.storage) };
        let menu = Menu { containers: vec![container], storage_of: Some(key), ..plain_menu(NO_SCREEN) };
        let page = tables.pages.generate("storage.html.tera", &json!({ "slots": item.storage }), &menu);
        let bindings = vec![Binding::new("title", Target::Text, ("player.storage".into(), Reading::PlayerStorage))];
        let screen = add(&mut tables.screens, items.id(key), Screen { page, bindings, ..Screen::plain("") });
        add(&mut tables.menus, items.id(key), Menu { screen, ..menu });
    }
}
