//! Entities and other players as they are drawn: gliding between the server's words on them.

use std::{
    collections::BTreeMap,
    f32::consts::{PI, TAU},
};

use glam::{Affine3A, DVec3, IVec3, Quat, Vec3};
use packwright_content::{CreatureId, DisplayContext, Generation, Side, Stack};
use packwright_protocol::Look;
use packwright_world::{Body, Build, REACH};

use crate::{Figure, Replica, Seen, Shape, Wardrobe};

/// The time in which a figure makes up most of its distance from where it should be.
const GLIDE_SECONDS: f64 = 0.07;
/// One that is further off than this has not walked there.
const LEAP: f64 = 8.0;
/// How far a rider's legs reach below the saddle.
const STRADDLE: f64 = 0.6;
/// For each part of the body, the middle and the size of what is worn there.
const WEARING: [(f32, f32); 4] = [(1.68, 0.62), (1.08, 0.8), (0.52, 0.7), (0.2, 0.55)];

/// Where each thing is drawn, and which way it faces.
#[derive(Default)]
pub(crate) struct Figures {
    shown: BTreeMap<u64, (DVec3, f32)>,
    seconds: f64,
}

pub(crate) fn creature_named(name: &str, generation: &Generation) -> Option<CreatureId> {
    generation.creatures.find_stored(name, &generation.successors.creatures)
}

/// The nearest creature or player that the player points at, and how far off it is.
pub(crate) fn aim(replica: &Replica, direction: DVec3) -> Option<(u64, f64)> {
    let (generation, eye) = (replica.generation(), replica.body().eye());
    let distance = |(number, Seen { feet, look, .. }): (&u64, &Seen)| {
        let kind = match look {
            Look::Creature { kind, .. } => creature_named(kind, generation).map(|it| &generation.creatures[it]),
            Look::Player { .. } => None,
            Look::Dropped(_) | Look::Framed(_) => return None,
        };
        let build = kind.map_or_else(Build::default, |it| Build { width: it.width, height: it.height, speed: 0.0 });
        let (min, max) = Body { feet: *feet, build, ..Body::default() }.extent();
        let (near, far) = ((min - eye) / direction, (max - eye) / direction);
        let (enter, leave) = (near.min(far).max_element(), near.max(far).min_element());
        (0.0..=leave.min(REACH.into())).contains(&enter).then_some((*number, enter))
    };
    replica.seen().iter().filter_map(distance).min_by(|a, b| a.1.total_cmp(&b.1))
}

impl Figures {
    /// `own` is where the player's feet are drawn, and the way that they face.
    pub(crate) fn frame(
        &mut self,
        replica: &Replica,
        wardrobe: &Wardrobe,
        own: (DVec3, f32),
        seconds: f64,
    ) -> Vec<Figure> {
        let share = 1.0 - ((std::mem::replace(&mut self.seconds, seconds) - seconds) / GLIDE_SECONDS).exp();
        let mut stage = Stage { generation: replica.generation(), wardrobe, figures: Vec::new() };
        self.shown.retain(|number, _| replica.seen().contains_key(number));
        for (number, seen) in replica.seen() {
            let (at, yaw) = self.shown.entry(*number).or_insert((seen.feet, seen.yaw));
            *at = if at.distance(seen.feet) < LEAP { at.lerp(seen.feet, share) } else { seen.feet };
            *yaw += ((seen.yaw - *yaw + PI).rem_euclid(TAU) - PI) * share as f32;
            match &seen.look {
                Look::Dropped(stack) => {
                    stage.dropped(*stack, *at, (seconds + *number as f64).rem_euclid(TAU.into()) as f32)
                }
                Look::Framed(stack) => stage.framed(*stack, seen.feet.floor().as_ivec3(), replica),
                Look::Creature { kind, .. } => _ = stage.creature(kind, *at, *yaw),
                Look::Player { held, worn, mount, .. } => {
                    let saddle = mount.as_ref().map_or(0.0, |kind| stage.creature(kind, *at, *yaw));
                    stage.player(*held, worn, *at + DVec3::Y * (saddle - STRADDLE).max(0.0), *yaw);
                }
            }
        }
        replica.character().mount.iter().for_each(|mount| _ = stage.creature(mount.kind.as_str(), own.0, own.1));
        stage.figures
    }
}

