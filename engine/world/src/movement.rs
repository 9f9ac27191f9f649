use glam::{DVec3, IVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Bounds, Shapes, World};

// Lengths are in blocks, and times in ticks.
/// How far the eye is below the top of the head.
const BROW: f64 = 0.18;
const STEP_HEIGHT: f64 = 0.6;
const JUMP_SPEED: f64 = 0.49;
const GRAVITY: f64 = 0.08;
const FALL_LIMIT: f64 = 3.0;
const FLYING_CLIMB: f64 = 0.35;
/// A body swims while there is liquid this far above its feet.
const WADING_DEPTH: f64 = 0.4;
/// In a liquid: the share of its speed that a body keeps, how it sinks, and how it rises by swimming.
const DRAG: f64 = 0.8;
const SINKING: f64 = 0.02;
const STROKE: f64 = 0.04;
/// Boxes closer than this are touching, not overlapping.
const SKIN: f64 = 1e-6;

/// What a player asks of their body during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub forward: i8,
    pub right: i8,
    /// It also swims and flies upward.
    pub jump: bool,
    /// Flies downward.
    pub sink: bool,
    pub fly: bool,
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

/// A body's size, and how far it walks in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub width: f64,
    pub height: f64,
    pub speed: f64,
}

/// A player's.
impl Default for Build {
    fn default() -> Self {
        Self { width: 0.6, height: 1.8, speed: 0.22 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The middle of the soles.
    pub feet: DVec3,
    pub fall_speed: f64,
    /// How far it has come down since it last stood, swam or flew.
    pub fallen: f64,
    pub grounded: bool,
    pub build: Build,
}

/// What a body met in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Bump {
    /// The height of the fall that it ended, or 0.
    pub fall: f64,
    /// Whether a wall held it up.
    pub is_blocked: bool,
}

/// A box in the world: its least and greatest corners.
type Solid = (DVec3, DVec3);

impl Build {
    fn extent(self, feet: DVec3) -> Solid {
        let half = DVec3::new(self.width / 2.0, 0.0, self.width / 2.0);
        (feet - half, feet + half.with_y(self.height))
    }
}

/// Whether a point that came from a file or from a peer is near enough for sums on its cell not to overflow.
pub fn is_in_bounds(point: DVec3) -> bool {
    point.abs().cmplt(DVec3::splat(1e9)).all()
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
        self.feet + DVec3::Y * (self.build.height - BROW)
    }

    pub fn cell(&self) -> IVec3 {
        self.feet.floor().as_ivec3()
    }

    /// Whether one that came from a file or from a peer can be moved without overflow, and in little time.
    pub fn is_sound(&self) -> bool {
        let is_modest =
            [self.build.width, self.build.height, self.build.speed, self.fall_speed].map(|it| it.abs() < 8.0);
        is_modest == [true; 4] && is_in_bounds(self.feet) && self.fallen.is_finite()
    }

    /// The least and greatest corners of its box.
    pub fn extent(&self) -> (DVec3, DVec3) {
        self.build.extent(self.feet)
    }

    pub(crate) fn collides(&self, cell: IVec3, bounds: Bounds) -> bool {
        overlaps(self.extent(), in_world(cell, bounds)).all()
    }

    pub fn is_swimming(&self, world: &World, shapes: Shapes<'_>) -> bool {
        shapes.is_liquid_at(world, self.feet + DVec3::Y * WADING_DEPTH.min(self.build.height / 2.0))
    }

    /// One tick of walking, jumping, swimming, flying and falling. What is not loaded is a wall.
    pub fn step(&mut self, intent: Intent, world: &World, shapes: Shapes<'_>) -> Bump {
        let (swims, build) = (!intent.fly && self.is_swimming(world, shapes), self.build);
        let (sin, cos) = f64::from(intent.yaw).sin_cos();
        let wish = DVec3::new(sin, 0.0, -cos) * f64::from(intent.forward)
            + DVec3::new(cos, 0.0, sin) * f64::from(intent.right);
        let pace = if intent.fly {
            2.0
        } else if swims {
            0.5
        } else {
            1.0
        };
        let walk = wish.normalize_or_zero() * build.speed * pace;
        self.fall_speed = match (intent.fly, swims) {
            (true, _) => FLYING_CLIMB * f64::from(i8::from(intent.sink) - i8::from(intent.jump)),
            (_, true) => self.fall_speed * DRAG + if intent.jump { -STROKE } else { SINKING },
            _ if self.grounded && intent.jump => GRAVITY - JUMP_SPEED,
            _ => (self.fall_speed + GRAVITY).min(FALL_LIMIT),
        };

        let solids = self.solids_near(walk, world, shapes);
        let slide = |feet, axis, distance| slide(feet, build, axis, distance, &solids);
        let across = |feet| slide(slide(feet, 0, walk.x), 2, walk.z);
        let fallen = slide(self.feet, 1, -self.fall_speed);
        let was_stopped = (fallen.y - (self.feet.y - self.fall_speed)).abs() > SKIN;
        self.fallen += (self.feet.y - fallen.y).max(0.0);
        self.grounded = was_stopped && self.fall_speed > 0.0;
        if was_stopped {
            self.fall_speed = 0.0;
        }
        self.feet = across(fallen);

        let gained = |feet: DVec3| (feet - fallen).dot(walk);
        let lifted = slide(fallen, 1, STEP_HEIGHT);
        let stepped_up = slide(across(lifted), 1, fallen.y - lifted.y);
        if (self.grounded || swims) && gained(stepped_up) > gained(self.feet) + SKIN {
            self.feet = stepped_up;
        }
        let is_blocked = gained(self.feet) < walk.length_squared() - SKIN;
        if swims && is_blocked && intent.jump {
            self.fall_speed = GRAVITY - JUMP_SPEED;
        }
        // A fast fall can pass through shallow water within one tick.
        if intent.fly || swims || self.is_swimming(world, shapes) {
            self.fallen = 0.0;
        }
        Bump { fall: if self.grounded { std::mem::take(&mut self.fallen) } else { 0.0 }, is_blocked }
    }

    /// Throws it about `height` up. The way back down does no harm.
    pub fn leap(&mut self, height: f64) {
        let speed = (2.0 * GRAVITY * height).sqrt() + GRAVITY / 2.0;
        (self.fall_speed, self.fallen, self.grounded) = (-speed, -height, false);
    }

    /// Moves it `distance` at once, sliding along whatever is in the way. A fall starts afresh from there.
    pub fn dash(&mut self, direction: DVec3, distance: u32, world: &World, shapes: Shapes<'_>) {
        self.fall_speed = -direction.y;
        for _ in 0..distance {
            let solids = self.solids_near(direction, world, shapes);
            let along = |feet, axis: usize| slide(feet, self.build, axis, direction[axis], &solids);
            self.feet = [1, 0, 2].into_iter().fold(self.feet, along);
        }
        (self.fall_speed, self.fallen, self.grounded) = (0.0, 0.0, false);
    }

    fn solids_near(&self, walk: DVec3, world: &World, shapes: Shapes<'_>) -> Vec<Solid> {
        let (min, max) = self.extent();
        let low = (min - walk.abs().with_y(self.fall_speed.max(0.0))).floor().as_ivec3();
        let high = (max + walk.abs().with_y(STEP_HEIGHT + (-self.fall_speed).max(0.0))).floor().as_ivec3();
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
fn slide(mut feet: DVec3, build: Build, axis: usize, mut distance: f64, solids: &[Solid]) -> DVec3 {
    let body = build.extent(feet);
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
