//! The slots of an open menu, and what each will take.

use packwright_content::{self as content, *};
use serde::{Deserialize, Serialize};

use crate::Inventory;

/// A slot as a page names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotRef {
    pub container: String,
    pub index: usize,
}

/// An open menu, with all that a click can change.
pub struct Menu<'a> {
    pub generation: &'a Generation,
    pub kind: &'a content::Menu,
    pub inventory: &'a mut Inventory,
    /// Those of its containers, end to end.
    pub slots: &'a mut [Stack],
    pub choice: &'a mut Option<Id>,
    /// The player's resources.
    pub amounts: &'a mut Amounts,
}

/// A slot that holds a stack.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spot<'a> {
    Carried(usize),
    Worn(usize),
    /// With its place among all the menu's slots.
    Stored(&'a Trait, usize),
}

impl<'a> Menu<'a> {
    pub(crate) fn spot(&self, SlotRef { container, index }: &SlotRef) -> Option<Spot<'a>> {
        match (self.kind.item_containers().find(|it| *it.name == **container), &**container) {
            (Some(store), _) => store.slots.clone().nth(*index).map(|slot| Spot::Stored(store, slot)),
            (_, PLAYER_INVENTORY) => (*index < PLAYER_SLOTS).then_some(Spot::Carried(*index)),
            (_, WORN) => (*index < WORN_SLOTS).then_some(Spot::Worn(*index)),
            _ => None,
        }
    }

    pub(crate) fn at(&mut self, spot: Spot<'_>) -> &mut Stack {
        match spot {
            Spot::Carried(index) => &mut self.inventory.slots[index],
            Spot::Worn(index) => &mut self.inventory.worn[index],
            Spot::Stored(_, slot) => &mut self.slots[slot],
        }
    }
}

impl Spot<'_> {
    /// The most of `resource` that a player may leave in it. A player takes from an output, but does not put into it.
    pub(crate) fn limit(self, resource: Resource, generation: &Generation) -> u64 {
        match self {
            Self::Carried(_) => generation.max_stack(resource),
            Self::Worn(index) => (Self::worn_at(resource, generation) == Some(index)).into(),
            Self::Stored(store, _) if store.io == Io::Out => 0,
            Self::Stored(store, _) => store.limit(resource, generation),
        }
    }

    pub(crate) fn worn_at(resource: Resource, generation: &Generation) -> Option<usize> {
        Some(generation.items[generation.item_of(resource)?].worn? as usize)
    }
}
