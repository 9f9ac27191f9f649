//! The world database, and the versioned types that it stores.
//!
//! A [`Store`] is one redb file. Each save is one transaction, made from a [`Snapshot`] and the machines' regions as of
//! the same tick. [`Autosave`] writes them off the tick thread. Records hold names, never a generation's numbers.

mod autosave;
mod books;
mod database;
mod error;
pub mod nbt;
mod player_file;
mod powers;
mod records;
mod snapshot;
mod store;
mod stored;
mod ties;

pub use autosave::{Autosave, Saved};
pub use error::SaveError;
pub use player_file::PlayerFile;
pub use snapshot::{Globals, Loaded, Resident, Saveable, Snapshot};
pub use store::Store;

/// The version of the format that is written. Every earlier one must still be read.
pub const FORMAT: u32 = 1;
