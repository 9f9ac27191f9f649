//! What changes with time alone. Each moment follows from the seed and the tick, so a save need not hold it.

use std::collections::BTreeSet;

use glam::IVec3;
use packwright_content::{DAY, Generation, StateId, Weather, hash_cell};

use crate::{Edit, World};

/// How long each spell of weather lasts.
const SPELL: u64 = DAY as u64 / 4;

/// The weather that sets in at `tick`, if a spell begins then. The first day is clear.
pub fn weather_at(tick: u64, seed: u64) -> Option<Weather> {
    let roll = || hash_cell(IVec3::splat((tick / SPELL) as i32), seed) % 20;
    (tick >= DAY.into() && tick.is_multiple_of(SPELL)).then(|| match roll() {
        0 => Weather::Thunder,
        1..=3 => Weather::Rain,
        _ => Weather::Clear,
    })
}

/// The cells that may grow, by the tick on which they next do.
#[derive(Default)]
pub struct Growing(BTreeSet<(u64, [i32; 3])>);

/// What `state` grows into, and the first tick from `now` on which it does so at `cell`.
fn next_step(cell: IVec3, state: StateId, now: u64, generation: &Generation) -> Option<(u64, StateId)> {
    let block = generation.block(state)?;
    let growth = block.behaviour.growth.as_ref()?;
    let older = growth.property.map(|number| &block.properties[number]).and_then(|property| {
        let value = property.values.get(property.value_in(state.0 - block.default_state.0) + 1)?;
        block.with_value(state, &property.name, value)
    });
    let phase = hash_cell(cell, 0) % growth.ticks;
    let next = older.or(growth.into.map(|block| generation.blocks[block].default_state))?;
    Some(((now + phase).next_multiple_of(growth.ticks) - phase, next))
}

impl Growing {
    /// Must be told of every block that is set. `now` is the first tick that has not had its growth.
    pub fn note(&mut self, cell: IVec3, state: StateId, now: u64, generation: &Generation) {
        self.0.extend(next_step(cell, state, now, generation).map(|(due, _)| (due, cell.to_array())));
    }

    pub fn take_due(&mut self, now: u64, world: &World, generation: &Generation) -> Vec<Edit> {
        let mut edits = Vec::new();
        while let Some(&(_, cell)) = self.0.first().filter(|(due, _)| *due <= now) {
            self.0.pop_first();
            let step = world.get(cell.into()).and_then(|state| next_step(cell.into(), state, now, generation));
            edits.extend(step.filter(|(due, _)| *due == now).map(|(_, next)| (cell.into(), next)));
        }
        edits
    }
}
