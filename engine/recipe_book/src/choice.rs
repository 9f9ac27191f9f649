//! Chooses one kind of stack for each slot, so that no kind is asked for more than there is of it.

use std::cmp::Reverse;

use packwright_content::{Entry, Resource, Stack, Trait, TraitType};
use packwright_inventory::{Plan, match_inputs};

/// Slots that need different amounts make this bin packing. The search gives up after so many tries, which only a
/// recipe with many such slots competing for the same stacks can reach.
const TRIES: u32 = 4096;

pub(crate) struct Demand {
    pub amount: u64,
    /// Places in the stock.
    pub kinds: Vec<usize>,
}

/// For each demand, a place in `stock`. Earlier places are preferred.
pub(crate) fn choose(demands: &[Demand], stock: &[u64]) -> Option<Vec<usize>> {
    demands.iter().all(|it| it.kinds.iter().any(|kind| stock[*kind] >= it.amount)).then_some(())?;
    let mut order: Vec<usize> = (0..demands.len()).collect();
    order.sort_by_key(|it| Reverse(demands[*it].amount));
    let sorted: Vec<&Demand> = order.iter().map(|it| &demands[*it]).collect();
    let mut chosen: Vec<_> = order.into_iter().zip(search(&sorted, &mut stock.to_vec(), &mut { TRIES })?).collect();
    chosen.sort_unstable();
    Some(chosen.into_iter().map(|(_, kind)| kind).collect())
}

/// `demands` go from the largest down.
fn search(demands: &[&Demand], stock: &mut [u64], tries: &mut u32) -> Option<Vec<usize>> {
    let [first, rest @ ..] = demands else { return Some(Vec::new()) };
    if rest.last().is_none_or(|last| last.amount == first.amount) {
        let mut plan = flow(demands, stock, first.amount)?;
        plan.moves.sort_by_key(|it| it.entry);
        return Some(plan.moves.iter().map(|it| it.slot.into()).collect());
    }
    // What cannot be done even by mixing kinds in a slot cannot be done.
    flow(demands, stock, 1)?;
    first.kinds.iter().find_map(|&kind| {
        let left = stock[kind].checked_sub(first.amount)?;
        *tries = tries.checked_sub(1)?;
        let whole = std::mem::replace(&mut stock[kind], left);
        let others = search(rest, stock, tries);
        stock[kind] = whole;
        Some([kind].into_iter().chain(others?).collect())
    })
}

/// Matches in lots of `lot`, as a machine would its inputs. A demand of one lot cannot be split between kinds.
fn flow(demands: &[&Demand], stock: &[u64], lot: u64) -> Option<Plan> {
    let resource = |kind: usize| Resource::new(kind as u32 + 1);
    let entry = |demand: &&Demand| Entry {
        kind: TraitType::Items,
        ingredient: demand.kinds.iter().copied().map(resource).collect(),
        amount: demand.amount / lot,
        runs: 1,
        slot: None,
        chance: 1.0,
        damage: 0,
        components_from: None,
    };
    let slots: Vec<_> =
        stock.iter().enumerate().map(|(kind, amount)| Stack::new(resource(kind), amount / lot)).collect();
    let (entries, mut plan): (Vec<_>, _) = (demands.iter().map(entry).collect(), Plan::default());
    match_inputs(&entries, &[Trait::plain("", 0..slots.len())], &slots, &mut plan).then_some(plan)
}
