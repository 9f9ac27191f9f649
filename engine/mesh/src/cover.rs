//! Whether quads together cover a side of their cell.

use glam::Vec2;
use packwright_content::{Opacity, Side};

use crate::{Quad, face::project, quad::TOLERANCE};

/// The sweep is quadratic. Leaving rectangles out can only keep a face that might have been hidden.
const MOST_RECTANGLES: usize = 1024;

struct Rectangle {
    min: Vec2,
    max: Vec2,
}

pub(crate) fn covers<'a>(quads: impl Iterator<Item = &'a Quad>, side: Side) -> bool {
    let mut rectangles: Vec<_> = quads.filter_map(|quad| rectangle_on(quad, side)).take(MOST_RECTANGLES).collect();
    rectangles.sort_by(|a, b| a.min.y.total_cmp(&b.min.y));
    // A gap begins either at the left of the side or at the right of a rectangle.
    let starts = rectangles.iter().map(|rectangle| rectangle.max.x).chain([0.0]);
    starts.map(|x| x + TOLERANCE).filter(|x| (0.0..1.0).contains(x)).all(|x| covers_line(&rectangles, x))
}

fn covers_line(from_the_top: &[Rectangle], x: f32) -> bool {
    let crossed = from_the_top.iter().filter(|rectangle| (rectangle.min.x..rectangle.max.x).contains(&x));
    let extend =
        |reach: f32, next: &Rectangle| if next.min.y <= reach { reach.max(next.max.y + TOLERANCE) } else { reach };
    crossed.fold(TOLERANCE, extend) >= 1.0
}

/// What `quad` covers of `side`, if it is opaque, lies in that side and is lined up with its edges.
fn rectangle_on(quad: &Quad, side: Side) -> Option<Rectangle> {
    if quad.side() != side || quad.opacity() != Opacity::Opaque || quad.depth_behind(side)?.abs() > TOLERANCE {
        return None;
    }
    let [a, b, c, _] = quad.corners.map(|corner| project(side, corner.into()));
    let lined_up = [b - a, c - b].iter().all(|edge| edge.abs().min_element() < TOLERANCE);
    lined_up.then(|| Rectangle { min: a.min(c), max: a.max(c) })
}
