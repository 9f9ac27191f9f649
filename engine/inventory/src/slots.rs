//! Moves that take as much as they can, and hand back the rest.

use packwright_content::{Resource, Stack};

/// Tops up matching stacks to `limit`, then fills empty slots. Returns what did not fit.
pub fn insert(slots: &mut [Stack], stack: Stack, limit: u64) -> Stack {
    let mut left = stack.amount;
    for topping_up in [true, false] {
        for slot in slots.iter_mut() {
            if if topping_up { !slot.is_empty() && slot.resource == stack.resource } else { slot.is_empty() } {
                let amount = left.min(limit.saturating_sub(slot.amount));
                *slot = stack.with_amount(slot.amount + amount);
                left -= amount;
            }
        }
    }
    stack.with_amount(left)
}

/// Takes up to `wanted`, in slot order, and returns what it took.
pub fn extract(slots: &mut [Stack], wanted: Stack) -> Stack {
    let mut taken = 0;
    for slot in slots.iter_mut().filter(|slot| slot.resource == wanted.resource) {
        let amount = slot.amount.min(wanted.amount - taken);
        *slot = slot.with_amount(slot.amount - amount);
        taken += amount;
    }
    wanted.with_amount(taken)
}

/// How much of `resource` [`insert`] would take.
pub fn room_for(slots: &[Stack], resource: Resource, limit: u64) -> u64 {
    let suitable = slots.iter().filter(|slot| slot.is_empty() || slot.resource == resource);
    suitable.fold(0, |room, slot| room.saturating_add(limit.saturating_sub(slot.amount)))
}

/// One stack for each resource, in order of resource.
pub fn totals(stacks: impl IntoIterator<Item = Stack>) -> smallvec::SmallVec<[Stack; 4]> {
    let mut totals = smallvec::SmallVec::<[Stack; 4]>::new();
    for stack in stacks.into_iter().filter(|stack| !stack.is_empty()) {
        match totals.binary_search_by_key(&stack.resource, |total| total.resource) {
            Ok(place) => totals[place].amount = totals[place].amount.saturating_add(stack.amount),
            Err(place) => totals.insert(place, stack),
        }
    }
    totals
}
