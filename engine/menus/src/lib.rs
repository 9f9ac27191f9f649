//! What a player does with slots, and the values that a menu shows.
//!
//! The server decides by these functions, and the client predicts with the same ones.

mod gesture;
mod inventory;
mod readings;
mod wording;

pub use gesture::{Gesture, Menu, SlotRef};
pub use inventory::Inventory;
pub use readings::{read, status_text};
pub use wording::Wording;
