//! All that a player sees and does, short of a window and a GPU.
//!
//! A [`Client`] takes [`Input`], keeps a [`Replica`] of the server's world with the player's own actions already
//! applied, and describes each frame as a [`Scene`].

mod aids;
mod backlog;
mod baking;
mod book_screen;
mod bounds;
mod client;
mod controls;
mod dressing;
mod figures;
mod gauges;
mod hud;
mod input;
mod interface;
mod lookup;
mod menu_screen;
mod meshing;
mod pause;
mod picker;
mod prediction;
mod preview;
mod replica;
mod sample;
mod scene;
mod screen;
mod settings;
mod tooltip;
mod wardrobe;
mod wheel;

pub use client::Client;
pub use gauges::Gauges;
pub use hud::{Arrangement, Board, Fixed};
pub use input::{Button, Input, Key};
pub use interface::{Interface, Overrider};
pub use meshing::{Meshing, SectionWork};
pub use replica::{ClientError, Replica, Seen};
pub use sample::sample_screen;
pub use scene::{Atmosphere, Camera, Figure, Hand, Icon, Layer, Miniature, Scene, Shape, Swatch};
pub use screen::Screen;
pub use settings::{Settings, WheelSettings};
pub use wardrobe::{Surroundings, Wardrobe};
