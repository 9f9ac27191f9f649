use glam::IVec3;

use crate::{BiomeId, CreatureId, Stack, StateId};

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
    pub sea: Option<Sea>,
    pub creatures: Vec<Scatter<CreatureId>>,
    pub avatar: Option<CreatureId>,
    pub biomes: Vec<BiomeId>,
    pub start_items: Vec<Stack>,
    pub start_blocks: Vec<StartBlock>,
}

#[derive(Clone, Debug)]
pub struct StartBlock {
    /// From the player's feet.
    pub offset: IVec3,
    pub state: StateId,
    /// By the number of a trait of its machine.
    pub contents: Vec<(usize, Stack)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Scatter<T> {
    pub what: T,
    pub chance: f64,
    /// The lowest and the highest.
    pub heights: [i32; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Sea {
    pub water: StateId,
    pub level: i32,
    pub bed: Option<StateId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Tree {
    pub trunk: StateId,
    pub leaves: StateId,
}
