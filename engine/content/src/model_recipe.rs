//! Which models a block or an item is drawn with, given its data.

use std::{collections::BTreeMap, ops::RangeInclusive};

use crate::{Block, BlockId, DisplayContext, Generation, ItemId, ModelData, ModelEdits, Pose, StateId};

/// All that changes how models look, besides blocks' states.
#[derive(Debug, Default)]
pub struct ModelRules {
    pub data: Vec<ModelData>,
    pub recipes: Vec<ModelRecipe>,
    pub blocks: BTreeMap<BlockId, Dressed>,
    /// Places in `recipes`.
    pub items: BTreeMap<ItemId, usize>,
    /// Those that packs declare.
    pub edits: ModelEdits,
}

/// A block that has a recipe.
#[derive(Clone, Copy, Debug)]
pub struct Dressed {
    /// A place in [`ModelRules::recipes`].
    pub recipe: usize,
    /// How many pairs of a state and an outfit the blocks before it have.
    pub first: u32,
}

/// An *outfit* is one outcome of a recipe: a variant or none, and a set of parts. Outfit 0 changes nothing.
#[derive(Debug)]
pub struct ModelRecipe {
    /// A place in [`ModelRules::data`].
    pub data: Option<usize>,
    pub variants: Vec<(DataTest, Pose)>,
    pub parts: Vec<(DataTest, Pose)>,
    /// The sets of parts that can show together, as sorted bit sets. The first is empty.
    pub part_sets: Vec<u64>,
}

/// Alternatives, each a list of a slot and the ranges that it may be in. None means always.
#[derive(Debug, Default)]
pub struct DataTest(pub Vec<Vec<(usize, Vec<RangeInclusive<i64>>)>>);

impl DataTest {
    pub fn holds(&self, slots: &[i64]) -> bool {
        let allows =
            |(slot, ranges): &(usize, Vec<RangeInclusive<i64>>)| ranges.iter().any(|it| it.contains(&slots[*slot]));
        self.0.is_empty() || self.0.iter().any(|all| all.iter().all(allows))
    }
}

impl ModelRecipe {
    /// What the slot after the data's last holds for a block. For an item it is a [`DisplayContext`].
    pub const NO_CONTEXT: i64 = -1;

    pub fn outfit_count(&self) -> usize {
        (self.variants.len() + 1) * self.part_sets.len()
    }

    pub fn parts_shown(&self, slots: &[i64]) -> u64 {
        self.parts.iter().enumerate().map(|(nth, (test, _))| u64::from(test.holds(slots)) << nth).sum()
    }

    /// `slots` are the data's, each within its bounds, and then the context.
    pub fn outfit_for(&self, slots: &[i64]) -> usize {
        let variant = self.variants.iter().position(|(test, _)| test.holds(slots)).map_or(0, |nth| nth + 1);
        variant * self.part_sets.len() + self.part_sets.binary_search(&self.parts_shown(slots)).unwrap_or(0)
    }

    /// What takes the place of the own look, if anything, and what is added.
    pub fn outfit(&self, number: usize) -> (Option<Pose>, impl Iterator<Item = Pose>) {
        let (variant, set) = (number / self.part_sets.len(), self.part_sets[number % self.part_sets.len()]);
        let parts = self.parts.iter().enumerate().filter(move |(nth, _)| set >> nth & 1 == 1);
        (variant.checked_sub(1).map(|nth| self.variants[nth].1), parts.map(|(_, (_, pose))| *pose))
    }
}

impl ModelRules {
    pub fn data_of(&self, recipe: usize) -> Option<&ModelData> {
        self.recipes[recipe].data.map(|number| &self.data[number])
    }

    /// The slots that a recipe tests, before any source or mod has had a say.
    pub fn default_slots(&self, recipe: usize, context: Option<DisplayContext>) -> impl Iterator<Item = i64> {
        let context = context.map_or(ModelRecipe::NO_CONTEXT, |it| it as i64);
        self.data_of(recipe).into_iter().flat_map(ModelData::defaults).chain([context])
    }

    /// Stands for `state` in an outfit, in what is meshed and nowhere else. These count down from the largest number.
    pub fn in_outfit(&self, dressed: Dressed, block: &Block, state: StateId, outfit: usize) -> StateId {
        let count = self.recipes[dressed.recipe].outfit_count() as u32;
        StateId(!(dressed.first + (state.0 - block.default_state.0) * count + outfit as u32))
    }
}

impl Generation {
    /// That of the recipe which draws a state's block.
    pub fn model_data_of(&self, state: StateId) -> Option<&ModelData> {
        self.model_rules.data_of(self.model_rules.blocks.get(&self.block_of(state)?)?.recipe)
    }
}
