//! What the kernels select and what the shaders draw, on whatever adapter there is.

mod animation;
mod atmosphere;
mod blocks;
mod figures;
mod kernels;
mod light;
mod propagation;
mod stage;
mod streaming;
mod translucency;
