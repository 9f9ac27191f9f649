//! A machine's modifiers, applied to a recipe.

use std::sync::Arc;

use packwright_content::{Arithmetic, Entry, Modifier, Recipe};
use packwright_inventory::Plan;

use crate::step::Step;

/// Each run of a batch rolls its own chances, so a batch has to stay countable.
pub(crate) const LARGEST_BATCH: u64 = 1 << 16;
const LONGEST_RUN: u64 = 1_000_000_000;
const MOST_REPEATS: i64 = 64;

impl Step<'_> {
    /// `origin` under the modifiers that hold, in the largest batch that fits. None if none holds.
    pub(crate) fn modified(&self, origin: &Recipe) -> Option<Arc<Recipe>> {
        let times =
            |it: &Modifier| it.repeat.map_or(1, |value| self.state.values()[value].number().clamp(0, MOST_REPEATS));
        let holding = self.kind.modifiers.iter().filter(|modifier| self.hold(&modifier.conditions));
        let holding: Vec<&Modifier> = holding.flat_map(|it| std::iter::repeat_n(it, times(it) as usize)).collect();
        holding.first()?;
        let merged = |part: fn(&Modifier) -> Arithmetic| {
            holding.iter().map(|it| part(it)).fold(Arithmetic::default(), Arithmetic::merge)
        };
        let mut recipe = origin.clone();
        recipe.duration = merged(|it| it.duration).apply(origin.duration.into(), LONGEST_RUN) as u32;
        let changes = [
            merged(|it| it.inputs),
            merged(|it| it.outputs),
            merged(|it| it.tick_inputs),
            merged(|it| it.tick_outputs),
        ];
        for (entries, change) in scalable(&mut recipe).into_iter().zip(changes) {
            entries.for_each(|entry| entry.amount = change.apply(entry.amount, u64::MAX));
        }

        for entry in &mut recipe.mod_entries {
            entry.amount = changes[entry.list as usize].apply(entry.amount, u64::MAX);
        }
        let set_batch = |recipe: &mut Recipe, runs| {
            recipe.batch = runs;
            scalable(recipe).into_iter().flatten().for_each(|entry| entry.runs = runs);
        };
        // A batch would copy one input's components to the outputs of all.
        let largest = if origin.outputs.iter().any(|it| it.components_from.is_some()) { 1 } else { LARGEST_BATCH };
        let (mut fitting, mut most) = (1, merged(|it| it.parallel).apply(1, largest) as u32);
        while fitting < most {
            let runs = (fitting + most).div_ceil(2);
            set_batch(&mut recipe, runs);
            if self.fits(&recipe, &mut Plan::default()) { fitting = runs } else { most = runs - 1 }
        }
        set_batch(&mut recipe, fitting);
        Some(Arc::new(recipe))
    }
}

/// The entries of each of the four lists, but for catalysts.
fn scalable(recipe: &mut Recipe) -> [impl Iterator<Item = &mut Entry>; 4] {
    recipe.lists_mut().map(|list| list.iter_mut().filter(|entry| !entry.is_catalyst()))
}
