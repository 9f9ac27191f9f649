//! A page with slots on it.

use std::sync::Arc;

use glam::Vec2;
use packwright_content::{Generation, PLAYER_INVENTORY, Stack};
use packwright_menus::Inventory;
use packwright_ui::{Page, SlotArea, Viewport};

use crate::{Icon, Layer, OpenMenu};

/// An item's width, in GUI pixels.
const ICON_SIZE: f32 = 16.0;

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

    pub(crate) fn stack_in(&self, slot: &SlotArea, inventory: &Inventory, menu: Option<&OpenMenu>) -> Option<Stack> {
        let stacks = match menu {
            _ if slot.container == PLAYER_INVENTORY => &inventory.slots,
            Some(open) => {
                let machine = &self.generation.machines[self.generation.menus[open.menu].machine];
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
            centre,
            size: ICON_SIZE * self.viewport.scale(),
        }
    }

    /// The page as last painted, with the stacks that lie in its slots.
    pub fn layer(&self, inventory: &Inventory, menu: Option<&OpenMenu>) -> Layer<'_> {
        let icon = |slot| Some(self.icon(self.stack_in(slot, inventory, menu)?, slot.min.midpoint(slot.max)));
        Layer {
            dims: false,
            picture: Some(self.page.picture()),
            icons: self.page.slots().iter().filter_map(icon).collect(),
        }
    }
}
