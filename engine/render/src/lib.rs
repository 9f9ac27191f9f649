//! Draws a client's [`Scene`](packwright_client::Scene) with wgpu, in a window or off-screen.
//!
//! Sections are lists of `(cell, quad)` records, from which the vertex shader pulls its vertices. Their light lies
//! beside the records, so changing it is an upload and not a remesh. Colours are blended as sRGB values, as pages' are.

mod air;
mod arena;
mod camera;
mod compute;
mod digits;
mod durability;
mod figures;
mod gpu;
mod layers;
mod lights;
mod pipelines;
mod rain;
mod renderer;
mod resident;
mod sections;
mod sight;
mod tables;
mod uploads;
mod world_pass;

pub use compute::ResidentPlans;
pub use gpu::{Gpu, GpuError};
pub use renderer::Renderer;
pub use sections::{Counts, Mesher};
