use std::collections::BTreeMap;

use glam::{Affine3A, EulerRot, Mat3, Quat, Vec3};

use crate::{DisplayContext, GuiLight, ModelId, Side, TextureId};

impl ModelId {
    /// A chequered cube, for blocks with no art and for content that is gone.
    pub const PLACEHOLDER_BLOCK: Self = Self(0);
    /// A chequered sprite, for items likewise.
    pub const PLACEHOLDER_ITEM: Self = Self(1);
}

/// A model with its parents and texture variables resolved.
#[derive(Debug)]
pub struct Model {
    pub elements: Vec<Element>,
    /// Sprites to extrude from their pixels, back to front. A model has these or elements.
    pub layers: Vec<Surface>,
    pub display: BTreeMap<DisplayContext, Transform>,
    pub ambient_occlusion: bool,
    pub gui_light: GuiLight,
    /// None leaves it to each texture's pixels.
    pub opacity: Option<Opacity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opacity {
    Opaque,
    /// Each pixel is drawn whole or not at all.
    Cutout,
    Translucent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub texture: TextureId,
    pub force_translucent: bool,
}

/// A box. Lengths are in sixteenths of a block.
#[derive(Clone, Debug)]
pub struct Element {
    pub from: Vec3,
    pub to: Vec3,
    pub tilt: Option<Tilt>,
    pub shade: bool,
    pub light_emission: u8,
    pub faces: Vec<Face>,
}

#[derive(Clone, Copy, Debug)]
pub struct Tilt {
    pub origin: Vec3,
    /// About x, then y, then z, each anticlockwise seen from the axis's positive end.
    pub degrees: Vec3,
    pub rescale: bool,
}

impl Element {
    /// Takes a corner of the box to where it is in the model, in blocks.
    pub fn placement(&self) -> Affine3A {
        let to_blocks = Affine3A::from_scale(Vec3::splat(1.0 / 16.0));
        let Some(Tilt { origin, degrees, rescale }) = self.tilt else { return to_blocks };
        let [x, y, z] = degrees.to_array().map(f32::to_radians);
        let turn = Mat3::from_euler(EulerRot::ZYX, z, y, x);
        let reach = Vec3::from_array([turn.x_axis, turn.y_axis, turn.z_axis].map(|axis| axis.abs().max_element()));
        let linear = if rescale { turn * Mat3::from_diagonal(reach.recip()) } else { turn };
        to_blocks * Affine3A::from_mat3_translation(linear, origin - linear * origin)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub side: Side,
    pub surface: Surface,
    /// Left, top, right and bottom, in sixteenths of the texture. None follows the box's position.
    pub uv: Option<[f32; 4]>,
    /// Clockwise quarter turns of the texture.
    pub turns: u8,
    pub cull: Option<Side>,
    pub tint: Option<u8>,
}

/// An item's pose in one context.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub degrees: Vec3,
    /// In sixteenths of a block.
    pub translation: Vec3,
    pub scale: Vec3,
}

impl Transform {
    fn matrix(self) -> Affine3A {
        let [x, y, z] = self.degrees.to_array().map(f32::to_radians);
        let turn = Quat::from_euler(EulerRot::XYZ, x, y, z);
        Affine3A::from_scale_rotation_translation(self.scale, turn, self.translation / 16.0)
    }

    /// For a model that stays in its cell.
    pub fn about_middle(self) -> Affine3A {
        Affine3A::from_translation(Vec3::splat(0.5)) * self.matrix() * Affine3A::from_translation(Vec3::splat(-0.5))
    }
}

impl Model {
    pub const MAX_FACES: usize = 4096;

    /// Takes a point of the model, in blocks, to its place in `context`, where the model's middle is the origin.
    pub fn pose_in(&self, context: DisplayContext) -> Affine3A {
        let centred = Affine3A::from_translation(Vec3::splat(-0.5));
        self.display.get(&context).map_or(centred, |pose| pose.matrix() * centred)
    }
}
