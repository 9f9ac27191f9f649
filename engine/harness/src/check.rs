//! Compares a machine with what a test expects of it.

use packwright_base::{Code, Diagnostic};
use packwright_content::{Check, Expectation, Generation, Group, Identity, Resource, Stack, TraitType, WaitingFor};
use packwright_inventory::totals;
use packwright_machines::Machine;

pub(crate) fn failures(
    expectation: &Expectation,
    group: &Group,
    machine: &Machine,
    generation: &Generation,
) -> Vec<Diagnostic> {
    let mut failures = Vec::new();
    for (check, place) in &expectation.checks {
        if let Some((key, expected, actual)) = mismatch(check, machine, generation) {
            let (tick, name, cell) = (expectation.tick, &group.name, machine.cell());
            let message = format!("tick {tick}: {key} of {name:?} at {cell}: expected {expected}, actual {actual}");
            failures.push(Diagnostic::new(Code::FailedExpectation, place.clone(), message));
        }
    }
    failures
}

/// The key, the expected value and the actual one, if they differ.
fn mismatch(check: &Check, machine: &Machine, generation: &Generation) -> Option<(String, String, String)> {
    fn compare<T: PartialEq + ToString>(key: &str, expected: T, actual: T) -> Option<(String, String, String)> {
        (expected != actual).then(|| (key.into(), expected.to_string(), actual.to_string()))
    }
    match check {
        Check::Status(status) => compare("status", status.name(), machine.status().name()),
        Check::WaitingFor(reason) => {
            compare("waiting_for", reason.name(), machine.waiting_for().map_or("nothing", WaitingFor::name))
        }
        Check::Recipe(recipe) => compare(
            "recipe",
            generation.recipes.id(*recipe).as_str(),
            machine.run().map_or("none", |run| run.id.as_str()),
        ),
        Check::Progress(ticks) => compare("progress", *ticks, machine.progress()),
        Check::Duration(ticks) => compare("duration", *ticks, machine.duration()),
        Check::FuelTime(ticks) => compare("fuel_time", *ticks, machine.fuel_time()),
        Check::Contents { store, totals: expected } => {
            let store = &generation.machines[machine.kind()?].traits[*store];
            let plain = |it: &Stack| {
                Stack::new(generation.item_of(it.resource).map_or(it.resource, Resource::of_item), it.amount)
            };
            let actual = totals(machine.slots()[store.slots.clone()].iter().map(plain));
            let show = |stacks| describe(stacks, store.kind, generation);
            (actual[..] != expected[..]).then(|| (format!("contents.{}", store.name), show(expected), show(&actual)))
        }
    }
}

/// As a test would write it.
fn describe(stacks: &[Stack], kind: TraitType, generation: &Generation) -> String {
    let entry = |stack: &Stack| match generation.resource(stack.resource).map(|info| &info.identity) {
        Some(Identity::Item { item, .. }) => format!(" {:?} = {}", generation.items.id(*item), stack.amount),
        Some(Identity::Fluid(fluid)) => format!(" {:?} = {}", generation.fluids.id(*fluid), stack.amount),
        _ => stack.amount.to_string(),
    };
    match (kind, stacks) {
        (TraitType::Energy, _) => stacks.first().map_or("0".into(), entry),
        (_, []) => "{}".into(),
        _ => format!("{{{} }}", stacks.iter().map(entry).collect::<Vec<_>>().join(",")),
    }
}
