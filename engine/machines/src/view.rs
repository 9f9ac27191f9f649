use glam::IVec3;
use packwright_content::*;

use crate::step::Step;

/// A machine as it is at the moment of a hook.
#[derive(Clone, Copy)]
pub struct MachineView<'a>(pub(crate) &'a Step<'a>);

impl<'a> MachineView<'a> {
    pub fn generation(self) -> &'a Generation {
        self.0.world.generation
    }

    pub fn tick(self) -> u64 {
        self.0.world.tick
    }

    pub fn cell(self) -> IVec3 {
        self.0.state.cell
    }

    pub fn status(self) -> Status {
        self.0.state.status
    }

    pub fn progress(self) -> u32 {
        self.0.state.progress
    }

    pub fn fuel_time(self) -> u32 {
        self.0.state.fuel_time
    }

    /// The slots of its trait of this name, or of a part's.
    pub fn slots(self, name: &str) -> Option<&'a [Stack]> {
        self.0.find_trait(name).map(|store| self.slots_of(store))
    }

    pub fn value(self, name: &str) -> Option<&'a Setting> {
        self.0.state.values().get(self.0.kind.find_value(name)?)
    }

    pub fn kind(self) -> MachineId {
        self.0.state.kind.expect("only a machine that a pack defines is stepped")
    }

    /// With those of its structure's parts.
    pub fn traits(self) -> &'a [Trait] {
        self.0.traits
    }

    pub fn slots_of(self, store: &Trait) -> &'a [Stack] {
        &self.0.state.slots[store.slots.clone()]
    }

    pub fn mod_state(self, id: &Id) -> Option<&'a ModValue> {
        self.0.state.aside.as_ref()?.mod_states.get(id)
    }

    /// Whether the conditions with this label hold, whoever has them: the machine, a modifier or a recipe.
    pub fn meets(self, label: &str) -> bool {
        self.0.kind.senses(self.generation()).labelled.get(label).is_some_and(|all| self.0.unmet(all) == 0)
    }

    /// It differs from cell to cell, and from world to world.
    pub fn seed(self) -> u64 {
        hash_cell(self.cell(), self.0.world.seed)
    }
}
