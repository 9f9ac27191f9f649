//! All that a player sees and does, short of a window and a GPU.
//!
//! A [`Client`] takes [`Input`], keeps a [`Replica`] of the server's world with the player's own actions already
//! applied, and describes each frame as a [`Scene`].

mod client;
mod controls;
mod hud;
mod meshing;
mod replica;
mod scene;
mod screen;

pub use client::Client;
pub use controls::{Button, Input, Key};
pub use meshing::{Meshing, SectionWork};
pub use replica::{ClientError, OpenMenu, Replica};
pub use scene::{Atmosphere, Camera, Figure, Hand, Icon, Layer, Scene, Shape};
pub use screen::Screen;
