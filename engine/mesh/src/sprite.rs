//! Sprites, extruded from their pixels.

use glam::{IVec2, Vec2, Vec3};
use packwright_content::{Side, Surface, Texture};

use crate::face::{Patch, box_corners, project};

const BACK: f32 = 7.5 / 16.0;
const FRONT: f32 = 8.5 / 16.0;
/// A layer whose outline has more straight pieces than this has only a front and a back.
const MOST_EDGES: usize = 2048;

/// Pixels in a line whose `side` is open, from the corner `min` to the corner `max`.
struct Edge {
    side: Side,
    min: IVec2,
    max: IVec2,
}

pub(crate) fn patches(layer: usize, surface: Surface, texture: &Texture) -> impl Iterator<Item = Patch> {
    let size = IVec2::new(texture.width as i32, texture.height as i32);
    let sheets = [Side::South, Side::North].map(|side| Edge { side, min: IVec2::ZERO, max: size });
    let pixel = size.as_vec2().recip();
    sheets.into_iter().chain(outline(texture, size).unwrap_or_default()).map(move |Edge { side, min, max }| {
        let (min, max) = (min.as_vec2() * pixel, max.as_vec2() * pixel);
        let corners = box_corners(Vec3::new(min.x, 1.0 - max.y, BACK), Vec3::new(max.x, 1.0 - min.y, FRONT), side);
        // An edge lies between two pixels, and shows the middle of the one inside.
        let [x, y, _] = side.offset();
        let inward = Vec2::new(-x as f32, y as f32) * pixel / 2.0;
        let uvs = corners.map(|corner| project(Side::South, corner) + inward);
        Patch { corners, uvs, side, cull: None, surface, tint: Some(layer), shade: true, emission: 0 }
    })
}

/// An animated sprite has the edges of all its frames. Each shows only while the pixel inside it is drawn.
fn outline(texture: &Texture, size: IVec2) -> Option<Vec<Edge>> {
    let filled = |frame: &[[u8; 4]], at: IVec2| {
        at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all() && frame[(at.x + at.y * size.x) as usize][3] > 0
    };
    let mut edges = Vec::new();
    for side in [Side::Down, Side::Up, Side::West, Side::East] {
        let [x, y, _] = side.offset();
        let (outward, along) = (IVec2::new(x, -y), IVec2::new(y, x).abs());
        let open = |at| texture.frames().iter().any(|frame| filled(frame, at) && !filled(frame, at + outward));
        let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        for min in pixels.filter(|&at| open(at) && !open(at - along)) {
            if edges.len() == MOST_EDGES {
                return None;
            }
            let further = (1..).take_while(|&step| open(min + along * step)).count();
            edges.push(Edge { side, min, max: min + along * further as i32 + 1 });
        }
    }
    Some(edges)
}
