//! Maximum flow from entries to slots, by shortest augmenting paths.

use std::{borrow::Borrow, collections::VecDeque};

use packwright_content::{Entry, Stack, Trait};

use crate::{Move, Plan};

/// Finds `needed` more for the entry `short`, by moving earlier entries to other slots that they accept.
/// Returns what it could not find.
#[cold]
pub(crate) fn make_room(
    entries: &[impl Borrow<Entry>],
    short: usize,
    mut needed: u64,
    sources: &[Trait],
    slots: &[Stack],
    plan: &mut Plan,
) -> u64 {
    plan.reassigned = true;
    let entries: &[&Entry] = &entries.iter().map(Borrow::borrow).collect::<Vec<_>>();
    while needed > 0 {
        let Some(path) = shortest_path(entries, short, sources, slots, plan) else { break };
        // Each entry takes more from its slot, and gives up as much of the slot after it in the path.
        let (_, free_slot) = path[0];
        let releases = || path.windows(2).map(|pair| (pair[0].0, pair[1].1));
        let free = slots[free_slot].amount - plan.amount_at(free_slot);
        let amount =
            releases().fold(needed.min(free), |most, (entry, slot)| most.min(*claim(plan, slots, entry, slot)));
        releases().for_each(|(entry, slot)| *claim(plan, slots, entry, slot) -= amount);
        path.iter().for_each(|&(entry, slot)| *claim(plan, slots, entry, slot) += amount);
        plan.moves.retain(|planned| planned.amount > 0);
        needed -= amount;
    }
    needed
}

fn claim<'a>(plan: &'a mut Plan, slots: &[Stack], entry: usize, slot: usize) -> &'a mut u64 {
    let new = Move { amount: 0, resource: slots[slot].resource, slot: slot as u16, entry: entry as u16 };
    let place = plan.moves.iter().position(|it| (it.entry, it.slot) == (new.entry, new.slot)).unwrap_or_else(|| {
        plan.moves.push(new);
        plan.moves.len() - 1
    });
    &mut plan.moves[place].amount
}

/// Pairs of an entry and a slot for it, from a slot with some to spare back to the entry `short`.
fn shortest_path(
    entries: &[&Entry],
    short: usize,
    sources: &[Trait],
    slots: &[Stack],
    plan: &Plan,
) -> Option<Vec<(usize, usize)>> {
    let mut displaced_by: Vec<Option<(usize, usize)>> = vec![None; entries.len()];
    let mut queue = VecDeque::from([short]);
    while let Some(entry) = queue.pop_front() {
        let reachable = sources.iter().filter(|source| source.serves(entries[entry])).flat_map(|it| it.slots.clone());
        for slot in
            reachable.filter(|&slot| !slots[slot].is_empty() && entries[entry].ingredient.accepts(slots[slot].resource))
        {
            if plan.amount_at(slot) < slots[slot].amount {
                return Some(std::iter::successors(Some((entry, slot)), |&(entry, _)| displaced_by[entry]).collect());
            }
            for holder in plan.moves.iter().filter(|it| usize::from(it.slot) == slot).map(|it| usize::from(it.entry)) {
                // Energy that is paid in a fluid is counted in other units, and stays where it is.
                if holder != short && displaced_by[holder].is_none() && entries[holder].kind == entries[entry].kind {
                    displaced_by[holder] = Some((entry, slot));
                    queue.push_back(holder);
                }
            }
        }
    }
    None
}
