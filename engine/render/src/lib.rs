//! Draws a client's [`Scene`](packwright_client::Scene) with wgpu, in a window or off-screen.
//!
//! Sections are lists of `(cell, quad)` records, from which the vertex shader pulls its vertices. Colours are blended
//! as sRGB values, as pages' are.

mod arena;
mod camera;
mod compute;
mod digits;
mod gpu;
mod layers;
mod pipelines;
mod renderer;
mod sections;
mod tables;

pub use gpu::{Gpu, GpuError};
pub use renderer::Renderer;
pub use sections::Mesher;
