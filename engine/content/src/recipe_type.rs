use std::{cmp::Reverse, sync::Arc};

use crate::{Recipe, RecipeId, Resource};

#[derive(Debug)]
pub struct RecipeType {
    pub recipes: RecipeIndex,
    /// The recipes of all its fuel types together. None if it needs no fuel.
    pub fuels: Option<RecipeIndex>,
}

/// Recipes in the order that machines try them, found by what they take.
#[derive(Debug, Default)]
pub struct RecipeIndex {
    ranked: Vec<RecipeId>,
    /// Each recipe's rank under every resource that one of its inputs accepts, sorted.
    by_input: Vec<(Resource, u32)>,
    without_inputs: Vec<u32>,
}

impl RecipeIndex {
    /// Indexes `members`, which are places in `all`.
    pub fn new(mut members: Vec<RecipeId>, all: &[Arc<Recipe>]) -> Self {
        members.sort_by_key(|member| {
            let recipe = &all[member.0 as usize];
            (recipe.priority, Reverse(recipe.inputs.len()), &recipe.id)
        });
        let mut index = Self::default();
        for (rank, member) in (0..).zip(&members) {
            // Every input must be present, so the narrowest one is enough to find the recipe by.
            let inputs = all[member.0 as usize].inputs.iter().map(|entry| entry.ingredient.members());
            match inputs.min_by_key(|resources| resources.len()) {
                Some(resources) => index.by_input.extend(resources.iter().map(|&resource| (resource, rank))),
                None => index.without_inputs.push(rank),
            }
        }
        index.by_input.sort_unstable();
        Self { ranked: members, ..index }
    }

    /// By ascending priority, then more inputs first, then id.
    pub fn ranked(&self) -> &[RecipeId] {
        &self.ranked
    }

    /// The ranks of all recipes that could match a machine that holds `present`, unordered and with repeats.
    pub fn ranks_for(&self, present: impl Iterator<Item = Resource>) -> impl Iterator<Item = u32> {
        let found = present.flat_map(|resource| {
            let rest = &self.by_input[self.by_input.partition_point(|(input, _)| *input < resource)..];
            rest.iter().take_while(move |(input, _)| *input == resource).map(|(_, rank)| *rank)
        });
        found.chain(self.without_inputs.iter().copied())
    }
}
