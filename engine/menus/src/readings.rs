//! The values that a menu shows of its machine.

use packwright_content::*;
use packwright_machines::{Handle, Machine, Machines};

use crate::Wording;

const ENERGY_COLOR: [u8; 3] = [0xf2, 0xc9, 0x4c];

/// What a machine is doing, in the words that players see. Nothing for one that only holds things.
pub fn status_text(machine: &Machine, generation: &Generation) -> &'static str {
    let Some(kind) = machine.kind().map(|kind| &generation.machines[kind]) else { return "Its pack is not loaded" };
    match (machine.status(), machine.waiting_for()) {
        _ if kind.structure.is_some() && !machine.is_formed() => "Not built",
        _ if kind.recipe_type.is_none() => "",
        (Status::Idle, _) => "Idle",
        (Status::Working, _) => "Working",
        (Status::Suspended, _) => "Paused",
        (_, Some(WaitingFor::Fuel)) => "Waiting for fuel",
        (_, Some(WaitingFor::Input)) => "Waiting for input",
        (_, Some(WaitingFor::Output)) => "Waiting for room in the output",
        (_, Some(WaitingFor::Condition) | None) => "Waiting for the right conditions",
    }
}

/// A part of a structure has its core's status.
pub fn read(reading: &Reading, handle: Handle, machines: &mut Machines, wording: Wording<'_>) -> Value {
    let generation = wording.catalog.generation();
    match reading {
        Reading::Why => Value::Text(wording.why(handle, machines).join("\n")),
        Reading::Needs => Value::Text(wording.needs(handle, machines).join("\n")),
        Reading::Ready => Value::Flag(machines.is_ready(handle)),
        Reading::HasChosen => {
            Value::Flag(machines.view(handle, |it| it.choices().any(|recipe| it.is_locked_to(recipe))) == Some(true))
        }
        Reading::LeastWanted(name) | Reading::MostWanted(name) => {
            let (least, most) =
                machines.view(handle, |it| it.wanted_range(name)).flatten().unwrap_or(0..=0).into_inner();
            Value::Number(if matches!(reading, Reading::LeastWanted(_)) { least } else { most } as f64)
        }
        Reading::Status => {
            let status = status_text(machines.look(machines.core_of(handle)), generation);
            Value::Text(generation.text(status, wording.language).into())
        }
        Reading::Condition(label) => Value::Flag(machines.view(handle, |it| it.meets(label)) == Some(true)),
        own => read_own(own, machines.look(handle), wording).unwrap_or(Value::Text(String::new())),
    }
}

/// None for a mod's, and for a player's.
pub fn read_list(
    list: &ListReading,
    handle: Handle,
    machines: &mut Machines,
    wording: Wording<'_>,
) -> Option<Vec<Row>> {
    let stacks: Vec<Stack> = match list {
        ListReading::Reasons => {
            let lines = wording.why(handle, machines).into_iter().take(MOST_ROWS);
            return Some(lines.map(|line| Row::from([("text".into(), Value::Text(line))])).collect());
        }
        ListReading::Products => products(machines.look(machines.core_of(handle))).collect(),
        ListReading::Choices => {
            return machines.view(handle, |view| {
                view.choices().take(MOST_ROWS).map(|it| choice_row(it, view.is_locked_to(it), wording)).collect()
            });
        }
        ListReading::Stacks(name) => {
            let machine = machines.look(handle);
            let store = wording.catalog.generation().machines[machine.kind()?].find_trait(name)?;
            packwright_inventory::totals(machine.slots()[store.slots.clone()].iter().copied()).into_vec()
        }
        ListReading::Mod(..) | ListReading::Reserves | ListReading::Abilities | ListReading::Change(_) => return None,
    };
    Some(stacks.into_iter().take(MOST_ROWS).map(|stack| stack_row(stack, wording)).collect())
}

