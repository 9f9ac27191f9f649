//! How many hearts show the health of what the player rides.

use std::ops::RangeInclusive;

use crate::status::PER_ROW;

const MOST_BY_DEFAULT: u32 = 30;
/// What a mod's answer is brought into.
const RESIZED: RangeInclusive<f64> = 0.5..=512.0;

/// In points of health, of which two make a heart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vehicle {
    pub health: f64,
    pub max_health: f64,
}

/// It is made once in a frame, and all that depends on the hearts reads it. The default is for a player on foot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VehicleHearts {
    vehicle: Vehicle,
    hearts: f64,
}

impl VehicleHearts {
    /// Only whole hearts count, so a vehicle with one point of health has none.
    pub fn of(vehicle: Vehicle) -> Self {
        Self { vehicle, hearts: ((vehicle.max_health + 0.5) as u32 / 2).min(MOST_BY_DEFAULT).into() }
    }

    /// After a mod's answer. None refuses it.
    pub fn resized(self, hearts: f64) -> Option<Self> {
        hearts.is_finite().then(|| Self { hearts: hearts.clamp(*RESIZED.start(), *RESIZED.end()), ..self })
    }

    pub fn vehicle(self) -> Vehicle {
        self.vehicle
    }

    pub fn hearts(self) -> f64 {
        self.hearts
    }

    /// A part of a heart takes a whole one.
    pub fn containers(self) -> u32 {
        self.hearts.ceil() as u32
    }

    pub fn rows(self) -> u32 {
        self.containers().div_ceil(PER_ROW)
    }

    /// The halves of hearts that are filled.
    pub fn halves(self) -> u32 {
        self.vehicle.health.min(self.hearts * 2.0).ceil() as u32
    }
}
