//! All that a player sees and does, short of a window and a GPU.
//!
//! A [`Client`] takes [`Input`], keeps a [`Replica`] of the server's world with the player's own actions already
//! applied, and describes each frame as a [`Scene`].

mod backlog;
mod baking;
mod bounds;
mod client;
mod controls;
mod dressing;
mod figures;
mod gauges;
mod hud;
mod input;
mod meshing;
mod pause;
mod prediction;
mod replica;
mod scene;
mod screen;
mod settings;
mod wardrobe;
mod window;

pub use client::Client;
pub use gauges::Gauges;
pub use input::{Button, Input, Key};
pub use meshing::{Meshing, SectionWork};
pub use replica::{ClientError, Replica, Seen};
pub use scene::{Atmosphere, Camera, Figure, Hand, Icon, Layer, Scene, Shape};
pub use screen::Screen;
pub use settings::Settings;
pub use wardrobe::{Surroundings, Wardrobe};
