//! What each click does. None makes or loses an item, except as a recipe says.

use packwright_content::*;
use packwright_inventory::room_for;
use serde::{Deserialize, Serialize};

use crate::{Craft, Menu, SlotRef, crafts, slots::Spot};

/// One shift-click crafts at most this often, even a recipe that uses nothing up.
const MOST_CRAFTS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Click {
    On(SlotRef, Gesture),
    /// A drag: shares the cursor's stack out evenly among the slots, or leaves one in each.
    Spread {
        slots: Vec<SlotRef>,
        one_each: bool,
    },
    /// Beside the window: drops the cursor's stack, or one of it.
    Outside {
        whole: bool,
    },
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
    /// A double click: fills the cursor's stack from every slot.
    Gather,
    /// The drop key: drops the stack, or one of it.
    Drop { whole: bool },
}

impl Menu<'_> {
    /// Does nothing to a slot that is not there.
    pub fn apply(&mut self, click: &Click) {
        match click {
            Click::On(at, gesture) => match (self.spot(at), &*at.container) {
                (Some(spot), _) => self.on_slot(spot, *gesture),
                (None, RESULT) => self.on_result(*gesture),
                (None, CHOICES) => {
                    let crafts = crafts(self.kind, self.slots, self.generation);
                    crafts.get(at.index).into_iter().for_each(|craft| *self.choice = Some(craft.recipe.id.clone()));
                }
                _ => {}
            },
            Click::Spread { slots, one_each } => self.spread(slots, *one_each),
            Click::Outside { whole } => {
                let dropped = split(&mut self.inventory.cursor, *whole);
                self.inventory.spill(dropped);
            }
        }
    }

    fn on_slot(&mut self, spot: Spot<'_>, gesture: Gesture) {
        if gesture == Gesture::Gather {
            return self.gather();
        }
        let (generation, mut stack) = (self.generation, std::mem::take(self.at(spot)));
        let limit = |resource| spot.limit(resource, generation);
        match gesture {
            Gesture::Whole | Gesture::Part => {
                click(&mut stack, &mut self.inventory.cursor, gesture == Gesture::Whole, limit, generation)
            }
            Gesture::Send => stack = self.send(stack, spot),
            Gesture::Hotbar(key) if usize::from(key) < HOTBAR_SLOTS && spot != Spot::Carried(key.into()) => {
                swap(&mut stack, &mut self.inventory.slots[usize::from(key)], limit)
            }
            Gesture::Drop { whole } => self.inventory.spill(split(&mut stack, whole)),
            Gesture::Hotbar(_) | Gesture::Gather => {}
        }
        *self.at(spot) = stack;
    }

    /// A result is made only if all of it has somewhere to go, and its cost can be paid.
    fn on_result(&mut self, gesture: Gesture) {
        let (generation, mut made) = (self.generation, None);
        for _ in 0..if gesture == Gesture::Send { MOST_CRAFTS } else { 1 } {
            let all = crafts(self.kind, self.slots, generation);
            let wanted = if made.is_some() { &made } else { &*self.choice };
            let is_same = |craft: &&Craft<'_>| made.as_ref().is_none_or(|id| *id == craft.recipe.id);
            let Some(craft) = all.get(Craft::chosen(&all, wanted)).filter(is_same) else { return };
            let (result, limit) = (craft.result, generation.max_stack(craft.result.resource));
            let home = match gesture {
                Gesture::Whole | Gesture::Part | Gesture::Gather => std::slice::from_mut(&mut self.inventory.cursor),
                Gesture::Send => &mut self.inventory.slots,
                Gesture::Hotbar(key) if usize::from(key) < HOTBAR_SLOTS => {
                    &mut self.inventory.slots[key.into()..=key.into()]
                }
                Gesture::Hotbar(_) => return,
                Gesture::Drop { .. } => &mut [],
            };
            // An empty hand takes even a result of more than one stack.
            let limit = if *home == [Stack::EMPTY] { limit.max(result.amount) } else { limit };
            if !home.is_empty() && room_for(home, result.resource, limit) < result.amount {
                return;
            }
            if !self.amounts.pay(&craft.recipe.cost, generation) {
                return;
            }
            let left = match gesture {
                Gesture::Send => self.inventory.receive_as_shown(result, true, generation),
                _ => packwright_inventory::insert(home, result, limit),
            };
            self.inventory.spill(left);
            craft.make(self.slots, self.inventory, generation);
            made = Some(craft.recipe.id.clone());
        }
    }

    /// Full stacks are broken into last.
    fn gather(&mut self) {
        let (generation, kind, mut cursor) = (self.generation, self.kind, self.inventory.cursor);
        let most = generation.max_stack(cursor.resource);
        let stored =
            kind.item_containers().flat_map(|store| store.slots.clone().map(move |it| Spot::Stored(store, it)));
        let spots = stored.chain((0..PLAYER_SLOTS).map(Spot::Carried)).filter(|_| !self.inventory.cursor.is_empty());
        let spots: Vec<Spot<'_>> = spots.collect();
        for (takes_full, spot) in [false, true].into_iter().flat_map(|it| spots.iter().map(move |spot| (it, *spot))) {
            let (stack, room) = (self.at(spot), most.saturating_sub(cursor.amount));
            if stack.resource == cursor.resource && (takes_full || stack.amount < most) {
                pour(stack, &mut cursor, room);
            }
        }
        self.inventory.cursor = cursor;
    }

    fn spread(&mut self, slots: &[SlotRef], one_each: bool) {
        let (generation, mut cursor, mut spots) = (self.generation, self.inventory.cursor, Vec::new());
        for at in slots {
            let Some(spot) = self.spot(at).filter(|spot| !spots.contains(spot)) else { continue };
            let held = *self.at(spot);
            let suits =
                (held.is_empty() || held.resource == cursor.resource) && spot.limit(cursor.resource, generation) > 0;
            spots.extend((suits && (spots.len() as u64) < cursor.amount).then_some(spot));
        }
        let (share, resource) = (if one_each { 1 } else { cursor.amount / spots.len().max(1) as u64 }, cursor.resource);
        for spot in spots {
            let room = spot.limit(resource, generation).saturating_sub(self.at(spot).amount);
            pour(&mut cursor, self.at(spot), share.min(room));
        }
        self.inventory.cursor = cursor;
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
        (*to, *from) = (from.with_amount(to.amount + amount), from.less(amount));
    }
}

/// Takes the whole of a stack, or one of it.
fn split(stack: &mut Stack, whole: bool) -> Stack {
    let mut part = Stack::EMPTY;
    pour(stack, &mut part, if whole { u64::MAX } else { 1 });
    part
}

/// An empty slot that is too small for `other` takes what it can.
fn swap(slot: &mut Stack, other: &mut Stack, limit: impl Fn(Resource) -> u64) {
    let most = limit(other.resource);
    if other.amount <= most {
        std::mem::swap(slot, other);
    } else if slot.is_empty() {
        pour(other, slot, most);
    }
}
