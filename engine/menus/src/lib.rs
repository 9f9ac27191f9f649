//! What a player does with slots, and the values that a menu shows.
//!
//! The server decides by these functions, and the client predicts with the same ones.

mod crafting;
mod deal;
mod gauges;
mod gesture;
mod inventory;
mod offer;
mod player_lists;
mod readings;
mod sending;
mod session;
mod slots;
mod wording;

pub use crafting::{Craft, crafts, is_instant};
pub use deal::{Counter, Dealt, Order};
pub use gauges::read_gauges;
pub use gesture::{Click, Gesture};
pub use inventory::Inventory;
pub use offer::{Offer, terms_of};
pub use player_lists::{ability_rows, reserve_rows};
pub use readings::{read, read_list, stack_row, status_text};
pub use session::Session;
pub use slots::{Menu, SlotRef};
pub use wording::Wording;
