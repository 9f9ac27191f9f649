use glam::{DVec3, IVec3, Vec3};
use packwright_content::Side;
use serde::{Deserialize, Serialize};

use crate::{Body, Shapes, World};

/// How far a player can point, in blocks.
pub const REACH: f32 = 5.0;

/// The side of a block that a player points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hit {
    pub cell: IVec3,
    pub side: Side,
    pub upper_half: bool,
}

/// Whether a player could be pointing at `cell`. It allows for the cell's size and for a tick of movement.
pub fn within_reach(body: &Body, cell: IVec3) -> bool {
    body.eye().distance(cell.as_dvec3() + 0.5) <= f64::from(REACH) + 2.0
}

/// The first block that a ray from `eye` meets within reach.
pub fn aim(world: &World, shapes: Shapes<'_>, eye: DVec3, direction: Vec3) -> Option<Hit> {
    let mut cell = eye.floor().as_ivec3();
    let rising = direction.cmpge(Vec3::ZERO);
    let pace = Vec3::select(
        direction.abs().cmplt(Vec3::splat(1e-9)),
        Vec3::splat(1e9) * Vec3::select(rising, Vec3::ONE, Vec3::NEG_ONE),
        direction.recip(),
    );
    loop {
        let origin = (eye - cell.as_dvec3()).as_vec3();
        if let Some(bounds) = shapes.outline(world.get(cell)?) {
            let enter = (Vec3::select(rising, bounds.min, bounds.max) - origin) * pace;
            let leave = (Vec3::select(rising, bounds.max, bounds.min) - origin) * pace;
            let (distance, axis) = (enter.max_element(), enter.max_position());
            if (0.0..=leave.min_element().min(REACH)).contains(&distance) {
                let facing_back = [Side::West, Side::Down, Side::North][axis];
                let side = if rising.test(axis) { facing_back } else { facing_back.opposite() };
                return Some(Hit { cell, side, upper_half: origin.y + direction.y * distance > 0.5 });
            }
        }
        let exits = (Vec3::select(rising, Vec3::ONE, Vec3::ZERO) - origin) * pace;
        if !exits.cmple(Vec3::splat(REACH)).any() {
            return None;
        }
        let axis = exits.min_position();
        cell[axis] += if rising.test(axis) { 1 } else { -1 };
    }
}
