//! The light in one cell, worked out when it is asked for.

use std::collections::VecDeque;

use glam::IVec3;
use packwright_content::{Generation, Opacity, Side, StateId};
use packwright_machines::Light;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{EDGE, HEIGHT_IN_SECTIONS, Shapes, World, cell_index, section_of};

const FULL: u8 = Light::REACH as u8;

/// Sky light falls straight down at full strength. Both kinds lose a level for each other step, and stop at opaque cubes.
pub fn light_in(world: &World, generation: &Generation, origin: IVec3) -> Light {
    let mut lookout = Lookout { world, generation, opaque: FxHashMap::default() };
    let emitted = |state: StateId| generation.emission(state).map_or(0, |it| it.light);
    let sections = (0..27).filter_map(|n| world.section(section_of(origin) + IVec3::new(n % 3, n / 9, n / 3 % 3) - 1));
    let brightest = sections.flat_map(|section| section.palette()).map(|state| emitted(*state)).max().unwrap_or(0);

    let (mut light, mut seen, mut queue) =
        (Light::default(), FxHashSet::from_iter([origin]), VecDeque::from([(origin, 0)]));
    while let Some((cell, distance)) = queue.pop_front() {
        if light.sky >= FULL - distance && light.block >= brightest.saturating_sub(distance) {
            break;
        }
        let state = world.get(cell).unwrap_or_default();
        light.block = light.block.max(emitted(state).saturating_sub(distance));
        if lookout.is_opaque(state) {
            continue;
        }
        if light.sky < FULL - distance && lookout.sees_sky(cell) {
            light.sky = FULL - distance;
        }
        let next = Side::ALL.into_iter().map(|side| cell + IVec3::from(side.offset()));
        queue.extend(next.filter(|near| seen.insert(*near)).map(|near| (near, distance + 1)));
    }
    light
}

struct Lookout<'a> {
    world: &'a World,
    generation: &'a Generation,
    opaque: FxHashMap<StateId, bool>,
}

impl Lookout<'_> {
    fn is_opaque(&mut self, state: StateId) -> bool {
        let generation = self.generation;
        let is_clear = |model: &packwright_content::Model| {
            let mut faces = model.elements.iter().flat_map(|element| &element.faces);
            faces.all(|face| {
                model.opacity.unwrap_or_else(|| generation.textures[face.surface.texture].opacity()) != Opacity::Opaque
            })
        };
        let is_see_through = || {
            let choices = generation.block(state).into_iter().flat_map(|block| block.choices(state)).flatten();
            generation.block(state).is_some()
                && choices.into_iter().all(|choice| is_clear(&generation.models[choice.pose.model]))
        };
        state != StateId::AIR
            && *self.opaque.entry(state).or_insert_with(|| Shapes(generation).is_full_cube(state) && !is_see_through())
    }

    fn sees_sky(&mut self, cell: IVec3) -> bool {
        let (world, own) = (self.world, section_of(cell));
        let above = (own.y..HEIGHT_IN_SECTIONS.max(own.y + HEIGHT_IN_SECTIONS))
            .filter_map(|y| Some((y, world.section(own.with_y(y))?)));
        let mut states = above.flat_map(|(y, section)| {
            ((y * EDGE).max(cell.y + 1)..(y + 1) * EDGE).map(move |y| section.get(cell_index(cell.with_y(y))))
        });
        !states.any(|state| self.is_opaque(state))
    }
}
