use glam::IVec3;
use packwright_content::{Remap, StateId};
use rustc_hash::FxHashMap;

use crate::{HEIGHT_IN_SECTIONS, Section, cell_index, section_of};

/// The sections that are loaded, by position.
#[derive(Debug, Default)]
pub struct World {
    sections: FxHashMap<IVec3, Section>,
}

impl World {
    pub fn section(&self, position: IVec3) -> Option<&Section> {
        self.sections.get(&position)
    }

    pub fn insert(&mut self, position: IVec3, section: Section) {
        self.sections.insert(position, section);
    }

    pub fn remove(&mut self, position: IVec3) {
        self.sections.remove(&position);
    }

    /// Sorted.
    pub fn positions(&self) -> Vec<IVec3> {
        let mut positions: Vec<IVec3> = self.sections.keys().copied().collect();
        positions.sort_unstable_by_key(IVec3::to_array);
        positions
    }

    /// None where no section is loaded. Above the top of the world there is always air.
    pub fn get(&self, cell: IVec3) -> Option<StateId> {
        let position = section_of(cell);
        let state = self.section(position).map(|section| section.get(cell_index(cell)));
        state.or((position.y >= HEIGHT_IN_SECTIONS).then_some(StateId::AIR))
    }

    /// Does nothing where no section is loaded.
    pub fn set(&mut self, cell: IVec3, state: StateId) {
        if let Some(section) = self.sections.get_mut(&section_of(cell)) {
            section.set(cell_index(cell), state);
        }
    }

    pub fn renumber(&mut self, remap: &Remap) {
        if remap.changes_looks() {
            self.sections.values_mut().for_each(|section| section.map_states(|state| remap.state(state)));
        }
    }
}
