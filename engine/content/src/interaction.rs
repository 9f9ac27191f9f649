//! What players and time do to blocks.

use crate::{BlockId, Ingredient, Stack, When};

#[derive(Debug)]
pub struct Drop {
    pub stack: Stack,
    pub chance: f64,
    pub tool: Option<Ingredient>,
    pub when: When,
}

#[derive(Debug)]
pub struct Interaction {
    pub item: Option<Ingredient>,
    pub when: When,
    pub takes: u64,
    pub damage: u32,
    pub gives: Vec<Drop>,
    /// Properties' names and their new values.
    pub state: Vec<(String, String)>,
    pub into: Option<BlockId>,
}

#[derive(Debug)]
pub struct Growth {
    pub ticks: u64,
    /// Its place among the block's.
    pub property: Option<usize>,
    pub into: Option<BlockId>,
}

/// How a block answers to players and to time.
#[derive(Debug)]
pub struct Behaviour {
    /// The ticks that breaking it takes by hand.
    pub hardness: u32,
    /// The items whose `speed` counts against it.
    pub tool: Option<Ingredient>,
    pub drops: Vec<Drop>,
    pub interactions: Vec<Interaction>,
    pub growth: Option<Growth>,
    /// Sorted. Empty if it can be placed anywhere.
    pub stands_on: Vec<BlockId>,
    pub menu: Option<crate::MenuId>,
    pub is_frame: bool,
}
