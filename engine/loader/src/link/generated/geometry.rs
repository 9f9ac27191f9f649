//! Makes a page for each menu whose screen is given as numbers.

use std::collections::BTreeSet;

use packwright_content::*;
use serde_json::{Value, json};

use super::{Tables, add};

const SLOT_PITCH: i32 = 18;
const ROW_SLOTS: usize = 9;
/// How far the hotbar lies below the first row of the inventory.
const HOTBAR_DROP: i32 = 58;

/// The container and the index of each slot that a screen's `slots` can place, in their order.
pub(in crate::link) fn placeable(menu: &Menu) -> impl Iterator<Item = (&str, usize)> {
    let own = menu.item_containers().flat_map(|it| (0..it.slots.len()).map(|index| (&*it.name, index)));
    own.chain(menu.crafting.as_ref().map(|_| (RESULT, 0)))
}

/// The first menu that uses a screen keeps it, and each other gets a copy.
pub(super) fn complete(tables: &mut Tables<'_>) {
    let mut taken = BTreeSet::new();
    for key in (0..tables.menus.len()).map(MenuId::from_index) {
        let (id, menu) = (tables.menus.id(key).clone(), &tables.menus[key]);
        let Some(geometry) = &tables.screens[menu.screen].geometry else { continue };
        let page = tables.pages.generate("geometry.html.tera", &layout(&id, menu, geometry), menu);
        let name = Reading::all(&[], &[], &[]).into_iter().find(|(path, _)| path == "machine.name");
        let bindings = Vec::from_iter(menu.machine.and(name).map(|name| Binding::new("title", Target::Text, name)));
        let screen = Screen { page, bindings, ..tables.screens[menu.screen].clone() };
        if taken.insert(menu.screen.index()) {
            tables.screens[menu.screen] = screen;
        } else {
            tables.menus[key].screen = add(&mut tables.screens, &id, screen);
        }
    }
}

fn layout(id: &Id, menu: &Menu, geometry: &Geometry) -> Value {
    let own = placeable(menu).zip(&geometry.slots).filter_map(|(slot, position)| Some((slot, (*position)?)));
    let of_player = geometry.inventory.into_iter().flat_map(|[x, y]| {
        (0..PLAYER_SLOTS).map(move |index| {
            let (row, column) = ((index / ROW_SLOTS) as i32, (index % ROW_SLOTS) as i32);
            let drop = if row == 0 { HOTBAR_DROP } else { (row - 1) * SLOT_PITCH };
            ((PLAYER_INVENTORY, index), [x + column * SLOT_PITCH, y + drop])
        })
    });
    let slots = Vec::from_iter(own.chain(of_player));
    let containers = slots.chunk_by(|((a, _), _), ((b, _), _)| a == b).map(|run| {
        let slots = run.iter().map(|((_, index), [x, y])| json!({ "index": index, "x": x, "y": y }));
        json!({ "name": run[0].0.0, "slots": Vec::from_iter(slots) })
    });
    let [width, height] = geometry.size;
    let title = packwright_base::title_case(id.name());
    json!({ "width": width, "height": height, "title": title, "containers": Vec::from_iter(containers) })
}
