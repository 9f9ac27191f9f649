//! Turns models and sections into quads to draw, in three steps.
//!
//! 1. [`Baked`] holds every quad that a generation's blocks and items can show, and the [`Atlas`] of their textures.
//! 2. A [`Plan`] freezes one section and what its neighbours hide of it, so that another thread or a GPU can go on.
//! 3. [`select`] lists the plan's quads as the [`Record`]s of a [`Mesh`].
//!
//! ```
//! use glam::IVec3;
//! use packwright_content::{Generation, StateId};
//! use packwright_mesh::{Baked, Plan, select};
//! use packwright_world::Section;
//!
//! fn quads_of_a_floating_cube(generation: &Generation, stone: StateId) -> usize {
//!     let baked = Baked::new(generation);
//!     let (air, solid) = (Section::filled(StateId::AIR), Section::filled(stone));
//!     let mut sections = [Some(&air); 27];
//!     sections[packwright_mesh::neighbour_index(IVec3::ZERO)] = Some(&solid);
//!     let plan = Plan::new(&baked, IVec3::ZERO, 0, &sections);
//!     select(&plan, &baked).records.len() // 6 × 16 × 16
//! }
//! ```

mod atlas;
mod baked;
mod cover;
mod cubes;
mod cull;
mod edit;
mod entry;
mod face;
mod geometry;
mod item;
mod liquid;
mod look;
mod mesh;
mod mips;
pub mod naive;
mod neighbourhood;
mod panes;
mod passages;
mod places;
mod plan;
mod quad;
mod reel;
mod select;
mod shape;
mod shown;
mod sprite;
mod tally;

pub use atlas::{Atlas, Region};
pub use baked::Baked;
pub use fearless_simd::Level;
pub use geometry::{ALWAYS, Geometry, RUNS, Span};
pub use item::{BakedItem, ItemLook};
pub use mesh::{Mesh, Record};
pub use neighbourhood::neighbour_index;
pub use panes::Panes;
pub use passages::Passages;
pub use plan::Plan;
pub use quad::Quad;
pub use reel::{Moment, Reel};
pub use select::{select, select_with_level};
