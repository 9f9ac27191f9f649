//! The conformance suite: each mod here has one source, which is both linked natively and built into a module.

mod books;
mod commands;
mod determinism;
mod effects;
mod example;
mod faults;
mod game;
mod handlers;
mod hooks;
mod hosting;
mod hud;
mod models;
mod modules;
mod refusals;
mod reloading;
mod rider;
mod screens;

#[path = "mods/eager/lib.rs"]
mod eager;
#[allow(unreachable_pub, reason = "it is also the root of a crate")]
#[path = "../../../../packs/hearth/mods/heat/lib.rs"]
mod heat;
#[path = "mods/librarian/lib.rs"]
mod librarian;
#[path = "mods/needy/lib.rs"]
mod needy;
#[path = "mods/probe/lib.rs"]
mod probe;
#[path = "mods/reins/lib.rs"]
mod reins;
#[path = "mods/tailor/lib.rs"]
mod tailor;
#[path = "mods/twice/lib.rs"]
mod twice;
