//! The conformance suite: each mod here has one source, which is both linked natively and built into a module.

mod commands;
mod determinism;
mod effects;
mod example;
mod faults;
mod game;
mod handlers;
mod hooks;
mod hosting;
mod modules;
mod refusals;
mod reloading;

#[allow(unreachable_pub, reason = "it is also the root of a crate")]
#[path = "../../../../packs/hearth/mods/heat/lib.rs"]
mod heat;
#[path = "mods/needy/lib.rs"]
mod needy;
#[path = "mods/probe/lib.rs"]
mod probe;
#[path = "mods/twice/lib.rs"]
mod twice;
