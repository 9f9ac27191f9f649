use glam::{DVec3, IVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Bounds, Shapes, World};

// Lengths are in blocks, and times in ticks.
const HALF_WIDTH: f64 = 0.3;
const HEIGHT: f64 = 1.8;
const EYE_HEIGHT: f64 = 1.62;
const STEP_HEIGHT: f64 = 0.6;
const WALK_SPEED: f64 = 0.22;
const JUMP_SPEED: f64 = 0.49;
const GRAVITY: f64 = 0.08;
const FALL_LIMIT: f64 = 3.0;
/// Boxes closer than this are touching, not overlapping.
const SKIN: f64 = 1e-6;

/// What a player asks of their body during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub forward: i8,
    pub right: i8,
    pub jump: bool,
    /// Radians clockwise from north, seen from above.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
}

impl Intent {
    pub fn direction(self) -> Vec3 {
        Vec3::new(self.yaw.sin() * self.pitch.cos(), self.pitch.sin(), -self.yaw.cos() * self.pitch.cos())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The middle of the soles.
    pub feet: DVec3,
    pub fall_speed: f64,
    pub grounded: bool,
}

/// A box in the world: its least and greatest corners.
type Solid = (DVec3, DVec3);

fn extent(feet: DVec3) -> Solid {
    (feet - DVec3::new(HALF_WIDTH, 0.0, HALF_WIDTH), feet + DVec3::new(HALF_WIDTH, HEIGHT, HALF_WIDTH))
}

fn in_world(cell: IVec3, bounds: Bounds) -> Solid {
    (cell.as_dvec3() + bounds.min.as_dvec3(), cell.as_dvec3() + bounds.max.as_dvec3())
}

fn overlaps(a: Solid, b: Solid) -> glam::BVec3 {
    (a.0 + SKIN).cmplt(b.1) & (b.0 + SKIN).cmplt(a.1)
}

impl Body {
    pub fn standing_in(cell: IVec3) -> Self {
        Self { feet: cell.as_dvec3() + DVec3::new(0.5, 0.0, 0.5), ..Self::default() }
    }

    pub fn eye(&self) -> DVec3 {
        self.feet + DVec3::Y * EYE_HEIGHT
    }

    pub fn cell(&self) -> IVec3 {
        self.feet.floor().as_ivec3()
    }

    pub(crate) fn collides(&self, cell: IVec3, bounds: Bounds) -> bool {
        overlaps(extent(self.feet), in_world(cell, bounds)).all()
    }

    /// One tick of walking, jumping and falling. What is not loaded is a wall.
    pub fn step(&mut self, intent: Intent, world: &World, shapes: Shapes<'_>) {
        let (sin, cos) = f64::from(intent.yaw).sin_cos();
        let wish = DVec3::new(sin, 0.0, -cos) * f64::from(intent.forward)
            + DVec3::new(cos, 0.0, sin) * f64::from(intent.right);
        let walk = wish.normalize_or_zero() * WALK_SPEED;
        if self.grounded && intent.jump {
            self.fall_speed = -JUMP_SPEED;
        }
        self.fall_speed = (self.fall_speed + GRAVITY).min(FALL_LIMIT);

        let solids = self.solids_near(world, shapes);
        let slide = |feet, axis, distance| slide(feet, axis, distance, &solids);
        let across = |feet| slide(slide(feet, 0, walk.x), 2, walk.z);
        let fallen = slide(self.feet, 1, -self.fall_speed);
        let was_stopped = (fallen.y - (self.feet.y - self.fall_speed)).abs() > SKIN;
        self.grounded = was_stopped && self.fall_speed > 0.0;
        if was_stopped {
            self.fall_speed = 0.0;
        }
        self.feet = across(fallen);

        let gained = |feet: DVec3| (feet - fallen).dot(walk);
        let lifted = slide(fallen, 1, STEP_HEIGHT);
        let stepped_up = slide(across(lifted), 1, fallen.y - lifted.y);
        if self.grounded && gained(stepped_up) > gained(self.feet) + SKIN {
            self.feet = stepped_up;
        }
    }

    fn solids_near(&self, world: &World, shapes: Shapes<'_>) -> Vec<Solid> {
        let (min, max) = extent(self.feet);
        let low = (min - DVec3::new(WALK_SPEED, self.fall_speed.max(0.0), WALK_SPEED)).floor().as_ivec3();
        let high = (max + DVec3::new(WALK_SPEED, STEP_HEIGHT, WALK_SPEED)).floor().as_ivec3();
        let mut solids = Vec::new();
        for y in low.y..=high.y {
            for cell in (low.z..=high.z).flat_map(|z| (low.x..=high.x).map(move |x| IVec3::new(x, y, z))) {
                match world.get(cell) {
                    Some(state) => solids.extend(shapes.solids(state).map(|bounds| in_world(cell, bounds))),
                    None => solids.push(in_world(cell, Bounds::CELL)),
                }
            }
        }
        solids
    }
}

/// Moves along one axis until something is in the way. A box that the body is already inside does not stop it.
fn slide(mut feet: DVec3, axis: usize, mut distance: f64, solids: &[Solid]) -> DVec3 {
    let body = extent(feet);
    for solid in solids.iter().filter(|solid| overlaps(body, **solid).bitmask() | 1 << axis == 0b111) {
        let (ahead, behind) = (solid.0[axis] - body.1[axis], solid.1[axis] - body.0[axis]);
        if distance > 0.0 && ahead >= -SKIN {
            distance = distance.min(ahead.max(0.0));
        } else if distance < 0.0 && behind <= SKIN {
            distance = distance.max(behind.min(0.0));
        }
    }
    feet[axis] += distance;
    feet
}
