use packwright_content::{Generation, HOTBAR_SLOTS, Io, Machine, PLAYER_INVENTORY, Resource, Stack, Trait, TraitType};
use packwright_inventory::insert;
use serde::{Deserialize, Serialize};

use crate::Inventory;

/// A slot as a page names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotRef {
    pub container: String,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gesture {
    /// A click: picks up, puts down or swaps a whole stack.
    Whole,
    /// A right click: picks up half, or puts down one.
    Part,
    /// A shift-click: sends the stack to the other side of the menu.
    Send,
    /// A number key: swaps with that slot of the hotbar.
    Hotbar(u8),
}

/// An open menu: a player's inventory, and perhaps a machine's slots.
pub struct Menu<'a> {
    pub generation: &'a Generation,
    pub inventory: &'a mut Inventory,
    pub machine: Option<(&'a Machine, &'a mut [Stack])>,
}

impl Menu<'_> {
    /// Does nothing if there is no such slot. No gesture makes or loses an item.
    pub fn apply(&mut self, at: &SlotRef, gesture: Gesture) {
        let generation = self.generation;
        let store = self
            .machine
            .as_ref()
            .and_then(|(kind, _)| kind.find_trait(&at.container))
            .filter(|it| it.kind == TraitType::Items && !it.is_hand);
        let Some(mut stack) = self.slot(at, store).map(std::mem::take) else { return };
        // A player takes from an output, but does not put into it.
        let limit = |resource| match store {
            Some(store) if store.io == Io::Out => 0,
            Some(store) => store.limit(resource, generation),
            None => generation.max_stack(resource),
        };
        let cursor = &mut self.inventory.cursor;
        match gesture {
            Gesture::Whole | Gesture::Part => click(&mut stack, cursor, gesture == Gesture::Whole, limit, generation),
            Gesture::Send if store.is_some() => stack = self.inventory.receive(stack, generation),
            Gesture::Send => stack = self.send_from_player(stack, at.index),
            Gesture::Hotbar(key) if store.is_none() && usize::from(key) == at.index => {}
            Gesture::Hotbar(key) => {
                if let Some(other) = self.inventory.slots[..HOTBAR_SLOTS].get_mut(usize::from(key)) {
                    swap(&mut stack, other, limit);
                }
            }
        }
        self.slot(at, store).into_iter().for_each(|slot| *slot = stack);
    }

    fn slot(&mut self, at: &SlotRef, store: Option<&Trait>) -> Option<&mut Stack> {
        match (store, &mut self.machine) {
            (Some(store), Some((_, slots))) => slots.get_mut(store.slots.clone())?.get_mut(at.index),
            _ => self.inventory.slots.get_mut(at.index).filter(|_| at.container == PLAYER_INVENTORY),
        }
    }

    /// To the machine's traits that a recipe would take it from, then those a fuel would, then those that only hold
    /// things; otherwise across the hotbar.
    fn send_from_player(&mut self, mut stack: Stack, from: usize) -> Stack {
        let generation = self.generation;
        if let Some((kind, slots)) = &mut self.machine {
            let recipe_type = kind.recipes(generation);
            let stores =
                || kind.traits.iter().filter(|it| it.kind == TraitType::Items && it.io != Io::Out && !it.is_hand);
            let wanted_by = |index| stores().filter(move |it| it.io != Io::None && it.wants(stack.resource, index));
            let mut homes: Vec<&Trait> = wanted_by(&recipe_type.recipes).collect();
            if homes.is_empty() {
                homes.extend(recipe_type.fuels.iter().flat_map(wanted_by));
            }
            if homes.is_empty() {
                homes.extend(
                    stores().filter(|it| it.io == Io::None || !recipe_type.indexes().any(|index| index.draws_on(it))),
                );
            }
            if !homes.is_empty() {
                for home in homes {
                    stack = insert(&mut slots[home.slots.clone()], stack, home.limit(stack.resource, generation));
                }
                return stack;
            }
        }
        let (hotbar, bag) = self.inventory.slots.split_at_mut(HOTBAR_SLOTS);
        insert(if from < HOTBAR_SLOTS { bag } else { hotbar }, stack, generation.max_stack(stack.resource))
    }
}

fn click(slot: &mut Stack, cursor: &mut Stack, whole: bool, limit: impl Fn(Resource) -> u64, generation: &Generation) {
    let is_alike = slot.resource == cursor.resource;
    if cursor.is_empty() {
        pour(slot, cursor, if whole { slot.amount } else { slot.amount.div_ceil(2) });
    } else if is_alike && limit(cursor.resource) == 0 {
        pour(slot, cursor, generation.max_stack(cursor.resource).saturating_sub(cursor.amount));
    } else if is_alike || slot.is_empty() {
        let room = limit(cursor.resource).saturating_sub(slot.amount);
        pour(cursor, slot, if whole { room } else { room.min(1) });
    } else {
        swap(slot, cursor, limit);
    }
}

/// Moves up to `most` onto a stack that is empty or alike.
fn pour(from: &mut Stack, to: &mut Stack, most: u64) {
    let amount = from.amount.min(most);
    if amount > 0 {
        (*to, *from) = (from.with_amount(to.amount + amount), from.with_amount(from.amount - amount));
    }
}

fn swap(slot: &mut Stack, other: &mut Stack, limit: impl Fn(Resource) -> u64) {
    if other.amount <= limit(other.resource) {
        std::mem::swap(slot, other);
    }
}
