//! What a block state does to light and to rain.

use packwright_content::{Block, Generation, Model, Opacity, StateId};
use rustc_hash::FxHashMap;

use crate::Shapes;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Optics {
    pub is_opaque: bool,
    pub stops_rain: bool,
    pub emitted: u8,
}

/// It serves generations with one `look_hash`.
#[derive(Debug, Default)]
pub(super) struct OpticsCache(FxHashMap<StateId, Optics>);

impl OpticsCache {
    pub(super) fn of(&mut self, generation: &Generation, state: StateId) -> Optics {
        if state == StateId::AIR {
            return Optics::default();
        }
        *self.0.entry(state).or_insert_with(|| {
            let (shapes, block) = (Shapes(generation), generation.block(state));
            Optics {
                is_opaque: shapes.is_full_cube(state) && !block.is_some_and(|it| is_see_through(generation, it, state)),
                stops_rain: shapes.solids(state).next().is_some() || block.is_some_and(|it| it.is_liquid),
                emitted: emitted(generation, state),
            }
        })
    }
}

pub(super) fn emitted(generation: &Generation, state: StateId) -> u8 {
    generation.emission(state).map_or(0, |emission| emission.light)
}

fn is_see_through(generation: &Generation, block: &Block, state: StateId) -> bool {
    let is_clear = |model: &Model| {
        let mut faces = model.elements.iter().flat_map(|element| &element.faces);
        faces.all(|face| {
            model.opacity.unwrap_or_else(|| generation.textures[face.surface.texture].opacity()) != Opacity::Opaque
        })
    };
    block.choices(state).flatten().all(|choice| is_clear(&generation.models[choice.pose.model]))
}
