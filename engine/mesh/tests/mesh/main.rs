//! Tests through the public API, on packs loaded from memory.

mod atlas;
mod edits;
mod faces;
mod items;
mod kernel;
mod limits;
mod pack;
mod reloads;
mod states;
