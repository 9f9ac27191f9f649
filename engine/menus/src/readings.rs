use packwright_content::{Generation, Named, Reading, Status, Value, WaitingFor};
use packwright_machines::Machine;

/// What a machine is doing, in the words that players see.
pub fn status_text(machine: &Machine) -> &'static str {
    match (machine.status(), machine.waiting_for()) {
        _ if machine.kind().is_none() => "Its pack is not loaded",
        (Status::Idle, _) => "Idle",
        (Status::Working, _) => "Working",
        (Status::Suspended, _) => "Suspended",
        (_, Some(WaitingFor::Fuel)) => "Waiting for fuel",
        (_, Some(WaitingFor::Input)) => "Waiting for input",
        (_, Some(WaitingFor::Output)) => "Waiting for room in the output",
        (_, Some(WaitingFor::Condition) | None) => "Waiting for the right conditions",
    }
}

pub fn read(reading: &Reading, machine: &Machine, generation: &Generation, language: &str) -> Value {
    let fraction = |part: f64, whole: f64| Value::Number(if whole > 0.0 { (part / whole).min(1.0) } else { 0.0 });
    // How much a trait holds, and how much it would if every slot were full.
    let fill = |name: &str| {
        let Some(store) = machine.kind().and_then(|kind| generation.machines[kind].find_trait(name)) else {
            return (0.0, 0.0);
        };
        let slots = &machine.slots()[store.slots.clone()];
        let shares =
            slots.iter().map(|it| (it.amount as f64, store.capacity.min(generation.max_stack(it.resource)) as f64));
        let (amount, fullness) =
            shares.fold((0.0, 0.0), |(sum, full), (amount, most)| (sum + amount, full + amount / most));
        (amount, fullness / slots.len() as f64)
    };
    match reading {
        Reading::Name => {
            Value::Text(machine.kind().map(|kind| generation.title(Named::Machine(kind), language)).unwrap_or_default())
        }
        Reading::Status => Value::Text(status_text(machine).into()),
        Reading::Running => Value::Flag(machine.status() == Status::Working),
        Reading::Burning => Value::Flag(machine.fuel_time() > 0),
        Reading::Progress => Value::Number(machine.progress().into()),
        Reading::Duration => Value::Number(machine.duration().into()),
        Reading::ProgressFraction => fraction(machine.progress().into(), machine.duration().into()),
        Reading::FuelTime => Value::Number(machine.fuel_time().into()),
        Reading::FuelFraction => fraction(machine.fuel_time().into(), machine.fuel_duration().into()),
        Reading::TraitAmount(name) => Value::Number(fill(name).0),
        Reading::TraitFraction(name) => fraction(fill(name).1, 1.0),
    }
}
