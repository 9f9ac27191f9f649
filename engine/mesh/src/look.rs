//! Which geometries each state can have, and what they have in common.

use glam::IVec3;
use packwright_content::{Block, Generation, ModelRecipe, Pose, Side, StateId, hash_cell};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    Baked, Geometry, Span,
    entry::Entry,
    geometry::ALL_SIDES,
    shape::{PLACEHOLDER, Shapes},
};

/// An occlusion byte has a bit for each run that a cell hides of a neighbour's, and this one if it is a full cube.
pub(crate) const FULL: u8 = 1 << 7;
/// An occlusion byte that says only that the answer depends on the cell's position.
pub(crate) const VARIES: u8 = 1 << 6;

/// For each part that a state shows, its poses and their weights.
type Parts = Vec<Vec<(Pose, u32)>>;

/// One geometry of a state. It is drawn if it is the first whose `highest_roll` is no less than the cell's roll.
#[derive(Clone, Copy, Debug)]
struct Pick {
    highest_roll: u32,
    entry: Entry,
}

/// What planning needs to know of a state.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look {
    picks: Span,
    pub occlusion: u8,
    /// A bit for each run in which it may have quads.
    pub runs: u8,
    /// Those of `runs` in which it may differ from a cube, whose `n`th run is its `n`th quad, and neither translucent
    /// nor askew.
    pub irregular_runs: u8,
    pub is_liquid: bool,
}

impl Look {
    pub(crate) fn is_weighted(&self) -> bool {
        self.picks.len > 1
    }
}

#[derive(Debug, Default)]
pub(crate) struct Looks {
    /// By state, and then one for every state past the last.
    looks: Vec<Look>,
    /// Those of states in outfits, by the complement of their numbers.
    dressed: Vec<Look>,
    picks: Vec<Pick>,
    pub has_liquid: bool,
}

impl Looks {
    /// Gives every state its keys. [`summarise`](Self::summarise) must follow, once the shapes are baked.
    pub(crate) fn new<'a>(generation: &'a Generation, shapes: &mut Shapes<'a>) -> Self {
        let mut looks = Self::default();
        let air = looks.add([(Geometry::AIR, 1.0)]);
        looks.looks.push(air);
        let rules = &generation.model_rules;
        let distinct: Vec<_> = generation.blocks.values().par_iter().map(distinct_parts).collect();
        for ((id, block), (distinct, by_state)) in generation.blocks.iter().zip(distinct) {
            let own: Vec<_> = distinct.iter().map(|parts| looks.add_parts(parts, block, shapes)).collect();
            looks.looks.extend(by_state.iter().map(|&nth| own[nth]));
            looks.has_liquid |= block.is_liquid;
            let Some(recipe) = rules.blocks.get(&id).map(|dressed| &rules.recipes[dressed.recipe]) else { continue };
            let mut outfits = |parts: &Parts| {
                Vec::from_iter(in_outfits(parts, recipe).map(|parts| looks.add_parts(&parts, block, shapes)))
            };
            let dressed: Vec<_> = distinct.iter().map(&mut outfits).collect();
            looks.dressed.extend(by_state.iter().flat_map(|&nth| &dressed[nth]));
        }
        let placeholder = looks.add([(PLACEHOLDER, 1.0)]);
        looks.looks.push(placeholder);
        looks
    }

    fn add_parts<'a>(&mut self, parts: &Parts, block: &'a Block, shapes: &mut Shapes<'a>) -> Look {
        let keyed = combinations(parts).into_iter().map(|(poses, weight)| (shapes.key_of_block(poses, block), weight));
        Look { is_liquid: block.is_liquid, ..self.add(keyed) }
    }

    /// Takes keys and their chances, which add up to 1.
    fn add(&mut self, chances: impl IntoIterator<Item = (u32, f64)>) -> Look {
        let start = self.picks.len();
        let mut total = 0.0;
        self.picks.extend(chances.into_iter().map(|(key, chance)| {
            total += chance;
            Pick { highest_roll: (total * f64::from(u32::MAX)) as u32, entry: Entry::of(key, &Geometry::default()) }
        }));
        Look { picks: Span { start: start as u32, len: (self.picks.len() - start) as u32 }, ..Look::default() }
    }

    pub(crate) fn summarise(&mut self, geometries: &[Geometry]) {
        let geometry_of = |pick: &Pick| &geometries[pick.entry.key() as usize];
        self.picks.iter_mut().for_each(|pick| pick.entry = Entry::of(pick.entry.key(), geometry_of(pick)));
        self.looks.par_iter_mut().chain(&mut self.dressed).for_each(|look| {
            let picks = look.picks.of(&self.picks);
            let each = || picks.iter().map(geometry_of);
            let union = |runs: fn(&Geometry) -> u8| each().fold(0, |union, geometry| union | runs(geometry));
            look.occlusion = each().map(occlusion_of).reduce(|a, b| if a == b { a } else { VARIES }).unwrap_or(0);
            look.runs = union(|geometry| geometry.runs_where(|_, span| span.len > 0));
            look.irregular_runs = look.runs & union(runs_unlike_a_cube);
        });
    }

    #[inline]
    pub(crate) fn of(&self, state: StateId) -> &Look {
        self.by_state()(state)
    }

    /// [`of`](Self::of) for a hot loop, in which the table's address can stay in a register.
    #[inline(always)]
    pub(crate) fn by_state<'a>(&'a self) -> impl Fn(StateId) -> &'a Look + Copy {
        let (placeholder, known) = self.looks.split_last().expect("the placeholder is always there");
        move |state| known.get(state.0 as usize).or_else(|| self.dressed.get(!state.0 as usize)).unwrap_or(placeholder)
    }

    /// What `state` draws at `cell` of the world.
    #[inline]
    pub(crate) fn entry(&self, state: StateId, cell: IVec3) -> Entry {
        let picks = self.of(state).picks.of(&self.picks);
        if let [only] = picks {
            return only.entry;
        }
        let roll = (hash_cell(cell, 0) >> 32) as u32;
        // The last pick takes whatever is left, so rounding cannot leave a gap.
        picks[picks[..picks.len() - 1].partition_point(|pick| pick.highest_roll < roll)].entry
    }
}

fn runs_unlike_a_cube(geometry: &Geometry) -> u8 {
    let misplaced =
        geometry.runs_where(|run, span| span != Span { start: geometry.quads().start + run as u32, len: 1 });
    misplaced | (geometry.translucent_runs | geometry.askew_runs) as u8
}

pub(crate) fn occlusion_of(geometry: &Geometry) -> u8 {
    let hidden =
        geometry.runs_where(|run, _| Side::ALL.get(run).is_some_and(|side| geometry.occludes(side.opposite())));
    if hidden == ALL_SIDES { hidden | FULL } else { hidden }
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

/// What a state with `own` parts shows in each outfit of its recipe.
fn in_outfits(own: &Parts, recipe: &ModelRecipe) -> impl Iterator<Item = Parts> {
    let outer = own.first().map(|part| part[0].0);
    let poses = recipe.variants.iter().chain(&recipe.parts).map(|(_, pose)| *pose);
    let turned: FxHashMap<Pose, Pose> = poses.map(|it| (it, outer.map_or(it, |outer| it.turned_like(outer)))).collect();
    (0..recipe.outfit_count()).map(move |number| {
        let ((variant, added), part) = (recipe.outfit(number), |pose| vec![(turned[&pose], 1)]);
        variant.map_or_else(|| own.clone(), |pose| vec![part(pose)]).into_iter().chain(added.map(part)).collect()
    })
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
