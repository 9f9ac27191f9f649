//! Players, creatures and dropped items: what they are, and what they can do to each other and to blocks.
//!
//! The server decides by these functions, and the client predicts with the same ones.

mod character;
mod creature;
mod effects;
mod entities;
mod entity;
mod handiwork;
mod key;
mod offers;
mod powers;
mod storage;
mod ties;
mod vitals;

pub use character::{Character, Mode, Stance};
pub use creature::{Bond, Creature, Greeting};
pub use entities::Entities;
pub use entity::{Entity, Kind};
pub use handiwork::{Use, drops_of, interact, is_usable};
pub use key::PlayerKey;
pub use offers::{Offer, Source, is_granted};
pub use powers::{Hindrance, Powers};
pub use storage::Storages;
pub use ties::{Seat, Ties};
pub use vitals::Vitals;
