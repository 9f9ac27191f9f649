//! The rules of the HUD.

mod layout;
mod placement;
mod wheel;
