//! Calls mods in order, checks what they answer, and keeps their faults to themselves.
//!
//! Native and wasm mods are called with the same bytes, and their answers are checked by the same code. A fault discards
//! that call's effects, disables that registration until the next generation, and is reported once.

mod adapter;
mod books;
mod effects;
mod host;
mod hud;
mod machines;
mod model_answers;
mod models;
mod screens;
mod view;
mod wheel;

pub use adapter::{Adapter, Mods, Native, Program, Sandbox, registrations_of};
pub use books::BookMods;
pub use host::{Host, News};
pub use hud::HudMods;
pub use models::ModelMods;
pub use packwright_mod_api::{Press, Wielder};
