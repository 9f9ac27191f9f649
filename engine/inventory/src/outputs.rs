use packwright_content::{Entry, Generation, Stack, Trait, TraitType};

use crate::{Move, Plan};

/// Finds room in `sinks` for `entries`, with every chance won, and for the remainders of what `taken` takes.
/// Says if it could. First fit only; within a trait, matching stacks are topped up before an empty slot is used.
#[inline]
pub fn match_outputs(
    entries: &[Entry],
    taken: &[Move],
    sinks: &[Trait],
    slots: &[Stack],
    generation: &Generation,
    plan: &mut Plan,
) -> bool {
    for (number, entry) in entries.iter().enumerate() {
        let stack = Stack::new(entry.ingredient.members()[0], entry.total());
        if !find_room(stack, number, sinks.iter().filter(|sink| sink.serves(entry)), slots, generation, plan) {
            return false;
        }
    }
    taken.iter().all(|planned| {
        generation.remainder(planned.resource).is_none_or(|remainder| {
            let sinks = sinks.iter().filter(|sink| sink.kind == TraitType::Items);
            find_room(Stack::new(remainder, planned.amount), entries.len(), sinks, slots, generation, plan)
        })
    })
}

#[inline]
fn find_room<'a>(
    Stack { resource, amount: mut left }: Stack,
    entry: usize,
    sinks: impl Iterator<Item = &'a Trait>,
    slots: &[Stack],
    generation: &Generation,
    plan: &mut Plan,
) -> bool {
    for sink in sinks {
        let limit = sink.limit(resource, generation);
        for topping_up in [true, false] {
            for slot in sink.slots.clone() {
                let mut held = slots[slot];
                for planned in plan.moves.iter().filter(|it| usize::from(it.slot) == slot) {
                    held = Stack::new(planned.resource, held.amount + planned.amount);
                }
                let suits = if topping_up { !held.is_empty() && held.resource == resource } else { held.is_empty() };
                let amount = left.min(limit.saturating_sub(held.amount));
                if suits && amount > 0 {
                    plan.moves.push(Move { amount, resource, slot: slot as u16, entry: entry as u16 });
                    left -= amount;
                    if left == 0 {
                        return true;
                    }
                }
            }
        }
    }
    false
}
