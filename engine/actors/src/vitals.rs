//! Health, food and air. Times are in ticks.

use serde::{Deserialize, Serialize};

/// A fall of up to this many blocks does no harm, and each further one costs a point of health.
const SAFE_FALL: f64 = 3.0;
/// The effort that a point of food pays for. A tick costs 1, walking 2 more, and healing a point [`HEALING`].
const MEAL: u16 = 4800;
const HEALING: u16 = 600;
const WELL_FED: u8 = 16;
/// The time between two points of healing or of starving.
const HEARTBEAT: u8 = 80;
const GASP: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vitals {
    pub health: u8,
    pub food: u8,
    pub air: u16,
    pub effort: u16,
    /// Counts up to the next heartbeat.
    pub pulse: u8,
}

impl Default for Vitals {
    fn default() -> Self {
        Self { health: Self::FULL, food: Self::FULL, air: Self::BREATH, effort: 0, pulse: 0 }
    }
}

impl Vitals {
    pub const FULL: u8 = 20;
    pub const BREATH: u16 = 300;

    pub(crate) fn tick(&mut self, is_walking: bool, is_submerged: bool) {
        self.pulse = (self.pulse % HEARTBEAT + 1) % HEARTBEAT;
        self.effort = self.effort.saturating_add(if is_walking { 3 } else { 1 });
        self.air = if is_submerged { self.air.saturating_sub(1) } else { self.air.saturating_add(5).min(Self::BREATH) };
        if self.air == 0 && self.pulse.is_multiple_of(GASP) {
            self.hurt(2);
        }
        if self.pulse == 0 && self.food == 0 {
            self.hurt(1);
        } else if self.pulse == 0 && self.food >= WELL_FED && (1..Self::FULL).contains(&self.health) {
            (self.health, self.effort) = (self.health + 1, self.effort.saturating_add(HEALING));
        }
        if self.effort >= MEAL {
            (self.effort, self.food) = (self.effort - MEAL, self.food.saturating_sub(1));
        }
    }

    /// `armor` is the percentage that is taken off.
    pub(crate) fn land(&mut self, fall: f64, armor: u32) {
        let damage = (fall - SAFE_FALL).round().max(0.0) as u32;
        self.hurt(damage.saturating_mul(100u32.saturating_sub(armor)).div_ceil(100).min(255) as u8);
    }

    fn hurt(&mut self, damage: u8) {
        self.health = self.health.saturating_sub(damage);
    }
}
