//! Which geometries each state can have, and what they have in common.

use std::ops::Range;

use glam::IVec3;
use packwright_content::{Block, Generation, Pose, StateId, hash_cell};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    Baked, Geometry,
    geometry::ALL_SIDES,
    shape::{PLACEHOLDER, Shapes},
};

/// In an occlusion byte, whose low bits are the sides covered: the cell is a full opaque cube.
pub(crate) const FULL: u8 = 1 << 6;
/// An occlusion byte that says only that the answer depends on the cell's position.
pub(crate) const VARIES: u8 = 1 << 7;

/// For each part that a state shows, its poses and their weights.
type Parts = Vec<Vec<(Pose, u32)>>;

/// One geometry of a state. It is drawn if it is the first whose `highest_roll` is no less than the cell's roll.
#[derive(Clone, Copy, Debug)]
struct Pick {
    highest_roll: u32,
    key: u32,
}

/// What planning needs to know of a state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    picks: Range<u32>,
    /// None if it has several.
    pub only_key: Option<u32>,
    pub occlusion: u8,
    /// A bit for each run in which it may have quads.
    pub runs: u8,
    /// Those of `runs` in which it may have anything but one quad, neither translucent nor askew.
    pub irregular_runs: u8,
}

impl Look {
    /// Whether [`FULL`] alone tells both what it shows and what it hides.
    pub(crate) fn is_cube_or_air(&self) -> bool {
        [(FULL | ALL_SIDES, ALL_SIDES), (0, 0)].contains(&(self.occlusion, self.runs))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Looks {
    /// By state, and then one for every state past the last.
    looks: Vec<Look>,
    picks: Vec<Pick>,
}

impl Looks {
    /// Gives every state its keys. [`summarise`](Self::summarise) must follow, once the shapes are baked.
    pub(crate) fn new<'a>(generation: &'a Generation, shapes: &mut Shapes<'a>) -> Self {
        let mut looks = Self::default();
        let air = looks.add([(Geometry::AIR, 1.0)]);
        looks.looks.push(air);
        let blocks = generation.blocks.values();
        let distinct: Vec<_> = blocks.par_iter().map(distinct_parts).collect();
        for (block, (distinct, by_state)) in blocks.iter().zip(distinct) {
            let mut keyed = |(poses, weight)| (shapes.key(poses, &block.tints), weight);
            let added: Vec<_> =
                distinct.iter().map(|parts| looks.add(combinations(parts).into_iter().map(&mut keyed))).collect();
            looks.looks.extend(by_state.into_iter().map(|nth| added[nth].clone()));
        }
        let placeholder = looks.add([(PLACEHOLDER, 1.0)]);
        looks.looks.push(placeholder);
        looks
    }

    /// Takes keys and their chances, which add up to 1.
    fn add(&mut self, chances: impl IntoIterator<Item = (u32, f64)>) -> Look {
        let start = self.picks.len();
        let mut total = 0.0;
        self.picks.extend(chances.into_iter().map(|(key, chance)| {
            total += chance;
            Pick { highest_roll: (total * f64::from(u32::MAX)) as u32, key }
        }));
        let only_key = (self.picks.len() == start + 1).then(|| self.picks[start].key);
        Look { picks: start as u32..self.picks.len() as u32, only_key, ..Look::default() }
    }

    pub(crate) fn summarise(&mut self, geometries: &[Geometry]) {
        self.looks.par_iter_mut().for_each(|look| {
            let picks = &self.picks[look.picks.start as usize..look.picks.end as usize];
            let each = || picks.iter().map(|pick| &geometries[pick.key as usize]);
            let union = |runs: fn(&Geometry) -> u8| each().fold(0, |union, geometry| union | runs(geometry));
            look.occlusion = each().map(occlusion_of).reduce(|a, b| if a == b { a } else { VARIES }).unwrap_or(0);
            look.runs = union(|geometry| geometry.runs_where(|len| len > 0));
            let odd = union(|it| it.runs_where(|len| len != 1) | (it.translucent_runs | it.askew_runs) as u8);
            look.irregular_runs = look.runs & odd;
        });
    }

    #[inline]
    pub(crate) fn of(&self, state: StateId) -> &Look {
        &self.looks[(state.0 as usize).min(self.looks.len() - 1)]
    }

    #[inline]
    pub(crate) fn key(&self, state: StateId, cell: IVec3) -> u32 {
        let look = self.of(state);
        look.only_key.unwrap_or_else(|| {
            let roll = (hash_cell(cell, 0) >> 32) as u32;
            // The last pick takes whatever is left, so rounding cannot leave a gap.
            let others = &self.picks[look.picks.start as usize..look.picks.end as usize - 1];
            self.picks[look.picks.start as usize + others.partition_point(|pick| pick.highest_roll < roll)].key
        })
    }
}

pub(crate) fn occlusion_of(geometry: &Geometry) -> u8 {
    let sides = geometry.occludes as u8;
    if sides == ALL_SIDES { sides | FULL } else { sides }
}

/// The different ways that a block's states look, and which of them each state has.
fn distinct_parts(block: &Block) -> (Vec<Parts>, Vec<usize>) {
    let mut distinct = Vec::new();
    let mut numbers = FxHashMap::default();
    let number_of = |state| {
        let parts = block.choices(state).map(|part| part.map(|choice| (choice.pose, choice.weight)).collect());
        let parts: Parts = parts.filter(|part: &Vec<_>| !part.is_empty()).collect();
        *numbers.entry(parts).or_insert_with_key(|parts| {
            distinct.push(parts.clone());
            distinct.len() - 1
        })
    };
    let by_state = block.states().map(number_of).collect();
    (distinct, by_state)
}

/// Ways to take one pose from each part, with their chances: all of them, or else a fixed sample.
fn combinations(parts: &Parts) -> Vec<(Vec<Pose>, f64)> {
    let totals: Vec<u64> = parts.iter().map(|part| part.iter().map(|&(_, weight)| u64::from(weight)).sum()).collect();
    let count = parts.iter().fold(1_usize, |count, part| count.saturating_mul(part.len()));
    let most = parts.iter().map(Vec::len).fold(Baked::MAX_COMBINATIONS, usize::max);
    let numbered = |mut number: usize| {
        let mut chance = 1.0;
        let poses = parts.iter().zip(&totals).map(|(part, &total)| {
            let (pose, weight) = part[number % part.len()];
            number /= part.len();
            chance *= f64::from(weight) / total as f64;
            pose
        });
        (poses.collect(), chance)
    };
    let sampled = |number: usize| {
        let poses = parts.iter().zip(&totals).zip(0..).filter_map(|((part, total), nth)| {
            let roll = hash_cell(IVec3::new(number as i32, nth, 0), 0) % total;
            let mut passed = 0;
            part.iter().find_map(|&(pose, weight)| {
                passed += u64::from(weight);
                (roll < passed).then_some(pose)
            })
        });
        (poses.collect(), 1.0 / most as f64)
    };
    if count <= most { (0..count).map(numbered).collect() } else { (0..most).map(sampled).collect() }
}
