//! One thing that is in the world but is neither a block nor a player.

use glam::DVec3;
use packwright_content::{Generation, Stack};
use packwright_world::{Body, Build, Intent, Shapes, World};

use crate::{Creature, PlayerKey};

const ITEM: Build = Build { width: 0.25, height: 0.25, speed: 0.25 };
/// The ticks before an item can be picked up, and those of them in which a thrown one flies forward.
const DROPPED_WAIT: u8 = 5;
const THROWN_WAIT: u8 = 40;
const FLIGHT: u8 = 9;

#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// It counts up from 1, far from the numbers that players are seen by.
    pub number: u64,
    pub body: Body,
    pub yaw: f32,
    pub kind: Kind,
    /// Differs after each change.
    pub revision: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// It lies until someone takes it, however long that is.
    Dropped {
        stack: Stack,
        wait: u8,
    },
    /// In the frame of the cell that it is in.
    Framed(Stack),
    Creature(Creature),
}

impl Kind {
    pub fn dropped(stack: Stack) -> Self {
        Self::Dropped { stack, wait: DROPPED_WAIT }
    }

    pub fn thrown(stack: Stack) -> Self {
        Self::Dropped { stack, wait: THROWN_WAIT }
    }

    pub fn stack(&self) -> Option<Stack> {
        match self {
            Self::Dropped { stack, .. } | Self::Framed(stack) => Some(*stack),
            Self::Creature(_) => None,
        }
    }
}

impl Entity {
    pub fn new(number: u64, feet: DVec3, yaw: f32, kind: Kind) -> Self {
        Self { number, body: Body { feet, build: ITEM, ..Body::default() }, yaw, kind, revision: 0 }
    }

    /// Only then can it be mounted, or a rider could get on and off to stay in the air.
    pub fn has_footing(&self, world: &World, generation: &Generation) -> bool {
        self.body.grounded || self.body.is_swimming(world, Shapes(generation))
    }

    /// An item that has landed costs nothing until a block near it changes.
    pub(crate) fn is_at_rest(&self) -> bool {
        match self.kind {
            Kind::Dropped { wait, .. } => wait == 0 && self.body.grounded,
            Kind::Framed(_) => true,
            Kind::Creature(_) => false,
        }
    }

    pub(crate) fn tick(&mut self, tick: u64, players: &[(PlayerKey, DVec3)], world: &World, generation: &Generation) {
        match &mut self.kind {
            Kind::Dropped { wait, .. } => {
                *wait = wait.saturating_sub(1);
                let intent =
                    Intent { forward: (*wait >= THROWN_WAIT - FLIGHT).into(), yaw: self.yaw, ..Intent::default() };
                self.body.step(intent, world, Shapes(generation));
            }
            Kind::Creature(creature) => {
                let owner = players.iter().find(|(key, _)| creature.owner == Some(*key)).map(|(_, feet)| *feet);
                creature.roam((&mut self.body, &mut self.yaw), (self.number, tick), owner, (world, generation));
            }
            Kind::Framed(_) => {}
        }
    }
}
