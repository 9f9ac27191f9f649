use crate::{AbilityId, BlockId, BodyPart, ModelId};

#[derive(Debug)]
pub struct Item {
    pub model: ModelId,
    /// sRGB colours, by tint index. A sprite's layer `n` has tint index `n`.
    pub tints: Vec<[u8; 3]>,
    /// The block that it places.
    pub block: Option<BlockId>,
    pub food: u8,
    pub speed: u32,
    pub attack: u32,
    pub worn: Option<BodyPart>,
    pub armor: u32,
    pub teaches: Option<AbilityId>,
    pub abilities: Vec<AbilityId>,
    pub is_artifact: bool,
    /// Its number of slots, in whole rows.
    pub storage: usize,
    pub tunes: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Fluid {
    /// sRGB.
    pub color: [u8; 3],
}
