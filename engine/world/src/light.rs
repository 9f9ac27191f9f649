//! Sky light and block light.
//!
//! Sky light falls straight down at full strength. Both kinds lose a level for each other step, and stop at opaque
//! cubes. What is not loaded is air. [`light_in`] searches outward from one cell and keeps nothing, which suits a
//! machine's question. [`Lighting`] gives the same values for whole sections, to draw them by.

mod lighting;
mod optics;
mod section_light;
mod spread;
mod survey;

use std::collections::VecDeque;

use glam::IVec3;
use packwright_content::{Generation, Side, StateId};
use packwright_machines::Light;
use rustc_hash::FxHashSet;

use crate::{EDGE, HEIGHT_IN_SECTIONS, World, cell_index, neighbourhood, section_of};
pub use lighting::Lighting;
use optics::{OpticsCache, emitted};
pub use section_light::SectionLight;

const FULL: u8 = Light::REACH as u8;

/// The light in one cell, worked out when it is asked for.
pub fn light_in(world: &World, generation: &Generation, origin: IVec3) -> Light {
    let mut optics = OpticsCache::default();
    let mut is_opaque = |state: StateId| optics.of(generation, state).is_opaque;
    let sections = neighbourhood().filter_map(|offset| world.section(section_of(origin) + offset));
    let states = sections.flat_map(|section| section.palette());
    let brightest = states.map(|state| emitted(generation, *state)).max().unwrap_or(0);

    let (mut light, mut seen, mut queue) =
        (Light::default(), FxHashSet::from_iter([origin]), VecDeque::from([(origin, 0)]));
    while let Some((cell, distance)) = queue.pop_front() {
        if light.sky >= FULL - distance && light.block >= brightest.saturating_sub(distance) {
            break;
        }
        let state = world.get(cell).unwrap_or_default();
        light.block = light.block.max(emitted(generation, state).saturating_sub(distance));
        if is_opaque(state) {
            continue;
        }
        if light.sky < FULL - distance && !states_above(world, cell).any(&mut is_opaque) {
            light.sky = FULL - distance;
        }
        let next = Side::ALL.into_iter().map(|side| cell + IVec3::from(side.offset()));
        queue.extend(next.filter(|near| seen.insert(*near)).map(|near| (near, distance + 1)));
    }
    light
}

fn states_above(world: &World, cell: IVec3) -> impl Iterator<Item = StateId> {
    let own = section_of(cell);
    let above = (own.y..HEIGHT_IN_SECTIONS.max(own.y + HEIGHT_IN_SECTIONS))
        .filter_map(move |y| Some((y, world.section(own.with_y(y))?)));
    above.flat_map(move |(y, section)| {
        ((y * EDGE).max(cell.y + 1)..(y + 1) * EDGE).map(move |y| section.get(cell_index(cell.with_y(y))))
    })
}
