//! Compares a machine with what a test expects of it.

use glam::IVec3;
use packwright_base::{Code, Diagnostic};
use packwright_content::*;
use packwright_inventory::totals;
use packwright_machines::{Handle, Machine, Machines};
use packwright_menus::Wording;

/// One copy of something that a test placed.
pub(crate) struct Subject<'a> {
    pub name: &'a str,
    pub cell: IVec3,
    /// None if it has no machine, or is broken.
    pub handle: Option<Handle>,
    /// What the test's player has had from it.
    pub given: &'a [Stack],
}

/// The key, the expected value and the actual one.
type Mismatch = (String, String, String);

pub(crate) fn failures(
    expectation: &Expectation,
    subject: &Subject<'_>,
    machines: &mut Machines,
    wording: Wording<'_>,
) -> Vec<Diagnostic> {
    let mut failures = Vec::new();
    for (check, place) in &expectation.checks {
        if let Some((key, expected, actual)) = mismatch(check, subject, machines, wording) {
            let (tick, Subject { name, cell, .. }) = (expectation.tick, subject);
            let message = format!("tick {tick}: {key} of {name:?} at {cell}: expected {expected}, actual {actual}");
            let why = subject
                .handle
                .filter(|_| !matches!(check, Check::Why(_)))
                .map(|it| wording.why(it, machines).join("; "));
            failures.push(Diagnostic {
                help: why.filter(|it| !it.is_empty()),
                ..Diagnostic::new(Code::FailedExpectation, place.clone(), message)
            });
        }
    }
    failures
}

fn compare<T: PartialEq + ToString>(key: &str, expected: T, actual: T) -> Option<Mismatch> {
    (expected != actual).then(|| (key.into(), expected.to_string(), actual.to_string()))
}

fn mismatch(check: &Check, subject: &Subject<'_>, machines: &mut Machines, wording: Wording<'_>) -> Option<Mismatch> {
    let generation = wording.catalog.generation();
    match (check, subject.handle) {
        (Check::Gave(expected), _) => {
            compare_totals(|| "gave".into(), expected, subject.given.iter().copied(), false, generation)
        }
        (_, None) => Some(("the state".into(), "a machine".into(), "nothing".into())),
        (Check::Why(expected), Some(handle)) => {
            let actual = wording.why(handle, machines).join("; ");
            (!actual.to_lowercase().contains(&expected.to_lowercase()))
                .then(|| ("why".into(), format!("{expected:?}"), format!("{actual:?}")))
        }
        (_, Some(handle)) => machine_mismatch(check, machines.look(handle), generation),
    }
}

fn machine_mismatch(check: &Check, machine: &Machine, generation: &Generation) -> Option<Mismatch> {
    let kind = &generation.machines[machine.kind()?];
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
        Check::RunningTime(ticks) => compare("running_time", *ticks, machine.running_time()),
        Check::Formed(formed) => compare("formed", *formed, machine.is_formed()),
        Check::Value(number, expected) => {
            let show = |setting: &Setting| match (setting, kind.values[*number].kind) {
                (Setting::Recipe(Some(id)), _) => id.to_string(),
                (_, ValueType::Int) => setting.number().to_string(),
                _ => (setting.number() != 0).to_string(),
            };
            compare(&format!("values.{}", kind.values[*number].name), show(expected), show(&machine.values()[*number]))
        }
        Check::Contents { store: None, totals } => {
            compare_totals(|| format!("contents.{OVERFLOW}"), totals, machine.overflow(), false, generation)
        }
        Check::Contents { store: Some(store), totals } => {
            let Trait { name, kind, slots, .. } = &kind.traits[*store];
            let held = machine.slots()[slots.clone()].iter().copied();
            compare_totals(|| format!("contents.{name}"), totals, held, *kind == TraitType::Energy, generation)
        }
        Check::Gave(_) | Check::Why(_) => None,
    }
}

/// A resource without its components and its wear.
pub(crate) fn plain(resource: Resource, generation: &Generation) -> Resource {
    generation.item_of(resource).map_or(resource, Resource::of_item)
}

fn compare_totals(
    key: impl Fn() -> String,
    expected: &[Stack],
    held: impl Iterator<Item = Stack>,
    is_energy: bool,
    generation: &Generation,
) -> Option<Mismatch> {
    let actual = totals(held.map(|it| Stack::new(plain(it.resource, generation), it.amount)));
    let entry = |stack: &Stack| match generation.named(stack.resource) {
        Some(named) => format!(" {:?} = {}", generation.id_of(named), stack.amount),
        None => format!(" energy = {}", stack.amount),
    };
    // As a test would write it.
    let show = |stacks: &[Stack]| match stacks {
        _ if is_energy => stacks.first().map_or(0, |it| it.amount).to_string(),
        [] => "{}".into(),
        _ => format!("{{{} }}", stacks.iter().map(entry).collect::<Vec<_>>().join(",")),
    };
    (actual[..] != *expected).then(|| (key(), show(expected), show(&actual)))
}
