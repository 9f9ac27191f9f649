//! The files of `pages/`, from what authors write to what is safe to hand to the page engine.
//!
//! Nothing here knows of packs, so their files and a player's overrides go through the same code.

mod address;
mod cache;
mod checked;
mod css;
mod drawing;
mod flaw;
mod html;
mod notes;
mod outline;
mod overrides;
pub(crate) mod picture;
mod site;
mod styles;
mod template;

pub(crate) use address::{Link, resolve};
pub(crate) use cache::Cache;
pub(crate) use checked::Source;
pub(crate) use flaw::{Flaw, Position};
pub(crate) use outline::Outline;
pub use overrides::override_pages;
pub(crate) use site::Site;

/// Tables of names are kept here as words with spaces between them.
fn is_among(name: &str, names: &str) -> bool {
    names.contains(name) && names.split_ascii_whitespace().any(|it| it == name)
}
