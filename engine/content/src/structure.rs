use std::{ops::RangeInclusive, sync::Arc};

use glam::IVec3;

use crate::BlockId;

#[derive(Debug)]
pub struct Structure {
    /// By offset from a core that faces north, bottom up: a place in `keys`, or None for air.
    pub cells: Vec<(IVec3, Option<u8>)>,
    pub keys: Vec<StructureKey>,
    /// The furthest that any cell lies from the core, along any axis.
    pub reach: i32,
}

#[derive(Debug)]
pub struct StructureKey {
    pub symbol: char,
    /// In the order written.
    pub blocks: Vec<BlockId>,
    pub limits: Vec<(Vec<BlockId>, RangeInclusive<u64>)>,
    pub same: bool,
    pub sets: Option<Arc<str>>,
}
