use std::sync::Arc;

use packwright_base::Id;

use crate::{Conditions, Cost, Ingredient, List, ModEntry, TraitType};

/// A recipe of the generation, or a copy of one that a machine's modifiers have changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// A modified copy keeps the id of its origin.
    pub id: Id,
    pub duration: u32,
    pub priority: i32,
    /// How many runs it does at once.
    pub batch: u32,
    /// In each list, entries with a `slot` come first.
    pub inputs: Box<[Entry]>,
    pub outputs: Box<[Entry]>,
    pub tick_inputs: Box<[Entry]>,
    pub tick_outputs: Box<[Entry]>,
    /// The mods' resources of all four lists.
    pub mod_entries: Box<[ModEntry]>,
    pub conditions: Conditions,
    /// The grid of a recipe written with a `pattern`. Its `inputs` then hold each key's total.
    pub shape: Option<Shape>,
    /// What a player pays to craft it.
    pub cost: Cost,
}

impl Recipe {
    /// Whether it takes or gives anything on each tick.
    #[inline]
    pub fn works_every_tick(&self) -> bool {
        !(self.tick_inputs.is_empty() && self.tick_outputs.is_empty())
    }

    /// Whether it gives anything on each tick.
    #[inline]
    pub fn emits(&self) -> bool {
        !self.tick_outputs.is_empty() || self.mod_entries.iter().any(|entry| entry.list == List::TickOutputs)
    }

    /// What it takes, at its start or on each tick.
    pub fn needs(&self) -> impl Iterator<Item = &Entry> {
        self.inputs.iter().chain(&self.tick_inputs)
    }

    pub fn lists_mut(&mut self) -> [&mut [Entry]; 4] {
        [&mut self.inputs, &mut self.outputs, &mut self.tick_inputs, &mut self.tick_outputs]
    }
}

/// The energy among `entries`.
pub fn energy_in(entries: &[Entry]) -> u64 {
    entries.iter().filter(|entry| entry.kind == TraitType::Energy).map(Entry::total).fold(0, u64::saturating_add)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub kind: TraitType,
    /// An output accepts exactly one resource.
    pub ingredient: Ingredient,
    /// For one run.
    pub amount: u64,
    /// The size of the batch. Each of its runs needs `amount`, and rolls `chance` by itself.
    pub runs: u32,
    pub slot: Option<Arc<str>>,
    pub chance: f64,
    /// What a tool loses for each run. A tool's `chance` is 0.
    pub damage: u32,
    /// The place in `inputs` of the entry whose components and wear an output takes on.
    pub components_from: Option<u16>,
}

impl Entry {
    /// What a match must find, or find room for.
    #[inline]
    pub fn total(&self) -> u64 {
        self.amount.saturating_mul(self.runs.into())
    }

    /// As an input: needed, but never taken and never scaled.
    pub fn is_catalyst(&self) -> bool {
        self.chance == 0.0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub width: usize,
    /// Row by row, each a place in the recipe's `inputs`.
    pub cells: Box<[Option<u8>]>,
}
