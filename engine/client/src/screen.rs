//! A page with slots on it.

use std::sync::Arc;

use glam::Vec2;
use packwright_content::{Generation, Key, PLAYER_INVENTORY, Stack};
use packwright_menus::Inventory;
use packwright_ui::{Page, SlotArea, Viewport};

use crate::{Icon, Layer, OpenMenu};

/// An item's width, in GUI pixels.
const ICON_SIZE: f32 = 16.0;
/// In a smaller slot than this, the item shrinks too.
const SLOT_SIZE: f32 = 18.0;

pub struct Screen {
    pub page: Page,
    generation: Arc<Generation>,
    path: String,
    viewport: Viewport,
}

impl Screen {
    pub fn open(generation: &Arc<Generation>, path: &str, viewport: Viewport) -> Self {
        Self {
            page: Page::open(generation, path, viewport),
            generation: generation.clone(),
            path: path.into(),
            viewport,
        }
    }

    /// Follows the window's size, and opens the page afresh if it is another page or of another generation.
    pub(crate) fn keep_up(&mut self, generation: &Arc<Generation>, path: &str, viewport: Viewport) {
        if self.generation.hash != generation.hash || self.path != path {
            *self = Self::open(generation, path, viewport);
        }
        self.viewport = viewport;
        self.page.resize(viewport);
    }

    pub(crate) fn show_values(&mut self, open: &OpenMenu) {
        for binding in &self.generation.screens[self.generation.menus[open.menu].screen].bindings {
            if let Some((_, value)) = open.values.iter().find(|(path, _)| *path == binding.path) {
                self.page.set(&binding.element, binding.target.clone(), value.clone());
            }
        }
    }

    /// The id of the element under `pointer` that the menu's screen has an action for.
    pub(crate) fn button_at(&self, pointer: Vec2, open: &OpenMenu) -> Option<String> {
        // For the moment after a reload, the menu is of another generation than the page.
        let menu = self.generation.menus.values().get(open.menu.index())?;
        let is_under = |id: &&String| {
            self.page.area_of(id).is_some_and(|[min, max]| min.cmple(pointer).all() && pointer.cmplt(max).all())
        };
        self.generation.screens[menu.screen].actions.iter().map(|(id, _)| id).find(is_under).cloned()
    }

    pub(crate) fn stack_in(&self, slot: &SlotArea, inventory: &Inventory, menu: Option<&OpenMenu>) -> Option<Stack> {
        let stacks = match menu {
            _ if slot.container == PLAYER_INVENTORY => &inventory.slots,
            Some(open) => {
                let machine = &self.generation.machines[self.generation.menus[open.menu].machine?];
                &open.slots[machine.find_trait(&slot.container)?.slots.clone()]
            }
            None => return None,
        };
        stacks.get(slot.index).copied().filter(|stack| !stack.is_empty())
    }

    pub(crate) fn icon(&self, stack: Stack, centre: Vec2) -> Icon {
        Icon {
            item: self.generation.item_of(stack.resource),
            amount: stack.amount,
            condition: None,
            centre,
            size: ICON_SIZE * self.viewport.scale(),
        }
    }

    /// The page as last painted, with the stacks that lie in its slots.
    pub fn layer(&self, inventory: &Inventory, menu: Option<&OpenMenu>) -> Layer<'_> {
        let icon = |slot| {
            let icon = self.icon(self.stack_in(slot, inventory, menu)?, slot.min.midpoint(slot.max));
            Some(Icon { size: icon.size.min((slot.max - slot.min).min_element() * ICON_SIZE / SLOT_SIZE), ..icon })
        };
        Layer {
            dims: false,
            picture: Some(self.page.picture()),
            icons: self.page.slots().iter().filter_map(icon).collect(),
        }
    }
}
