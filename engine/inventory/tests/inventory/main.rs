use packwright_content::{Entry, Io, Resource, Stack, Trait, TraitType};
use packwright_inventory::{Plan, match_inputs};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// By Hall's theorem, an assignment exists exactly when no set of entries needs more than its slots hold.
    #[test]
    fn inputs_match_exactly_when_an_assignment_exists(held in vec((0..4u32, 0..7u64), 1..6), wanted in vec((1..16u32, 1..5u64), 1..6)) {
        let slots: Vec<Stack> = held.iter().map(|&(resource, amount)| Stack::new(Resource::new(resource), amount)).collect();
        let entry = |&(set, amount): &(u32, u64)| {
            let ingredient = (0..4).filter(|bit| set >> bit & 1 == 1).map(Resource::new).collect();
            Entry { kind: TraitType::Items, ingredient, amount, runs: 1, slot: None, chance: 1.0, damage: 0, components_from: None }
        };
        let entries: Vec<Entry> = wanted.iter().map(entry).collect();
        let (name, kind, io, capacity) = ("input".into(), TraitType::Items, Io::In, 64);
        let (filter, slot_names, distinct, exact, is_hand, as_energy, push, pull, sides) = Default::default();
        let source = Trait {
            name, kind, io, slots: 0..slots.len(), capacity, filter, slot_names, distinct, exact, is_hand, as_energy, push, pull, sides,
        };
        let has_enough_for = |subset: u32| {
            let chosen = || wanted.iter().enumerate().filter(|(nth, _)| subset >> nth & 1 == 1).map(|(_, it)| it);
            let usable = held.iter().filter(|(resource, _)| chosen().any(|(set, _)| set >> resource & 1 == 1));
            usable.map(|(_, amount)| amount).sum::<u64>() >= chosen().map(|(_, amount)| amount).sum()
        };

        let mut plan = Plan::default();
        let matches = match_inputs(&entries, &[source], &slots, &mut plan);
        prop_assert_eq!(matches, (0..1 << wanted.len()).all(has_enough_for));
        for (nth, entry) in entries.iter().enumerate().filter(|_| matches) {
            let moves = plan.moves.iter().filter(|it| usize::from(it.entry) == nth && entry.ingredient.accepts(it.resource));
            prop_assert_eq!(moves.map(|it| it.amount).sum::<u64>(), entry.amount);
        }
        prop_assert!((0..slots.len()).all(|slot| plan.amount_at(slot) <= slots[slot].amount));
    }
}
