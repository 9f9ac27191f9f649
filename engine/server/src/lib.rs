//! The authority: it owns the world, and wires the rules to ticks and players. It reads no clock and no file.

mod actions;
mod blocks;
mod books;
mod command;
mod creatures;
mod gauges;
mod menus;
mod mods;
mod player;
mod powers;
mod report;
mod roster;
mod saving;
mod screens;
mod server;
mod sightings;
mod streaming;

pub use blocks::Unbroken;
pub use server::{Land, Server, Settings};
