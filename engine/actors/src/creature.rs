//! Creatures: how they roam, and how players tame, ride and hunt them.

use std::f32::consts::TAU;

use glam::{DVec3, IVec3};
use packwright_content::{self as content, CreatureId, Generation, Id, Order, Stack, hash_cell};
use packwright_world::{Body, Build, Intent, Shapes, World};

use crate::{Character, Mode, PlayerKey, drops_of};

/// The ticks for which a creature keeps to one whim.
const WHIM: u64 = 50;
/// A tame creature walks toward its owner from between these distances.
const FOLLOWING: std::ops::Range<f64> = 4.0..24.0;
const TICKS_BETWEEN_BLOWS: u8 = 8;

/// It is known by name, so one whose pack is gone stands still until that is back.
#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    pub kind: Id,
    pub health: u32,
    pub owner: Option<PlayerKey>,
    pub bond: Option<Bond>,
}

/// What a creature has once an item has been tuned to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bond {
    /// Each such item has it too. It is never 0.
    pub mark: u32,
    /// The last that it was given.
    pub order: Order,
}

/// What came of a player's using a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Greeting {
    Tamed,
    Tuned,
    Mounts,
    IsWild,
    IsAnothers,
    Ignored,
}

impl Creature {
    pub fn new(kind: CreatureId, generation: &Generation) -> Self {
        Self {
            kind: generation.creatures.id(kind).clone(),
            health: generation.creatures[kind].health,
            owner: None,
            bond: None,
        }
    }

    pub fn key(&self, generation: &Generation) -> Option<CreatureId> {
        generation.creatures.find_stored(self.kind.as_str(), &generation.successors.creatures)
    }

    fn definition<'a>(&self, generation: &'a Generation) -> Option<&'a content::Creature> {
        Some(&generation.creatures[self.key(generation)?])
    }

    pub fn build(&self, generation: &Generation) -> Option<Build> {
        self.definition(generation).map(|it| Build { width: it.width, height: it.height, speed: it.speed })
    }

    /// One tick. `whim` is the creature's own number and the tick; `owner` is where its owner is.
    pub(crate) fn roam(
        &self,
        (body, yaw): (&mut Body, &mut f32),
        (number, tick): (u64, u64),
        owner: Option<DVec3>,
        (world, generation): (&World, &Generation),
    ) {
        let Some(build) = self.build(generation) else { return };
        let roll = hash_cell(IVec3::splat(((tick + number % WHIM) / WHIM) as i32), number);
        let order = self.bond.map_or(Order::Follow, |bond| bond.order);
        let owner = owner.filter(|_| matches!(order, Order::Follow | Order::Come));
        let way = owner.map(|owner| owner - body.feet).filter(|way| FOLLOWING.contains(&way.length()));
        let walks = way.is_some() || (self.owner.is_none() || order == Order::Roam) && roll.is_multiple_of(3);
        if walks {
            *yaw = way.map_or((roll >> 40) as f32 / (1 << 24) as f32 * TAU, |way| way.x.atan2(-way.z) as f32);
        }
        let (shapes, pace) = (Shapes(generation), if way.is_some() { 0.5 } else { 0.25 });
        body.build = Build { speed: build.speed * pace, ..build };
        let intent =
            Intent { forward: walks.into(), jump: body.is_swimming(world, shapes), yaw: *yaw, ..Intent::default() };
        let mut ahead = *body;
        if ahead.step(intent, world, shapes).is_blocked && body.grounded {
            body.step(Intent { jump: true, ..intent }, world, shapes);
        } else {
            *body = ahead;
        }
    }
}

impl Character {
    /// Tames the creature with what is in hand or tunes that to it, or else says whether it may be ridden.
    pub fn greet(
        &mut self,
        key: PlayerKey,
        creature: &mut Creature,
        generation: &Generation,
        mark: impl FnOnce() -> u32,
    ) -> Greeting {
        let (Some(kind), held) = (creature.definition(generation), self.held()) else { return Greeting::Ignored };
        match (&kind.tamed_by, creature.owner) {
            (Some(treats), None) if !held.is_empty() && treats.accepts(held.resource) => {
                (*self.held_mut(), creature.owner) = (held.less(1), Some(key));
                Greeting::Tamed
            }
            (Some(_), None) => Greeting::IsWild,
            (_, Some(owner)) if owner != key => Greeting::IsAnothers,
            (_, Some(_)) if generation.item(held).is_some_and(|it| it.tunes) && !kind.orders.is_empty() => {
                let bond = creature.bond.get_or_insert_with(|| Bond { mark: mark().max(1), order: Order::Follow });
                self.held_mut().resource.wear = bond.mark;
                Greeting::Tuned
            }
            _ if kind.rideable && self.mount.is_none() => Greeting::Mounts,
            _ => Greeting::Ignored,
        }
    }

    /// Returns the creature's drops if the blow kills it. Another player's creature cannot be hurt.
    pub fn strike(
        &mut self,
        key: PlayerKey,
        creature: &mut Creature,
        generation: &Generation,
        luck: impl FnMut(f64) -> bool,
    ) -> Option<Vec<Stack>> {
        let may_strike = self.stance.winded == 0 && creature.owner.is_none_or(|owner| owner == key);
        let (kind, weapon) = (creature.definition(generation).filter(|_| may_strike)?, self.held());
        creature.health = creature.health.saturating_sub(generation.item(weapon).map_or(1, |it| it.attack));
        self.stance.winded = TICKS_BETWEEN_BLOWS;
        if self.stance.mode == Mode::Survival {
            *self.held_mut() = generation.worn_down(weapon, 1);
        }
        (creature.health == 0).then(|| drops_of(&kind.drops, Some(weapon), |_| true, luck))
    }
}
