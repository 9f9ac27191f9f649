//! What a block state is to walk into and to point at, worked out from its model.

use glam::{DVec3, IVec3, Vec3};
use packwright_content::{Element, Generation, Pose, StateId};

use crate::World;

/// An axis-aligned box, in blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const CELL: Self = Self { min: Vec3::ZERO, max: Vec3::ONE };

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn of(element: &Element, pose: Pose) -> Self {
        let placement = element.placement();
        let corner = |n: i32| {
            let far = (IVec3::splat(n) & IVec3::new(1, 2, 4)).cmpne(IVec3::ZERO);
            let point = pose.turn(placement.transform_point3(Vec3::select(far, element.to, element.from)));
            let point = point.clamp(Vec3::ZERO, Vec3::ONE);
            Self { min: point, max: point }
        };
        (1..8).map(corner).fold(corner(0), Self::union)
    }
}

/// Works shapes out as they are asked for. A player touches only a few cells in a tick.
#[derive(Clone, Copy)]
pub struct Shapes<'a>(pub &'a Generation);

impl<'a> Shapes<'a> {
    /// Of a part with several looks, the first gives the shape.
    fn elements(self, state: StateId) -> impl Iterator<Item = (&'a Element, Pose)> {
        let blocks = self.0.block_of(state).map(|block| &self.0.blocks[block]).into_iter();
        let poses =
            blocks.flat_map(move |block| block.choices(state)).filter_map(|mut choices| Some(choices.next()?.pose));
        poses.flat_map(move |pose| self.0.models[pose.model].elements.iter().map(move |element| (element, pose)))
    }

    fn is_placeholder(self, state: StateId) -> bool {
        state.0 >= self.0.state_count()
    }

    /// The boxes that stop a player. Flat elements, such as a plant's, do not.
    pub fn solids(self, state: StateId) -> impl Iterator<Item = Bounds> {
        let is_solid = self.0.block_of(state).is_some_and(|block| self.0.blocks[block].solid);
        let thick = self.elements(state).filter(move |(element, _)| is_solid && element.from.cmpne(element.to).all());
        thick.map(|(element, pose)| Bounds::of(element, pose)).chain(self.is_placeholder(state).then_some(Bounds::CELL))
    }

    /// The box that a player points at. A block that draws nothing fills its cell, so that it can be removed.
    pub fn outline(self, state: StateId) -> Option<Bounds> {
        let drawn = self.elements(state).map(|(element, pose)| Bounds::of(element, pose)).reduce(Bounds::union);
        (!self.is_vacant(state)).then(|| drawn.unwrap_or(Bounds::CELL))
    }

    /// Whether a block can take its place: it is air, or a liquid.
    pub fn is_vacant(self, state: StateId) -> bool {
        state == StateId::AIR || self.0.block(state).is_some_and(|block| block.is_liquid)
    }

    pub fn is_liquid_at(self, world: &World, point: DVec3) -> bool {
        world.get(point.floor().as_ivec3()).is_some_and(|state| state != StateId::AIR && self.is_vacant(state))
    }

    pub fn is_full_cube(self, state: StateId) -> bool {
        self.solids(state).any(|solid| solid == Bounds::CELL)
    }
}
