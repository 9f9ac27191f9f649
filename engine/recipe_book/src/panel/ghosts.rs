use packwright_content::{BookLayout, Menu, RESULT, Stack};
use packwright_menus::SlotRef;

use super::Ghost;
use crate::{Display, Picture};

/// For those of the layout's slots that are empty.
pub(crate) fn ghosts(display: &Display, layout: &BookLayout, menu: &Menu, slots: &[Stack]) -> Vec<Ghost> {
    let ghost = |slot: Option<usize>, picture: &Picture, is_result| {
        let at = match slot.map(|slot| (slot, menu.container_of(slot))) {
            Some((slot, _)) if !slots.get(slot)?.is_empty() => return None,
            Some((slot, store)) => SlotRef { container: store.name.to_string(), index: slot - store.slots.start },
            None => SlotRef { container: RESULT.into(), index: 0 },
        };
        Some(Ghost { slot: at, stacks: picture.stacks().collect(), is_result }).filter(|it| !it.stacks.is_empty())
    };
    let inputs =
        layout.slots_for(display.shape, display.inputs.len()).unwrap_or_default().into_iter().zip(&display.inputs);
    let needs = inputs.chain(layout.fuel.map(|slot| (slot, &display.fuel)));
    needs
        .filter_map(|(slot, it)| ghost(Some(slot), it, false))
        .chain(ghost(layout.result, &display.result, true))
        .collect()
}
