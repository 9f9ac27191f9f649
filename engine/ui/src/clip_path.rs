//! Whether a point is inside an element's `clip-path`, which the page engine's hit test ignores.

use blitz_dom::Node;
use kurbo::{BezPath, Point, Rect, Shape};
use style::values::{
    computed::{
        CSSPixelLength, LengthPercentage,
        basic_shape::{ClipPath, ShapeRadius},
    },
    generics::{basic_shape::GenericBasicShape, position::GenericPositionOrAuto},
};

use crate::geometry::border_box;

fn length(length: &LengthPercentage, whole: f64) -> f64 {
    length.resolve(CSSPixelLength::new(whole as f32)).px().into()
}

/// `sides` are the distances from the centre to those that count.
fn radius(radius: &ShapeRadius, whole: f64, sides: &[f64]) -> f64 {
    let sides = sides.iter().map(|it| it.abs());
    match radius {
        ShapeRadius::Length(own) => length(&own.0, whole),
        ShapeRadius::ClosestSide => sides.fold(f64::MAX, f64::min),
        _ => sides.fold(0.0, f64::max),
    }
}

/// `point` is in GUI pixels from the corner of its border box. A `path()` or a `shape()` admits all.
pub(crate) fn admits(node: &Node, point: Point) -> bool {
    let Some(ClipPath::Shape(shape, _)) = node.primary_styles().map(|style| style.clone_clip_path()) else {
        return true;
    };
    let (width, height) = border_box(node).size().into();
    let at = |x, y| Point::new(length(x, width), length(y, height));
    let middle = Point::new(width / 2.0, height / 2.0);
    match &*shape {
        GenericBasicShape::Polygon(polygon) => {
            let mut path = BezPath::new();
            for corner in polygon.coordinates.iter().map(|it| at(&it.0, &it.1)) {
                if path.elements().is_empty() { path.move_to(corner) } else { path.line_to(corner) }
            }
            path.elements().is_empty() || {
                path.close_path();
                path.contains(point)
            }
        }
        GenericBasicShape::Rect(inset) => {
            let (near, far) = (at(&inset.rect.3, &inset.rect.0), at(&inset.rect.1, &inset.rect.2));
            Rect::new(near.x, near.y, width - far.x, height - far.y).contains(point)
        }
        GenericBasicShape::Circle(circle) => {
            let centre = if let GenericPositionOrAuto::Position(it) = &circle.position {
                at(&it.horizontal, &it.vertical)
            } else {
                middle
            };
            let sides = [centre.x, width - centre.x, centre.y, height - centre.y];
            point.distance(centre) <= radius(&circle.radius, width.hypot(height) / 2f64.sqrt(), &sides)
        }
        GenericBasicShape::Ellipse(ellipse) => {
            let centre = if let GenericPositionOrAuto::Position(it) = &ellipse.position {
                at(&it.horizontal, &it.vertical)
            } else {
                middle
            };
            let across = radius(&ellipse.semiaxis_x, width, &[centre.x, width - centre.x]);
            let down = radius(&ellipse.semiaxis_y, height, &[centre.y, height - centre.y]);
            ((point.x - centre.x) / across).hypot((point.y - centre.y) / down) <= 1.0
        }
        _ => true,
    }
}
