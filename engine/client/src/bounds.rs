//! The positions that a client accepts from a server.

use packwright_protocol::Update;
use packwright_world::{EDGE, is_in_bounds};

/// Whether every position and direction in it is one that a world can have.
pub(crate) fn lies_in_bounds(update: &Update) -> bool {
    match update {
        Update::Column(column, _) | Update::ForgetColumn(column) => {
            is_in_bounds((column.as_dvec2() * f64::from(EDGE)).extend(0.0))
        }
        Update::State(state) => {
            state.stance.body.is_sound()
                && state.stance.intent.direction().is_finite()
                && state.edits.iter().all(|(cell, _)| is_in_bounds(cell.as_dvec3()))
        }
        Update::Sightings(changed, _) => changed.iter().all(|it| is_in_bounds(it.feet) && it.yaw.is_finite()),
        _ => true,
    }
}
