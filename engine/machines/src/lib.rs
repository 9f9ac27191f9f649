//! The machine lifecycle, and a scheduler that runs a million machines by leaving nearly all of them asleep.
//!
//! One step function holds the rules. [`Machines`] calls it only on the ticks where something can change, and derives
//! the ticks between when someone looks. The outcome is the same as stepping every machine on every tick.

mod drift;
mod fuel;
mod machine;
mod modify;
mod reload;
mod scheduler;
mod shard;
mod step;

pub use machine::Machine;
pub use scheduler::{Handle, Machines, Pace};
