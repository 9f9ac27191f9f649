//! Every entity of a world, by the column that it is in.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, IVec2, IVec3};
use packwright_content::{Generation, Remap, Stack};
use packwright_world::{Body, World, column_of};

use crate::{Character, Entity, Kind, PlayerKey};

/// How far from a player's box an item is picked up, and from another item it joins that.
const PICKUP: f64 = 1.1;
const MERGING: f64 = 0.8;

type Column = [i32; 2];

#[derive(Default)]
pub struct Entities {
    columns: BTreeMap<Column, Vec<Entity>>,
    changed: BTreeSet<Column>,
    /// How many numbers have been given out.
    pub numbered: u64,
}

fn around(cell: IVec3, reach: i32) -> impl Iterator<Item = Column> {
    let span = move || -reach..=reach;
    span().flat_map(move |x| span().map(move |z| (column_of(cell) + IVec2::new(x, z)).to_array()))
}

impl Entities {
    /// Entities this many columns from a player move, and are seen.
    pub const RANGE: i32 = 3;

    pub fn spawn(&mut self, feet: DVec3, yaw: f32, kind: Kind) {
        self.numbered += 1;
        self.insert(Entity::new(self.numbered, feet, yaw, kind));
    }

    pub fn insert(&mut self, entity: Entity) {
        let column = column_of(entity.body.cell()).to_array();
        self.changed.insert(column);
        self.columns.entry(column).or_default().push(entity);
    }

    pub fn all(&self) -> impl Iterator<Item = &Entity> {
        self.columns.values().flatten()
    }

    /// Those within `reach` columns.
    pub fn near(&self, cell: IVec3, reach: i32) -> impl Iterator<Item = &Entity> {
        around(cell, reach).filter_map(|column| self.columns.get(&column)).flatten()
    }

    /// Takes the first one near `cell` that `is_wanted` out of the world.
    pub fn take(&mut self, cell: IVec3, is_wanted: impl Fn(&Entity) -> bool) -> Option<Entity> {
        let (column, mut entity) = around(cell, 1).find_map(|column| {
            let all = self.columns.get_mut(&column)?;
            Some((column, all.remove(all.iter().position(&is_wanted)?)))
        })?;
        self.changed.insert(column);
        entity.revision = entity.revision.wrapping_add(1);
        Some(entity)
    }

    /// Lets items that lay on or beside a changed block fall again.
    pub fn disturb(&mut self, cell: IVec3) {
        for column in around(cell, 1).take(if self.columns.is_empty() { 0 } else { usize::MAX }) {
            let near = self.columns.get_mut(&column).into_iter().flatten();
            for entity in near.filter(|it| it.is_at_rest() && (it.body.cell() - cell).abs().max_element() <= 1) {
                entity.body.grounded = false;
                self.changed.insert(column);
            }
        }
    }

    /// Moves those that are near players, where the land is loaded.
    pub fn tick(&mut self, tick: u64, players: &[(PlayerKey, DVec3)], world: &World, generation: &Generation) {
        let centres: BTreeSet<[i32; 3]> =
            players.iter().map(|(_, feet)| (feet.floor().as_ivec3() & !15).to_array()).collect();
        let active: BTreeSet<Column> = centres.into_iter().flat_map(|cell| around(cell.into(), Self::RANGE)).collect();
        let mut leavers = Vec::new();
        for column in active {
            let Some(all) = self.columns.get_mut(&column) else { continue };
            for place in 0..all.len() {
                if all[place].is_at_rest() || world.get(all[place].body.cell()).is_none() {
                    continue;
                }
                let before = all[place].clone();
                all[place].tick(tick, players, world, generation);
                if all[place] != before {
                    all[place].revision = before.revision.wrapping_add(1);
                    self.changed.insert(column);
                    merge(all, place);
                }
            }
            all.retain(|it| it.kind.stack().is_none_or(|stack| !stack.is_empty()));
            leavers.extend(all.extract_if(.., |it| column_of(it.body.cell()).to_array() != column));
        }
        leavers.into_iter().for_each(|entity| self.insert(entity));
    }

    /// The character takes what lies at their feet, as far as there is room.
    pub fn hand_to(&mut self, character: &mut Character, generation: &Generation) {
        let (body, inventory) = (&character.stance.body, &mut character.inventory);
        for column in around(body.cell(), 1) {
            let Some(all) = self.columns.get_mut(&column) else { continue };
            all.retain_mut(|entity| {
                let is_near = is_within_pickup(body, entity.body.feet);
                let (Kind::Dropped { stack, wait: 0 }, true) = (&mut entity.kind, is_near) else { return true };
                let left = inventory.receive(*stack, generation);
                if std::mem::replace(stack, left) != left {
                    entity.revision = entity.revision.wrapping_add(1);
                    self.changed.insert(column);
                }
                !left.is_empty()
            });
        }
    }

    pub fn renumber(&mut self, remap: &Remap) {
        for entity in self.columns.values_mut().flatten() {
            if let Kind::Dropped { stack, .. } | Kind::Framed(stack) = &mut entity.kind {
                *stack = remap.stack(*stack);
            }
        }
    }

    /// The columns that have changed since the last call, or all, each with what it now has.
    pub fn take_changes(&mut self, all: bool) -> Vec<(IVec2, Vec<Entity>)> {
        self.changed.extend(self.columns.keys().filter(|_| all));
        self.columns.retain(|_, entities| !entities.is_empty());
        let changed = std::mem::take(&mut self.changed).into_iter();
        changed.map(|column| (column.into(), self.columns.get(&column).cloned().unwrap_or_default())).collect()
    }
}

fn is_within_pickup(body: &Body, point: DVec3) -> bool {
    let (min, max) = body.extent();
    point.cmpge(min - PICKUP).all() && point.cmple(max + PICKUP).all()
}

/// An item that has just landed joins one like it, so that a heap stays few entities.
fn merge(all: &mut [Entity], place: usize) {
    let lying = |it: &Entity| match it.kind {
        Kind::Dropped { stack, .. } if it.is_at_rest() && !stack.is_empty() => Some(stack),
        _ => None,
    };
    let (Some(own), feet) = (lying(&all[place]), all[place].body.feet) else { return };
    let heap = all.iter().enumerate().filter(|(other, it)| *other != place && it.body.feet.distance(feet) < MERGING);
    let joined = |it: &Entity| lying(it).filter(|it| it.resource == own.resource)?.amount.checked_add(own.amount);
    if let Some((other, amount)) = heap.into_iter().find_map(|(other, it)| Some((other, joined(it)?))) {
        all[other].kind = Kind::Dropped { stack: own.with_amount(amount), wait: 0 };
        all[other].revision = all[other].revision.wrapping_add(1);
        all[place].kind = Kind::Dropped { stack: Stack::EMPTY, wait: 0 };
    }
}
