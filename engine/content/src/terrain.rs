use glam::IVec3;

use crate::{Stack, StateId};

#[derive(Clone, Debug)]
pub struct Terrain {
    pub rock: StateId,
    pub height: i32,
    pub relief: i32,
    /// One state for each step down from the surface.
    pub cover: Vec<StateId>,
    pub ores: Vec<Scatter<StateId>>,
    pub plants: Vec<Scatter<StateId>>,
    pub trees: Vec<Scatter<Tree>>,
    pub start_items: Vec<Stack>,
    /// By offset from the player's feet.
    pub start_blocks: Vec<(IVec3, StateId)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Scatter<T> {
    pub what: T,
    pub chance: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Tree {
    pub trunk: StateId,
    pub leaves: StateId,
}