struct Stage<'a> {
    generation: &'a Generation,
    wardrobe: &'a Wardrobe,
    figures: Vec<Figure>,
}

fn facing(yaw: f32) -> Affine3A {
    Affine3A::from_rotation_y(-yaw)
}

impl Stage<'_> {
    /// A model without a pose of its own for `context` is shrunk: a sprite to `size`, and a block to less.
    fn item(&mut self, stack: Stack, at: DVec3, place: Affine3A, (context, size): (DisplayContext, f32)) {
        let item = self.wardrobe.item(stack.resource, context, self.generation);
        let model = self.wardrobe.model_of(item);
        let size = if model.display.contains_key(&context) {
            1.0
        } else {
            size * if model.layers.is_empty() { 0.6 } else { 1.0 }
        };
        let pose = place * Affine3A::from_scale(Vec3::splat(size)) * model.pose_in(context);
        self.figures.extend((!stack.is_empty()).then_some(Figure { shape: Shape::Item(item), at, pose }));
    }

    /// A larger stack is a heap of up to three.
    fn dropped(&mut self, stack: Stack, at: DVec3, turn: f32) {
        for copy in 0..=stack.amount.max(1).ilog(8).min(1) + u32::from(stack.amount > 1) {
            let offset = Vec3::new(0.05, 0.03, 0.07) * copy as f32 + Vec3::Y * (0.24 + 0.04 * (turn * 2.0).sin());
            self.item(stack, at, facing(turn) * Affine3A::from_translation(offset), (DisplayContext::Ground, 0.45));
        }
    }

    fn framed(&mut self, stack: Stack, cell: IVec3, replica: &Replica) {
        let side = replica.world().get(cell).and_then(|state| self.generation.block(state)?.facing(state));
        let outward = IVec3::from(side.unwrap_or(Side::Up).offset()).as_vec3();
        let turn = match outward.y {
            0.0 => Quat::from_rotation_y(outward.x.atan2(outward.z)),
            up => Quat::from_rotation_x(-up * PI / 2.0),
        };
        let place = Affine3A::from_rotation_translation(turn, outward * -0.39);
        self.item(stack, cell.as_dvec3() + 0.5, place, (DisplayContext::Fixed, 0.55));
    }

    fn body(&mut self, kind: Option<CreatureId>, at: DVec3, yaw: f32) {
        let pose = facing(yaw) * Affine3A::from_translation(Vec3::new(-0.5, 0.0, -0.5));
        self.figures.push(Figure { shape: Shape::Creature(kind), at, pose });
    }

    /// Returns its height.
    fn creature(&mut self, name: &str, at: DVec3, yaw: f32) -> f64 {
        self.body(creature_named(name, self.wardrobe.generation()), at, yaw);
        creature_named(name, self.generation).map_or(1.0, |kind| self.generation.creatures[kind].height)
    }

    /// What is worn shows on the front and on the back, unless its model has a pose for the head.
    fn player(&mut self, held: Stack, worn: &[Stack; 4], at: DVec3, yaw: f32) {
        let avatar = self.generation.terrain().and_then(|it| it.avatar).map(|it| self.generation.creatures.id(it));
        self.body(avatar.and_then(|id| creature_named(id.as_str(), self.wardrobe.generation())), at, yaw);
        let hand = Affine3A::from_rotation_translation(Quat::from_rotation_y(PI / 2.0), Vec3::new(0.38, 0.85, -0.3));
        self.item(held, at, facing(yaw) * hand, (DisplayContext::ThirdpersonRighthand, 0.55));
        for (nth, (stack, (height, size))) in worn.iter().zip(WEARING).enumerate() {
            let model =
                self.wardrobe.model_of(self.wardrobe.item(stack.resource, DisplayContext::Head, self.generation));
            let is_hat = nth == 0 && model.display.contains_key(&DisplayContext::Head);
            let depths: &[f32] = if is_hat {
                &[0.0]
            } else if nth == 0 {
                &[-0.27, 0.27]
            } else {
                &[-0.16, 0.16]
            };
            for depth in depths {
                let place = facing(yaw) * Affine3A::from_translation(Vec3::new(0.0, height, *depth));
                self.item(*stack, at, place, (DisplayContext::Head, size));
            }
        }
    }
}
