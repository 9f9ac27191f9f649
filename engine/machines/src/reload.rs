//! Carries machines into a new generation. Contents follow trait names, values their own, and nothing is lost.

use std::sync::Arc;

use glam::IVec3;
use packwright_content::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    Machine, Machines,
    machine::{Aside, State},
    survey::Survey,
};

impl Machines {
    /// Moves every machine to the catalog's generation. `kind_at` says what the one at a cell, of that id, now is.
    /// Every pipe must then be told of again.
    pub fn reload(
        &mut self,
        catalog: &Catalog,
        remap: &Remap,
        kind_at: impl Fn(IVec3, &Id) -> Option<MachineId> + Sync,
    ) {
        let handles = self.handles();
        self.topology.clear(true, &mut self.shards, &self.context.world());
        let mut incumbents: Vec<_> =
            handles.iter().copied().filter(|it| self.shards.peek(*it).machine.is_formed()).collect();
        incumbents.sort_unstable();
        // Runs go on if their structures form again. Nothing is drifted in between, since no tick passes.
        handles.iter().for_each(|core| self.dissolve(*core, false));
        let world = self.context.world();
        let start = || Migration { old: world.generation, catalog, remap, recipes: FxHashMap::default() };
        self.shards.rouse(&world, |_| true, start, |migration, machine| migration.migrate(machine, &kind_at));

        self.context.generation = catalog.generation().clone();
        self.context.listeners.ask(catalog.generation());
        self.survey = Survey::default();
        self.survey.incumbents = incumbents;
        let world = self.context.world();
        for handle in handles {
            let machine = &self.shards.peek(handle).machine;
            self.survey.watch(handle, machine, world.generation);
            if machine.kind().is_some_and(|kind| world.generation.machines[kind].has_routes()) {
                self.topology.is_in_use = true;
                self.topology.touch(machine.cell(), &mut self.shards, &world);
            }
        }
    }
}

struct Migration<'a> {
    old: &'a Generation,
    catalog: &'a Catalog,
    remap: &'a Remap,
    /// By the old recipe's address, which stays taken because the old recipe is kept here too.
    recipes: FxHashMap<usize, [Arc<Recipe>; 2]>,
}

impl Migration<'_> {
    fn migrate(&mut self, machine: &mut Machine, kind_at: impl Fn(IVec3, &Id) -> Option<MachineId>) {
        let (generation, Machine { recipe, state, .. }) = (&**self.catalog.generation(), machine);
        let Aside { lost, overflow, values, mod_states, .. } =
            state.aside.take().map(|aside| *aside).unwrap_or_default();
        mod_states.into_iter().for_each(|(id, kept)| state.set_mod_state(id, kept));
        let old_traits = state.kind.map_or(&[][..], |kind| &self.old.machines[kind].traits);
        let named = |kind| self.old.machines[kind].values.iter().map(|it| it.name.clone()).zip(values).collect();
        let identity: Option<(Id, Vec<_>)> =
            state.kind.map(|kind| (self.old.machines.id(kind).clone(), named(kind))).or(lost);
        state.kind = identity.as_ref().and_then(|(id, _)| kind_at(state.cell, id));
        let kind = state.kind.map(|kind| &generation.machines[kind]);
        match kind.zip(identity.as_ref()) {
            Some((kind, _)) if kind.values.is_empty() => {}
            Some((kind, (_, old))) => {
                let kept =
                    |value: &RuntimeValue| value.admit(old.iter().find(|(name, _)| *name == value.name)?.1.clone());
                state.aside().values =
                    kind.values.iter().map(|it| kept(it).unwrap_or_else(|| it.default.clone())).collect();
            }
            None => state.aside().lost = identity,
        }
        let home_of = |name: &str, stack: Stack| {
            kind.and_then(|kind| kind.find_trait(name))
                .filter(|it| it.kind == self.catalog.resource_kind(stack.resource))
        };

        let (old_count, count) = (state.own_slots, kind.map_or(0, |it| it.slot_count()));
        let old_slots = std::mem::replace(&mut state.slots, SmallVec::from_elem(Stack::EMPTY, count));
        state.own_slots = count as u16;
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

        // A run under way finishes as it began, if its outputs still have somewhere to go. With a structure, that shows
        // once it has formed again.
        *recipe = recipe.take().map(|recipe| self.renumbered(recipe));
        state.last_fuel = state.last_fuel.take().map(|fuel| self.renumbered(fuel));
        state.dirty = true;
        let has_outlets = |recipe: &Arc<Recipe>| {
            let mut outputs = recipe.outputs.iter().chain(&recipe.tick_outputs);
            let is_served = |kind: &packwright_content::Machine| {
                outputs.all(|entry| kind.routing.sinks.iter().any(|it| it.serves(entry)))
            };
            kind.is_some_and(|kind| kind.structure.is_some()) || kind.is_some_and(is_served)
        };
        let goes_on = recipe.as_ref().is_some_and(has_outlets);
        for taken in &mut state.took {
            taken.resource = self.remap.resource(taken.resource);
            let name = old_traits.iter().find(|it| it.slots.contains(&taken.slot.into())).map_or("", |it| &it.name);
            let of_part = taken.slot.checked_sub(old_count).map_or(u16::MAX, |slot| slot.saturating_add(count as u16));
            taken.slot = home_of(name, taken.stack()).map_or(of_part, |home| home.slots.start as u16);
            displaced.extend((!goes_on && !state.run.emitted).then(|| (name.into(), taken.stack())));
        }
        if !goes_on {
            state.clear_run();
            let status = if state.status == Status::Suspended { Status::Suspended } else { Status::Idle };
            (*recipe, state.status, state.waiting_for, state.running_time) = (None, status, None, 0);
        }
        for (name, stack) in displaced {
            state.stow(stack, &name, home_of(&name, stack), generation);
        }
    }

    fn renumbered(&mut self, old: Arc<Recipe>) -> Arc<Recipe> {
        let [_, new] = self.recipes.entry(Arc::as_ptr(&old).addr()).or_insert_with(|| {
            let mut new = Recipe::clone(&old);
            for entry in new.lists_mut().into_iter().flatten() {
                entry.ingredient =
                    entry.ingredient.members().iter().map(|member| self.remap.resource(*member)).collect();
            }
            for condition in &mut new.conditions.0 {
                if let Question::Block { states, .. } = &mut condition.question {
                    let renumbered: std::collections::BTreeSet<_> =
                        states.iter().map(|state| self.remap.state(*state)).collect();
                    *states = renumbered.into_iter().collect();
                }
            }
            [old, Arc::new(new)]
        });
        new.clone()
    }
}

/// Leaves a stack in the nth slot of its trait, whatever the filter now says. Returns what is over the slot's size.
fn keep_in_place(state: &mut State, home: &Trait, nth: usize, stack: Stack, generation: &Generation) -> Stack {
    let Some(slot) = state.slots[home.slots.clone()].get_mut(nth).filter(|_| !home.is_hand) else { return stack };
    let max_stack = generation.resource(stack.resource).map_or(u64::MAX, |info| info.max_stack);
    *slot = stack.with_amount(stack.amount.min(home.capacity).min(max_stack));
    stack.with_amount(stack.amount - slot.amount)
}
