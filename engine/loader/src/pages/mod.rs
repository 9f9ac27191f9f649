//! The files of `pages/`, from what authors write to what is safe to hand to the page engine.
//!
//! Nothing here knows of packs, so their files and a player's overrides go through the same code.

mod address;
mod css;
mod drawing;
mod flaw;
mod html;
mod notes;
mod outline;
pub(crate) mod picture;
mod site;
mod styles;
mod template;

pub(crate) use address::{Link, resolve};
pub(crate) use flaw::{Flaw, Position};
pub(crate) use outline::Outline;
pub(crate) use site::{Cache, Site, Source};
