//! Carries a machine into a new generation. Contents follow trait names, and nothing is lost.

use std::sync::Arc;

use glam::IVec3;
use packwright_content::{Catalog, Generation, Id, MachineId, Recipe, Remap, Stack, Trait};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    Machine,
    machine::{Aside, State},
};

pub(crate) struct Migration<'a> {
    old: &'a Generation,
    catalog: &'a Catalog,
    remap: &'a Remap,
    /// By the old recipe's address, which stays taken because the old recipe is kept here too.
    recipes: FxHashMap<usize, [Arc<Recipe>; 2]>,
}

impl<'a> Migration<'a> {
    pub(crate) fn new(old: &'a Generation, catalog: &'a Catalog, remap: &'a Remap) -> Self {
        Self { old, catalog, remap, recipes: FxHashMap::default() }
    }

    pub(crate) fn migrate(&mut self, machine: &mut Machine, kind_at: impl Fn(IVec3, &Id) -> Option<MachineId>) {
        let (generation, Machine { recipe, state }) = (&**self.catalog.generation(), machine);
        let Aside { lost_id, overflow } = state.aside.take().map(|aside| *aside).unwrap_or_default();
        let old_traits = state.kind.map_or(&[][..], |kind| &self.old.machines[kind].traits);
        let id = state.kind.map(|kind| self.old.machines.id(kind)).or(lost_id.as_ref());
        state.kind = id.and_then(|id| kind_at(state.cell, id));
        let kind = state.kind.map(|kind| &generation.machines[kind]);
        if kind.is_none() {
            state.aside.get_or_insert_default().lost_id = id.cloned();
        }
        let home_of = |name: &str, stack: Stack| {
            kind.and_then(|kind| kind.find_trait(name))
                .filter(|it| it.kind == self.catalog.resource_kind(stack.resource))
        };

        let old_slots = std::mem::replace(
            &mut state.slots,
            SmallVec::from_elem(Stack::EMPTY, kind.map_or(0, |it| it.slot_count())),
        );
        let mut displaced = Vec::new();
        for store in old_traits {
            for (nth, stack) in old_slots[store.slots.clone()].iter().enumerate().filter(|(_, stack)| !stack.is_empty())
            {
                let stack = self.remap.stack(*stack);
                let left = home_of(&store.name, stack)
                    .map_or(stack, |home| keep_in_place(state, home, nth, stack, generation));
                displaced.extend((!left.is_empty()).then(|| (store.name.clone(), left)));
            }
        }
        displaced.extend(overflow.into_iter().map(|(name, stack)| (name, self.remap.stack(stack))));

        // A run under way finishes as it began, if its outputs still have somewhere to go.
        *recipe = recipe.take().map(|recipe| self.renumbered(recipe));
        state.dirty = true;
        let has_outlets = |recipe: &Arc<Recipe>| {
            let mut outputs = recipe.outputs.iter().chain(&recipe.tick_outputs);
            kind.is_some_and(|kind| outputs.all(|entry| kind.sinks.iter().any(|sink| sink.serves(entry))))
        };
        let goes_on = recipe.as_ref().is_some_and(has_outlets);
        for taken in &mut state.took {
            taken.resource = self.remap.resource(taken.resource);
            let name = old_traits.iter().find(|it| it.slots.contains(&taken.slot.into())).map_or("", |it| &it.name);
            taken.slot = home_of(name, taken.stack()).map_or(u16::MAX, |home| home.slots.start as u16);
            displaced.extend((!goes_on && !state.emitted).then(|| (name.into(), taken.stack())));
        }
        if !goes_on {
            state.end_run();
            *recipe = None;
        }
        for (name, stack) in displaced {
            state.stow(stack, &name, home_of(&name, stack), generation);
        }
    }

    fn renumbered(&mut self, old: Arc<Recipe>) -> Arc<Recipe> {
        let [_, new] = self.recipes.entry(Arc::as_ptr(&old).addr()).or_insert_with(|| {
            let mut new = Recipe::clone(&old);
            let Recipe { inputs, outputs, tick_inputs, tick_outputs, .. } = &mut new;
            for entry in [inputs, outputs, tick_inputs, tick_outputs].into_iter().flat_map(|list| list.iter_mut()) {
                entry.ingredient =
                    entry.ingredient.members().iter().map(|member| self.remap.resource(*member)).collect();
            }
            [old, Arc::new(new)]
        });
        new.clone()
    }
}

/// Leaves a stack in the nth slot of its trait, whatever the filter now says. Returns what is over the slot's size.
fn keep_in_place(state: &mut State, home: &Trait, nth: usize, stack: Stack, generation: &Generation) -> Stack {
    let Some(slot) = state.slots[home.slots.clone()].get_mut(nth) else { return stack };
    let max_stack = generation.resource(stack.resource).map_or(u64::MAX, |info| info.max_stack);
    *slot = stack.with_amount(stack.amount.min(home.capacity).min(max_stack));
    stack.with_amount(stack.amount - slot.amount)
}
