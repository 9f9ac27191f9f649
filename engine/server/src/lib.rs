//! The authority: it owns the world, and wires the rules to ticks and players. It reads no clock and no file.

mod actions;
mod blocks;
mod books;
mod command;
mod creatures;
mod deals;
mod gauges;
mod menus;
mod mods;
mod owners;
mod player;
mod powers;
mod report;
mod roster;
mod saving;
mod screens;
mod server;
mod sightings;
mod streaming;
mod trades;

pub use blocks::Unbroken;
pub use server::{Land, Server, Settings};
