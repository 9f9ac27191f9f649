pub use packwright_format::Order;

use crate::{Cost, ItemId, ReserveId, Stack};

/// The cells of a page of the wheel, and the sectors of its ring.
pub const WHEEL_CELLS: usize = 12;

#[derive(Clone, Debug)]
pub struct Ability {
    pub icon: ItemId,
    pub cost: Cost,
    /// In ticks.
    pub cooldown: u32,
    pub is_switch: bool,
    pub effects: Vec<AbilityEffect>,
}

/// Lengths are in blocks.
#[derive(Clone, Copy, Debug)]
pub enum AbilityEffect {
    Heal(u8),
    Feed(u8),
    Breathe,
    Restore(ReserveId, u32),
    Give(Stack),
    Dash(u32),
    Leap(u32),
    Blast { damage: u32, radius: u32 },
    Order(Order),
}
