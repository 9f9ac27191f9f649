//! What a player has besides a body and items: resources, abilities, and the wheel that those are on.

use std::collections::{BTreeMap, BTreeSet};

use packwright_content::{AbilityId, Amounts, Generation, ReserveId, WHEEL_CELLS};
use serde::{Deserialize, Serialize};

use crate::{Source, is_granted};

/// The ticks from one payment for a switch to the next.
const PULSE: u64 = 20;

/// All of it is by name, and so is the same under any packs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Powers {
    pub amounts: Amounts,
    pub learned: BTreeSet<String>,
    /// The ticks that are left of each.
    pub cooldowns: BTreeMap<String, u32>,
    /// Those that are on, each with the tick of every second in which it is paid for.
    pub switches: BTreeMap<String, u8>,
    /// The abilities on the wheel's first page.
    pub layout: [Option<String>; WHEEL_CELLS],
    /// The number of the wheel's chosen cell, whether or not there is such a cell now.
    pub armed: Option<u32>,
    /// The mark of the item whose storage was opened last.
    pub opened: u32,
}

/// Why an ability cannot be used now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    NotGranted,
    /// With the ticks that are left.
    Cooling(u32),
    Lacks(ReserveId),
}

impl Powers {
    /// Whether it is new. It then takes the first empty cell of the wheel.
    pub fn learn(&mut self, id: &str) -> bool {
        let is_new = self.learned.insert(id.into());
        if is_new && !self.layout.iter().flatten().any(|it| it == id) {
            self.layout.iter_mut().find(|it| it.is_none()).into_iter().for_each(|cell| *cell = Some(id.into()));
        }
        is_new
    }

    /// Takes any list for a layout. What is no ability leaves its cell empty.
    pub fn arrange(&mut self, cells: &[Option<String>], generation: &Generation) {
        let exists = |id: &String| generation.abilities.find(id).is_some();
        self.layout = std::array::from_fn(|nth| cells.get(nth).cloned().flatten().filter(exists));
    }

    /// A switch that is on can always be turned off.
    pub fn hindrance(&self, key: AbilityId, is_granted: bool, generation: &Generation) -> Option<Hindrance> {
        let id = generation.abilities.id(key).as_str();
        match self.cooldowns.get(id) {
            _ if self.switches.contains_key(id) => None,
            _ if !is_granted => Some(Hindrance::NotGranted),
            Some(left) => Some(Hindrance::Cooling(*left)),
            None => self.amounts.lack(&generation.abilities[key].cost, generation).map(Hindrance::Lacks),
        }
    }

    /// Pays for an ability, and says whether its effects are now due. They are not if that turned a switch off.
    pub fn spend(
        &mut self,
        key: AbilityId,
        is_granted: bool,
        tick: u64,
        generation: &Generation,
    ) -> Result<bool, Hindrance> {
        self.hindrance(key, is_granted, generation).map_or(Ok(()), Err)?;
        let (id, ability) = (generation.abilities.id(key).as_str(), &generation.abilities[key]);
        if self.switches.remove(id).is_some() {
            return Ok(false);
        }
        self.amounts.pay(&ability.cost, generation);
        self.cooldowns.extend((ability.cooldown > 0).then(|| (id.into(), ability.cooldown)));
        self.switches.extend(ability.is_switch.then(|| (id.into(), (tick % PULSE) as u8)));
        Ok(true)
    }

    /// Returns the switches that were paid for in this tick. One goes off when it is not granted, or costs too much.
    pub fn tick(&mut self, tick: u64, sources: &[Source], generation: &Generation) -> Vec<AbilityId> {
        self.amounts.regenerate(tick, generation);
        self.cooldowns.retain(|id, left| {
            // A reload may have made it shorter.
            let whole = generation.abilities.find(id).map_or(*left, |key| generation.abilities[key].cooldown);
            *left = whole.min(left.saturating_sub(1));
            *left > 0
        });
        let mut due = Vec::new();
        self.switches.retain(|id, phase| {
            let key = generation
                .abilities
                .find(id)
                .filter(|key| generation.abilities[*key].is_switch && is_granted(id, &self.learned, sources));
            key.is_some_and(|key| {
                let is_due = tick % PULSE == u64::from(*phase);
                let is_paid = is_due && self.amounts.pay(&generation.abilities[key].cost, generation);
                due.extend(is_paid.then_some(key));
                is_paid || !is_due
            })
        });
        due
    }

    /// What is left of them in the next life.
    pub(crate) fn after_death(self) -> Self {
        Self { amounts: Amounts::default(), switches: BTreeMap::new(), ..self }
    }
}
