//! What packs call a `[resource]`: something that each player has an amount of.

use std::collections::BTreeMap;

pub use packwright_format::BarColumn;
use serde::{Deserialize, Serialize};

use crate::{Generation, Id, ReserveId};

#[derive(Clone, Copy, Debug)]
pub struct Reserve {
    pub max: u32,
    pub start: u32,
    /// For each tick.
    pub regeneration: f64,
    /// sRGB.
    pub color: [u8; 3],
    pub column: BarColumn,
}

/// What must be paid, all at once or not at all.
pub type Cost = Vec<(ReserveId, u32)>;

/// One player's, by name, so those of a pack that is gone wait for its return. One that is not listed is at its start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amounts(pub BTreeMap<String, u32>);

impl Amounts {
    pub fn of(&self, key: ReserveId, generation: &Generation) -> u32 {
        let (id, reserve): (&Id, _) = (generation.reserves.id(key), &generation.reserves[key]);
        self.0.get(id.as_str()).map_or(reserve.start, |amount| reserve.max.min(*amount))
    }

    /// It stops at 0 and at the maximum.
    pub fn add(&mut self, key: ReserveId, change: i64, generation: &Generation) {
        let before = self.of(key, generation);
        let after = (i64::from(before) + change).clamp(0, generation.reserves[key].max.into()) as u32;
        if after != before {
            self.0.insert(generation.reserves.id(key).to_string(), after);
        }
    }

    /// The first resource that there is too little of.
    pub fn lack(&self, cost: &Cost, generation: &Generation) -> Option<ReserveId> {
        cost.iter().find(|(key, price)| self.of(*key, generation) < *price).map(|(key, _)| *key)
    }

    /// Whether it could be paid.
    pub fn pay(&mut self, cost: &Cost, generation: &Generation) -> bool {
        let has_enough = self.lack(cost, generation).is_none();
        cost.iter().filter(|_| has_enough).for_each(|(key, price)| self.add(*key, -i64::from(*price), generation));
        has_enough
    }

    /// Fractions add up by the world's clock, so none has to be stored.
    pub fn regenerate(&mut self, tick: u64, generation: &Generation) {
        for (key, reserve) in generation.reserves.iter() {
            let gained_by = |tick: u64| (tick as f64 * reserve.regeneration).trunc() as i64;
            self.add(key, gained_by(tick + 1) - gained_by(tick), generation);
        }
    }
}
