//! The light of every section, kept for what is lit on the CPU and for meshes that come later.

use std::sync::Arc;

use glam::{DVec3, IVec3, Vec2};
use packwright_world::{EDGE, SectionLight, section_of};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Lights(FxHashMap<IVec3, Arc<SectionLight>>);

impl Lights {
    pub(crate) fn set(&mut self, position: IVec3, light: Option<Arc<SectionLight>>) {
        match light {
            Some(light) => self.0.insert(position, light),
            None => self.0.remove(&position),
        };
    }

    pub(crate) fn of(&self, position: IVec3) -> &SectionLight {
        static UNKNOWN: SectionLight = SectionLight::OPEN_SKY;
        self.0.get(&position).map_or(&UNKNOWN, |light| light)
    }

    /// The sky's level and blocks', from 0 to 15.
    pub(crate) fn levels_at(&self, point: DVec3) -> Vec2 {
        let position = section_of(point.floor().as_ivec3());
        self.of(position).around((point - (position * EDGE).as_dvec3()).as_vec3())
    }

    pub(crate) fn is_rained_on(&self, cell: IVec3) -> bool {
        self.of(section_of(cell)).is_rained_on(cell & (EDGE - 1))
    }
}
