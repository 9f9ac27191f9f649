//! A page with slots on it.

use std::sync::Arc;

use glam::Vec2;
use packwright_actors::Character;
use packwright_content::{DisplayContext, Generation, Stack};
use packwright_menus::{Session, SlotRef};
use packwright_ui::{Page, SlotArea, Viewport};

use crate::{Icon, Layer, Wardrobe};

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
        if !Arc::ptr_eq(&self.generation, generation) || self.path != path {
            *self = Self::open(generation, path, viewport);
        }
        self.viewport = viewport;
        self.page.resize(viewport);
    }

    /// None for an empty stack.
    pub(crate) fn icon(&self, stack: Stack, centre: Vec2, wardrobe: &Wardrobe) -> Option<Icon> {
        let (resource, amount) = (stack.resource, stack.amount);
        let durability = self.generation.durability(resource).filter(|_| resource.wear > 0);
        let condition = durability.map(|all| all.saturating_sub(resource.wear) as f32 / all as f32);
        let (item, size) =
            (wardrobe.item(resource, DisplayContext::Gui, &self.generation), ICON_SIZE * self.viewport.scale());
        (amount > 0).then_some(Icon { item, amount, condition, centre, size })
    }

    /// The page as last painted, with the stacks that lie in its slots.
    pub fn layer(&self, character: &Character, wardrobe: &Wardrobe) -> Layer<'_> {
        let generation = &*self.generation;
        let session =
            character.session.clone().unwrap_or_else(|| Session::open(generation.personal_menu(), None, generation));
        let crafts = session.crafts(generation);
        let icon = |SlotArea { container, index, min, max }: &SlotArea| {
            let at = SlotRef { container: container.clone(), index: *index };
            let icon = self.icon(
                session.shown_in(&at, &character.inventory, &crafts, generation),
                min.midpoint(*max),
                wardrobe,
            )?;
            Some(Icon { size: icon.size.min((max - min).min_element() * ICON_SIZE / SLOT_SIZE), ..icon })
        };
        Layer {
            dims: false,
            picture: Some(self.page.picture()),
            icons: self.page.slots().iter().filter_map(icon).collect(),
        }
    }
}
