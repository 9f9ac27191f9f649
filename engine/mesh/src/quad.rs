use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};
use packwright_content::{Opacity, Side};

/// One entry of the quad table: 96 bytes.
///
/// ```wgsl
/// struct Quad { corners: array<f32, 12>, uvs: array<vec2f, 4>, layer: u32, tint: u32, flags: u32, emission: u32 }
/// ```
///
/// Overlays and sprite layers lie in the plane of what they cover and come after it, so equal depths must pass.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// In blocks from the cell's least corner, anticlockwise seen from outside. The triangles are 0-1-2 and 0-2-3.
    pub corners: [[f32; 3]; 4],
    /// From 0 to 1 across an atlas layer, from its top left.
    pub uvs: [[f32; 2]; 4],
    pub layer: u32,
    /// sRGB, then 255, for `unpack4x8unorm`. White if the quad has no tint.
    pub tint: [u8; 4],
    /// Bits 0 to 2 are [`side`](Self::side), and bits 3 and 4 [`opacity`](Self::opacity): 0 is opaque, 1 cutout and
    /// 2 translucent. Then come [`SHADE`](Self::SHADE) and [`AMBIENT_OCCLUSION`](Self::AMBIENT_OCCLUSION).
    pub flags: u32,
    /// The least light that it is drawn with, from 0 to 15.
    pub emission: u32,
}

/// Lengths, in blocks, that differ by less than this are the same.
pub(crate) const TOLERANCE: f32 = 1e-4;

impl Quad {
    pub const SIDE_MASK: u32 = 7;
    pub const OPACITY_SHIFT: u32 = 3;
    /// It is darkened by the way it points.
    pub const SHADE: u32 = 1 << 5;
    /// Neighbouring cubes darken its corners.
    pub const AMBIENT_OCCLUSION: u32 = 1 << 6;

    /// The side that it most nearly faces.
    pub fn side(&self) -> Side {
        Side::ALL[(self.flags & Self::SIDE_MASK) as usize]
    }

    pub fn opacity(&self) -> Opacity {
        [Opacity::Opaque, Opacity::Cutout, Opacity::Translucent][(self.flags >> Self::OPACITY_SHIFT & 3) as usize]
    }

    /// If it squarely faces `side`, how far it lies behind that side of its cell.
    pub(crate) fn depth_behind(&self, side: Side) -> Option<f32> {
        let depths = self.corners.map(|corner| 0.5 - (Vec3::from(corner) - 0.5).dot(normal(side)));
        let level = depths.iter().all(|depth| (depth - depths[0]).abs() < TOLERANCE);
        (level && self.side() == side).then_some(depths[0])
    }
}

pub(crate) fn normal(side: Side) -> Vec3 {
    IVec3::from(side.offset()).as_vec3()
}

/// Of sides that are equally near, it is the first, whatever the rounding.
pub(crate) fn nearest_side(direction: Vec3) -> Side {
    let least = direction.abs().max_element() * (1.0 - TOLERANCE);
    Side::ALL.into_iter().find(|&side| normal(side).dot(direction) >= least).unwrap_or(Side::Up)
}
