//! The faces of a model's boxes: where their corners are, and which part of a texture they show.

use glam::{Mat3, Vec2, Vec3};
use packwright_content::{Element, Face, Side, Surface};

use crate::quad::{nearest_side, normal};

/// A quad before it has a place in the atlas and a colour.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    /// In blocks, anticlockwise seen from outside.
    pub corners: [Vec3; 4],
    /// From 0 to 1 across the texture.
    pub uvs: [Vec2; 4],
    /// The side of its box that it is, however that is tilted.
    pub side: Side,
    pub cull: Option<Side>,
    pub surface: Surface,
    pub tint: Option<usize>,
    pub shade: bool,
    pub emission: u8,
}

impl Patch {
    /// Turns it about the middle of its cell.
    pub(crate) fn turned(self, rotation: Mat3, uvlock: bool) -> Self {
        let turn = |point: Vec3| rotation * (point - 0.5) + 0.5;
        let turn_side = |side| nearest_side(rotation * normal(side));
        let side = turn_side(self.side);
        // A locked texture is read as if it were painted on the cell's side, which stays still as the model turns.
        let lock = |uv| project(side, turn(unproject(self.side, uv)));
        let uvs = if uvlock { self.uvs.map(lock) } else { self.uvs };
        Self { corners: self.corners.map(turn), uvs, side, cull: self.cull.map(turn_side), ..self }
    }
}

pub(crate) fn patches(element: &Element) -> impl Iterator<Item = Patch> {
    let placement = element.placement();
    element.faces.iter().map(move |&Face { side, surface, uv, turns, cull, tint }| {
        let corners = box_corners(element.from, element.to, side);
        let mut uvs = match uv {
            Some([left, top, right, bottom]) => {
                [[left, top], [left, bottom], [right, bottom], [right, top]].map(|uv| Vec2::from(uv) / 16.0)
            }
            None => corners.map(|corner| project(side, corner / 16.0)),
        };
        uvs.rotate_left(usize::from(turns) % 4);
        Patch {
            corners: corners.map(|corner| placement.transform_point3(corner)),
            uvs,
            side,
            cull,
            surface,
            tint: tint.map(usize::from),
            shade: element.shade,
            emission: element.light_emission,
        }
    })
}

/// The top left, bottom left, bottom right and top right of one side of a box.
pub(crate) fn box_corners(from: Vec3, to: Vec3, side: Side) -> [Vec3; 4] {
    let (right, down) = texture_axes(side);
    [-right - down, down - right, right + down, right - down]
        .map(|across| Vec3::select((normal(side) + across).cmpgt(Vec3::ZERO), to, from))
}

/// Where `point` falls on a texture that fills one side of the cell.
pub(crate) fn project(side: Side, point: Vec3) -> Vec2 {
    let (right, down) = texture_axes(side);
    Vec2::new((point - 0.5).dot(right), (point - 0.5).dot(down)) + 0.5
}

fn unproject(side: Side, uv: Vec2) -> Vec3 {
    let (right, down) = texture_axes(side);
    right * (uv.x - 0.5) + down * (uv.y - 0.5) + 0.5
}

/// The directions of a texture's right and bottom.
fn texture_axes(side: Side) -> (Vec3, Vec3) {
    match side {
        Side::Down => (Vec3::X, Vec3::NEG_Z),
        Side::Up => (Vec3::X, Vec3::Z),
        Side::North => (Vec3::NEG_X, Vec3::NEG_Y),
        Side::South => (Vec3::X, Vec3::NEG_Y),
        Side::West => (Vec3::Z, Vec3::NEG_Y),
        Side::East => (Vec3::NEG_Z, Vec3::NEG_Y),
    }
}
