//! A furnace takes time to heat and to cool.

use packwright_mod_api::{Answer, Effect, Machine, Value};

/// It gets no colder than this.
const AIR: i64 = 20;
/// In degrees a tick.
const HEATING: i64 = 5;
const COOLING: i64 = 3;

pub fn follow_target(furnace: &Machine) -> Answer {
    let value = |name| furnace.values.get(name).and_then(Value::int).unwrap_or(AIR);
    let (now, goal) = (value("temperature"), value("target").min(value("limit")).max(AIR));
    match goal.clamp(now - COOLING, now + HEATING) {
        next if next == now => Answer::yes(),
        next => Answer::yes().with(Effect::SetValue("temperature".into(), next.into())),
    }
}
