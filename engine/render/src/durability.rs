//! What a used tool has left, as a bar along the foot of its icon.

use glam::{Vec2, Vec4};
use packwright_client::Icon;

/// In sixteenths of the icon.
const LENGTH: f32 = 12.0;
const TRACK: Vec4 = Vec4::new(0.08, 0.07, 0.1, 1.0);

/// The least and greatest corners of each rectangle, and its colour, which goes from green through yellow to red.
pub(crate) fn bar(icon: &Icon) -> impl Iterator<Item = ([Vec2; 2], Vec4)> {
    let unit = icon.size / 16.0;
    let start = icon.centre.round() + Vec2::new(-LENGTH / 2.0, 5.0) * unit;
    icon.condition.into_iter().flat_map(move |share| {
        let share = share.clamp(0.0, 1.0);
        let colour = Vec4::new((2.2 - 2.0 * share).min(0.95), (0.15 + 1.5 * share).min(0.85), 0.15, 1.0);
        [
            ([start, start + Vec2::new(LENGTH, 2.0) * unit], TRACK),
            ([start, start + Vec2::new((LENGTH * share).ceil(), 1.0) * unit], colour),
        ]
    })
}
