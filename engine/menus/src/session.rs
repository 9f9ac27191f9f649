use glam::IVec3;
use packwright_content::*;

use crate::{Craft, Inventory, Offer, SlotRef, crafts};

/// A menu that one player has open.
#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub menu: MenuId,
    /// The block that it was opened at.
    pub cell: Option<IVec3>,
    /// Those of its own containers. A machine's or an item's are not here, except as a client's copy.
    pub slots: Vec<Stack>,
    /// The recipe to craft where several match.
    pub choice: Option<Id>,
    pub offer: Offer,
}

impl Session {
    pub fn open(menu: MenuId, cell: Option<IVec3>, generation: &Generation) -> Self {
        let kind = &generation.menus[menu];
        let slots = vec![Stack::EMPTY; if kind.has_own_slots() { kind.slot_count() } else { 0 }];
        Self { menu, cell, slots, choice: None, offer: Offer::default() }
    }

    /// Goes on with a session of another generation. If its menu is gone or has changed size, it closes instead.
    pub fn resume(mut self, menu: &str, inventory: &mut Inventory, generation: &Generation) -> Option<Self> {
        let fits = |menu: &MenuId| Self::open(*menu, None, generation).slots.len() == self.slots.len();
        let Some(menu) = generation.menus.find(menu).filter(fits) else {
            self.close(inventory, generation);
            return None;
        };
        self.menu = menu;
        Some(self)
    }

    /// Hands the player what is on the cursor and in [`slots`](Self::slots).
    pub fn close(self, inventory: &mut Inventory, generation: &Generation) {
        let cursor = std::mem::take(&mut inventory.cursor);
        [cursor].into_iter().chain(self.slots).for_each(|stack| inventory.take_in(stack, generation));
    }

    pub fn crafts<'g>(&self, generation: &'g Generation) -> Vec<Craft<'g>> {
        crafts(&generation.menus[self.menu], &self.slots, generation)
    }

    /// What a page shows in a slot. `crafts` is what [`crafts`](Self::crafts) gives.
    pub fn shown_in(
        &self,
        at: &SlotRef,
        inventory: &Inventory,
        crafts: &[Craft<'_>],
        generation: &Generation,
    ) -> Stack {
        let own = generation.menus[self.menu].seen_containers().find(|it| *it.name == at.container);
        let stack = match (own, &*at.container) {
            (Some(store), _) => self.slots.get(store.slots.clone()).and_then(|slots| slots.get(at.index)),
            (_, PLAYER_INVENTORY) => inventory.slots.get(at.index),
            (_, PARTNER) => self.offer.slots.get(at.index),
            (_, WORN) => inventory.worn.get(at.index),
            (_, RESULT) => crafts.get(Craft::chosen(crafts, &self.choice)).map(|craft| &craft.result),
            (_, CHOICES) => crafts.get(at.index).map(|craft| &craft.result),
            _ => None,
        };
        stack.copied().unwrap_or_default()
    }
}
