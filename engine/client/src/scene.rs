use std::sync::Arc;

use glam::{DVec3, IVec3, Vec2, Vec3};
use packwright_content::ItemId;
use packwright_mesh::Baked;
use packwright_ui::Picture;
use packwright_world::Bounds;

use crate::SectionWork;

/// One frame, described for a renderer.
pub struct Scene<'a> {
    pub baked: &'a Arc<Baked>,
    /// What has changed in the world since the last frame.
    pub work: SectionWork,
    /// None draws no world, on a clear background.
    pub camera: Option<Camera>,
    /// The box of the block that the player points at.
    pub outline: Option<(IVec3, Bounds)>,
    /// From back to front.
    pub layers: Vec<Layer<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: DVec3,
    pub direction: Vec3,
    /// From the top of the frame to its bottom, in radians.
    pub field_of_view: f32,
    /// The distance at which the world has faded into the sky.
    pub horizon: f32,
}

/// A page, and the items that lie on it.
#[derive(Default)]
pub struct Layer<'a> {
    /// Whether to darken all that is behind it.
    pub dims: bool,
    pub picture: Option<&'a Picture>,
    pub icons: Vec<Icon>,
}

/// A stack to draw. Lengths are in window pixels.
#[derive(Clone, Copy, Debug)]
pub struct Icon {
    /// None is a placeholder.
    pub item: Option<ItemId>,
    pub amount: u64,
    pub centre: Vec2,
    pub size: f32,
}
