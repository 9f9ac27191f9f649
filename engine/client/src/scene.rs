use std::sync::Arc;

use glam::{Affine3A, DVec3, IVec3, Quat, Vec2, Vec3};
use packwright_content::{CreatureId, DAY, Sky, StateId};
use packwright_mesh::{Baked, ItemLook};
use packwright_ui::{Area, Picture};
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
    /// How far the outlined block has been broken, from 0 to 1.
    pub cracks: f32,
    pub atmosphere: Atmosphere,
    /// What stands in the world besides its blocks.
    pub figures: Vec<Figure>,
    /// What the player holds, drawn in the corner of the view.
    pub hand: Option<Hand>,
    /// From back to front.
    pub layers: Vec<Layer<'a>>,
}

impl<'a> Scene<'a> {
    /// Blocks at noon, with nothing else.
    pub fn of_blocks(baked: &'a Arc<Baked>, work: SectionWork, camera: Option<Camera>) -> Self {
        let (outline, cracks, atmosphere, figures, hand, layers) = Default::default();
        Self { baked, work, camera, outline, cracks, atmosphere, figures, hand, layers }
    }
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

#[derive(Clone, Copy, Debug)]
pub struct Atmosphere {
    pub sky: Sky,
    /// The clock of the rain's fall, and of animated textures.
    pub seconds: f64,
    /// Whether the eye is in a liquid.
    pub is_submerged: bool,
}

impl Atmosphere {
    pub fn tick(&self) -> u64 {
        (self.seconds * f64::from(packwright_protocol::TICK_RATE)) as u64
    }
}

/// A clear noon.
impl Default for Atmosphere {
    fn default() -> Self {
        Self { sky: Sky { time_of_day: DAY / 4, ..Sky::default() }, seconds: 0.0, is_submerged: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub shape: Shape,
    pub at: DVec3,
    /// Takes a point of the model, in blocks, to its offset from `at`.
    pub pose: Affine3A,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Item(ItemLook),
    /// None is a placeholder.
    Creature(Option<CreatureId>),
}

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub item: ItemLook,
    /// How far through a swing it is, from 0 to 1.
    pub swing: f32,
}

/// A page, and the items that lie on it.
#[derive(Default)]
pub struct Layer<'a> {
    /// Whether to darken all that is behind it.
    pub dims: bool,
    pub picture: Option<&'a Picture>,
    pub icons: Vec<Icon>,
    /// They go over the icons.
    pub swatches: Vec<Swatch>,
    pub miniatures: Vec<Miniature>,
}

/// A plain rectangle, in window pixels.
#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    pub corners: [Vec2; 2],
    /// sRGB and alpha.
    pub color: [u8; 4],
}

/// Blocks, drawn small in a rectangle of a page.
#[derive(Clone, Debug)]
pub struct Miniature {
    pub blocks: Arc<[(IVec3, StateId)]>,
    /// The least and greatest cells of the box that must fit, however it is turned.
    pub bounds: [IVec3; 2],
    pub turn: Quat,
    pub area: Area,
}

/// A stack to draw. Lengths are in window pixels.
#[derive(Clone, Copy, Debug)]
pub struct Icon {
    pub item: ItemLook,
    pub amount: u64,
    /// The share of its durability that a used tool has left.
    pub condition: Option<f32>,
    pub centre: Vec2,
    pub size: f32,
    /// The corners of the box outside which it is cut off.
    pub clip: Option<[Vec2; 2]>,
}
