//! The voxel world: sections, terrain, block shapes, movement and placing.
//!
//! The server decides by these functions, and the client predicts with the same ones.

mod aim;
mod growth;
mod light;
mod movement;
mod placing;
mod section;
mod shapes;
mod terrain;
mod world;

pub use aim::{Hit, REACH, aim, within_reach};
pub use growth::{Growing, weather_at};
pub use light::{Lighting, SectionLight, light_in};
pub use movement::{Body, Build, Bump, Intent, is_in_bounds};
pub use placing::{Edit, breaking, falling_with, placing, with_pipes_joined};
pub use section::*;
pub use shapes::{Bounds, Shapes};
pub use terrain::{Generator, HEIGHT_IN_SECTIONS};
pub use world::World;