/// As the lists of stacks have it.
pub fn stack_row(stack: Stack, wording: Wording<'_>) -> Row {
    let fields = [
        ("item", Value::Item(wording.catalog.resource_name(stack.resource), stack.amount)),
        ("name", Value::Text(wording.title(stack.resource))),
        ("amount", Value::Number(stack.amount as f64)),
        ("text", Value::Text(wording.stack(stack))),
    ];
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// A recipe is shown as the first thing that it gives, or else by its name.
fn choice_row(recipe: &Recipe, is_chosen: bool, wording: Wording<'_>) -> Row {
    let bare = || {
        let name = Value::Text(recipe.id.title());
        let fields = [("item", Value::NO_ITEM), ("name", name.clone()), ("amount", Value::Number(0.0)), ("text", name)];
        fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
    };
    let mut row = outputs(recipe).next().map_or_else(bare, |it| stack_row(it, wording));
    row.insert("chosen".into(), Value::Flag(is_chosen));
    row
}

fn products(machine: &Machine) -> impl Iterator<Item = Stack> {
    machine.run().into_iter().flat_map(outputs)
}

fn outputs(recipe: &Recipe) -> impl Iterator<Item = Stack> {
    recipe.outputs.iter().filter_map(|entry| Some(Stack::new(*entry.ingredient.members().first()?, entry.total())))
}

fn fraction(part: f64, whole: f64) -> Value {
    Value::Number(if whole > 0.0 { (part / whole).min(1.0) } else { 0.0 })
}

fn read_own(reading: &Reading, machine: &Machine, wording: Wording<'_>) -> Option<Value> {
    let generation = wording.catalog.generation();
    let kind = &generation.machines[machine.kind()?];
    let value = |name| kind.find_value(name).map(|number| (kind.values[number].kind, &machine.values()[number]));
    Some(match reading {
        Reading::Name => Value::Text(generation.title(Named::Machine(machine.kind()?), wording.language)),
        Reading::Running => Value::Flag(machine.status() == Status::Working),
        Reading::Burning => Value::Flag(machine.fuel_time() > 0),
        Reading::Suspended => Value::Flag(machine.status() == Status::Suspended),
        Reading::Formed => Value::Flag(machine.is_formed()),
        Reading::Progress => Value::Number(machine.progress().into()),
        Reading::Duration => Value::Number(machine.duration().into()),
        Reading::ProgressFraction => fraction(machine.progress().into(), machine.duration().into()),
        Reading::FuelTime => Value::Number(machine.fuel_time().into()),
        Reading::FuelFraction => {
            fraction(machine.fuel_time().into(), machine.last_fuel().map_or(0, |it| it.duration).into())
        }
        Reading::RunningTime => Value::Number(machine.running_time() as f64),
        Reading::Product => products(machine)
            .find(|it| generation.item(*it).is_some())
            .map_or(Value::NO_ITEM, |it| Value::Item(wording.catalog.resource_name(it.resource), it.amount)),
        Reading::Trait(name, part) => {
            let store = kind.find_trait(name)?;
            read_trait(*part, store, &machine.slots()[store.slots.clone()], wording)
        }
        Reading::Value(name) => Value::Number(value(name)?.1.number() as f64),
        Reading::ValueIsOn(name) => Value::Flag(value(name)?.1.number() != 0),
        Reading::ValueText(name) => Value::Text(match value(name)? {
            (_, Setting::Recipe(recipe)) => recipe.as_ref().map_or(wording.text("Any"), Id::title),
            (ValueType::Bool, flag) => wording.text(if flag.number() == 0 { "Off" } else { "On" }),
            (_, number) => number.number().to_string(),
        }),
        _ => return None,
    })
}

/// From 0 to 1.
pub(crate) fn fullness(store: &Trait, slots: impl Iterator<Item = Stack>, generation: &Generation) -> f64 {
    let size = |stack: Stack| store.capacity.min(generation.max_stack(stack.resource));
    slots.map(|it| it.amount as f64 / size(it) as f64).sum::<f64>() / store.slots.len().max(1) as f64
}

fn read_trait(part: TraitReading, store: &Trait, slots: &[Stack], wording: Wording<'_>) -> Value {
    let (generation, totals) = (wording.catalog.generation(), packwright_inventory::totals(slots.iter().copied()));
    match part {
        TraitReading::Amount => Value::Number(slots.iter().map(|it| it.amount as f64).sum()),
        TraitReading::Fraction => fraction(fullness(store, slots.iter().copied(), generation), 1.0),
        TraitReading::Text => Value::Text(match (store.kind, slots, &totals[..]) {
            (TraitType::Energy, [held], _) => format!("{} / {}", held.amount, store.capacity),
            (.., []) => wording.text("Empty"),
            (TraitType::Fluids, [held], _) => {
                format!("{} {} / {} mB", wording.title(held.resource), held.amount, store.capacity)
            }
            (.., all) => all.iter().map(|it| wording.stack(*it)).collect::<Vec<_>>().join(", "),
        }),
        TraitReading::Color => Value::Color(match totals.first().and_then(|it| generation.named(it.resource)) {
            Some(Named::Fluid(fluid)) => generation.fluids[fluid].color,
            _ => ENERGY_COLOR,
        }),
    }
}
