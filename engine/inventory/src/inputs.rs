use std::borrow::Borrow;

use packwright_content::{Entry, Stack, Trait};

use crate::{Move, Plan, assignment};

/// Finds all of `entries` in the slots of `sources` at once, so that nothing counts twice, and says if it could.
///
/// It takes the first fit. Where that fails only because entries overlap, it finds another assignment.
#[inline]
pub fn match_inputs(entries: &[impl Borrow<Entry>], sources: &[Trait], slots: &[Stack], plan: &mut Plan) -> bool {
    'entries: for (number, entry) in entries.iter().map(Borrow::borrow).enumerate() {
        let mut needed = entry.total();
        let mut contested = false;
        for source in sources {
            for slot in source.slots.clone() {
                let Stack { resource, amount } = slots[slot];
                if amount == 0 || !entry.ingredient.accepts(resource) || !source.serves(entry) {
                    continue;
                }
                let claimed = plan.amount_at(slot);
                contested |= claimed > 0;
                let amount = needed.min(amount - claimed);
                if amount > 0 {
                    plan.moves.push(Move { amount, resource, slot: slot as u16, entry: number as u16 });
                    needed -= amount;
                }
                if needed == 0 {
                    continue 'entries;
                }
            }
        }
        if !(contested && assignment::make_room(entries, number, needed, sources, slots, plan)) {
            return false;
        }
    }
    true
}
