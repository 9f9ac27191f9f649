use crate::{AbilityId, Drop, Ingredient, ModelId};

#[derive(Debug)]
pub struct Creature {
    pub model: ModelId,
    pub health: u32,
    /// In blocks, and blocks a tick.
    pub speed: f64,
    pub width: f64,
    pub height: f64,
    pub tamed_by: Option<Ingredient>,
    pub rideable: bool,
    pub is_boss: bool,
    pub drops: Vec<Drop>,
    pub orders: Vec<AbilityId>,
}
