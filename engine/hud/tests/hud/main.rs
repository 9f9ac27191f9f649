//! The rules of the HUD.

mod wheel;
