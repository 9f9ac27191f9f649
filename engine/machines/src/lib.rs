//! The machine lifecycle, transfer between machines, and a scheduler that runs a million of them by leaving nearly all
//! asleep.
//!
//! One step function holds the rules. [`Machines`] calls it only on the ticks where something can change, and derives
//! the ticks between when someone looks. The outcome is the same as stepping every machine on every tick.

mod alarms;
mod answer;
mod choices;
mod control;
mod drift;
mod extensions;
mod fuel;
mod hooks;
mod image;
mod machine;
mod matching;
mod modify;
mod reload;
mod run;
mod scheduler;
mod search;
mod shard;
mod step;
mod structure;
mod survey;
mod transfer;
mod view;

pub use answer::{Answer, Obstacle};
pub use extensions::Extensions;
pub use hooks::{Effect, Event, HandlerCall, Hook, Hooks, Listener, is_runnable};
pub use image::{Image, Layout, Region, Turns};
pub use machine::{Aside, Failure, Machine, RunFlags, State};
pub use packwright_content::List;
pub use scheduler::{Machines, Pace};
pub use shard::Handle;
pub use structure::Flaw;
pub use survey::{Land, Light};
pub use view::MachineView;
