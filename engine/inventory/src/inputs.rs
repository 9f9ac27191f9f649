use std::borrow::Borrow;

use packwright_content::{Entry, Stack, Trait};

use crate::{Move, Plan, assignment, distinct::by_groups};

/// Finds all of `entries` in the slots of `sources` at once, so that nothing counts twice, and says if it could.
///
/// It takes the first fit. Where that fails only because entries overlap, it finds another assignment.
#[inline]
pub fn match_inputs(entries: &[impl Borrow<Entry>], sources: &[Trait], slots: &[Stack], plan: &mut Plan) -> bool {
    if !entries.is_empty() && sources.iter().any(|source| source.distinct) {
        return by_groups(entries, sources, plan, |chosen, sources, plan| {
            chosen.iter().all(|number| find(entries, *number, sources, slots, plan) == 0)
        });
    }
    (0..entries.len()).all(|number| find(entries, number, sources, slots, plan) == 0)
}

/// How much each entry lacks, if no trait were `distinct`.
pub fn missing_inputs(entries: &[Entry], sources: &[Trait], slots: &[Stack], plan: &mut Plan) -> Vec<u64> {
    (0..entries.len()).map(|number| find(entries, number, sources, slots, plan)).collect()
}

/// Plans as much of one entry as there is, and returns the rest.
#[inline]
fn find(entries: &[impl Borrow<Entry>], number: usize, sources: &[Trait], slots: &[Stack], plan: &mut Plan) -> u64 {
    let entry = entries[number].borrow();
    let (mut needed, mut contested) = (entry.total(), false);
    for source in sources {
        for slot in source.slots.clone() {
            let Stack { resource, amount } = slots[slot];
            let Some(price) = (amount > 0).then(|| source.price(entry, resource)).flatten() else { continue };
            let claimed = plan.amount_at(slot);
            contested |= claimed > 0;
            let units = needed.min(if price == 1 { amount - claimed } else { (amount - claimed) / price });
            if units > 0 {
                plan.moves.push(Move { amount: units * price, resource, slot: slot as u16, entry: number as u16 });
                needed -= units;
            }
            if needed == 0 {
                return 0;
            }
        }
    }
    if contested { assignment::make_room(entries, number, needed, sources, slots, plan) } else { needed }
}
