use glam::IVec3;

use crate::{Ingredient, Side, TraitType};

/// Some sides of a machine: six bits for those of the world, and six for those of a machine that faces north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(pub u16);

impl Sides {
    pub const ALL: Self = Self(0b11_1111);
    pub const NAMES: [&str; 11] =
        ["down", "up", "north", "south", "west", "east", "front", "back", "right", "left", "all"];

    pub fn named(name: &str) -> Option<Self> {
        Some(match Self::NAMES.iter().position(|known| *known == name)? {
            fixed @ ..6 => Self(1 << fixed),
            turning @ ..10 => Self(1 << (turning + 2)),
            _ => Self::ALL,
        })
    }

    pub fn include(self, side: Side, facing: Side) -> bool {
        let is_turned_to = |own: Side| match own {
            Side::North => facing == side,
            Side::South => facing.opposite() == side,
            _ => turned(own.offset().into(), facing) == side.offset().into(),
        };
        self.0 >> side as u16 & 1 == 1
            || Side::ALL.into_iter().any(|own| self.0 >> (6 + own as u16) & 1 == 1 && is_turned_to(own))
    }
}

/// Where `offset`, given for a machine that faces north, is for one that faces another way.
pub fn turned(offset: IVec3, facing: Side) -> IVec3 {
    let IVec3 { x, y, z } = offset;
    match facing {
        Side::East => IVec3::new(-z, y, x),
        Side::South => IVec3::new(-x, y, -z),
        Side::West => IVec3::new(z, y, -x),
        Side::North | Side::Up | Side::Down => offset,
    }
}

/// What may pass somewhere, and how much in a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gate {
    pub filter: Option<Ingredient>,
    pub rate: u64,
}

impl Gate {
    pub const OPEN: Self = Self { filter: None, rate: u64::MAX };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub sides: Sides,
    pub gate: Gate,
}

#[derive(Clone, Debug)]
pub struct Pipe {
    pub kind: TraitType,
    pub gate: Gate,
}
