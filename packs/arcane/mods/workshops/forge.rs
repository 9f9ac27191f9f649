//! A piece stays hot for only so many strikes. The state is how many it has had.

use packwright_mod_api::{Answer, Effect, Machine, Value};

const STRIKES: i64 = 8;

pub fn strikes_left(table: &Machine) -> i64 {
    STRIKES - table.state.int().unwrap_or(0)
}

/// The screen's own action has already moved the meter.
pub fn count_strike(table: &Machine) -> Answer {
    match strikes_left(table) {
        ..=0 => new_piece().with(Effect::Tell("The piece has gone cold, and is heated afresh".into())),
        left => Answer::yes().set_state(STRIKES - left + 1),
    }
}

pub fn new_piece() -> Answer {
    Answer::yes().set_state(Value::Nothing).with(Effect::SetValue("meter".into(), 0.into()))
}
