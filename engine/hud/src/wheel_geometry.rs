//! Where the wheel's sectors are. Drawing, pointing and the icons all ask here.

use std::f32::consts::TAU;

use glam::Vec2;
use packwright_content::WHEEL_CELLS;

const SPAN: f32 = TAU / WHEEL_CELLS as f32;
const RADIUS: f32 = 92.0;
/// Left around the ring, for the sector that grows and for the page's name.
const MARGIN: f32 = 16.0;

/// Of the middle of a sector, in radians clockwise from straight up.
pub fn sector_angle(sector: usize) -> f32 {
    sector as f32 * SPAN
}

/// The direction of the middle of a sector, with y downward.
pub fn sector_direction(sector: usize) -> Vec2 {
    let (sin, cos) = sector_angle(sector).sin_cos();
    Vec2::new(sin, -cos)
}

/// The sector that lies this way from the centre, however near or far. The centre itself is in none.
pub fn sector_at(offset: Vec2) -> Option<usize> {
    let turns = (offset.x.atan2(-offset.y) / SPAN).round().rem_euclid(WHEEL_CELLS as f32);
    (offset != Vec2::ZERO && offset.is_finite()).then_some(turns as usize)
}

/// The ring's outer radius, which shrinks to fit a small window.
pub fn ring_radius(window: Vec2) -> f32 {
    (RADIUS * (window.min_element() / 2.0 / (RADIUS + MARGIN)).min(1.0)).floor()
}
