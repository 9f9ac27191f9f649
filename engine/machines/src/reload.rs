//! Carries machines into a new generation. Contents follow trait names, values their own, and nothing is lost.

use std::sync::Arc;

use glam::IVec3;
use packwright_content::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Aside, Handle, Layout, Machine, Machines, State, survey::Survey};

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
        let incumbents = handles.iter().copied().filter(|it| self.shards.peek(*it).machine.is_formed()).collect();
        // Runs go on if their structures form again. Nothing is drifted in between, since no tick passes.
        handles.iter().for_each(|core| self.dissolve(*core, false));
        let world = self.context.world();
        let layouts = Layout::all(world.generation);
        let start = || Renumbering { remap, recipes: FxHashMap::default() };
        self.shards.rouse(
            &world,
            |_| true,
            start,
            |renumbering, machine| {
                renumbering.apply(machine);
                let lost = machine.state.aside.as_mut().and_then(|aside| aside.lost.take());
                if let Some(layout) = machine.kind().map(|kind| &layouts[kind.index()]).or(lost.as_ref()) {
                    machine.refit(layout, kind_at(machine.cell(), &layout.id), catalog);
                }
            },
        );

        self.context.generation = catalog.generation().clone();
        self.context.listeners.ask(catalog.generation());
        self.look_afresh(incumbents);
    }

    /// Has every machine survey its surroundings and make its links. `incumbents` are in order.
    pub(crate) fn look_afresh(&mut self, incumbents: Vec<Handle>) {
        self.survey = Survey::default();
        self.survey.incumbents = incumbents;
        let world = self.context.world();
        for handle in self.handles() {
            let machine = &self.shards.peek(handle).machine;
            self.survey.watch(handle, machine, world.generation);
            if machine.kind().is_some_and(|kind| world.generation.machines[kind].has_routes()) {
                self.topology.is_in_use = true;
                self.topology.touch(machine.cell(), &mut self.shards, &world);
            }
        }
    }
}

struct Renumbering<'a> {
    remap: &'a Remap,
    /// By the old recipe's address, which stays taken because the old recipe is kept here too.
    recipes: FxHashMap<usize, [Arc<Recipe>; 2]>,
}

impl Renumbering<'_> {
    fn apply(&mut self, Machine { recipe, state, .. }: &mut Machine) {
        let overflow = state.aside.iter_mut().flat_map(|aside| &mut aside.overflow).map(|(_, stack)| stack);
        state.slots.iter_mut().chain(overflow).for_each(|stack| *stack = self.remap.stack(*stack));
        state.took.iter_mut().for_each(|taken| taken.resource = self.remap.resource(taken.resource));
        [recipe, &mut state.last_fuel].into_iter().for_each(|kept| *kept = kept.take().map(|it| self.recipe(it)));
    }

    fn recipe(&mut self, old: Arc<Recipe>) -> Arc<Recipe> {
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

impl Machine {
    /// Moves what it holds from the `old` layout to that of `kind`. With no kind it stays just as it is, until it has.
    pub(crate) fn refit(&mut self, old: &Arc<Layout>, kind: Option<MachineId>, catalog: &Catalog) {
        let (generation, Self { recipe, state, .. }) = (&**catalog.generation(), self);
        state.kind = kind;
        let Some(kind) = kind.map(|kind| &generation.machines[kind]) else {
            // What it had read of its surroundings would go stale, and no save holds it.
            (state.signals[1], state.light) = Default::default();
            let aside = state.aside();
            (aside.lost, aside.blocks, aside.biome, aside.flaw) = (Some(old.clone()), Vec::new(), None, None);
            return;
        };
        let Aside { overflow, values, mod_states, .. } = state.aside.take().map(|aside| *aside).unwrap_or_default();
        mod_states.into_iter().for_each(|(id, kept)| state.set_mod_state(id, kept));
        if !kind.values.is_empty() {
            let kept = |value: &RuntimeValue| {
                value.admit(old.values.iter().zip(&values).find(|(name, _)| **name == value.name)?.1.clone())
            };
            state.aside().values =
                kind.values.iter().map(|it| kept(it).unwrap_or_else(|| it.default.clone())).collect();
        }
        let home_of = |name: &str, stack: Stack| {
            kind.find_trait(name).filter(|it| it.kind == catalog.resource_kind(stack.resource))
        };

        let (old_count, count) = (state.own_slots, kind.slot_count());
        let old_slots = std::mem::replace(&mut state.slots, SmallVec::from_elem(Stack::EMPTY, count));
        state.own_slots = count as u16;
        let mut displaced = Vec::new();
        for (name, slots) in &old.traits {
            for (nth, &stack) in old_slots[slots.clone()].iter().enumerate().filter(|(_, stack)| !stack.is_empty()) {
                let left =
                    home_of(name, stack).map_or(stack, |home| keep_in_place(state, home, nth, stack, generation));
                displaced.extend((!left.is_empty()).then(|| (name.clone(), left)));
            }
        }
        displaced.extend(overflow);

        // A run under way finishes as it began, if its outputs still have somewhere to go. With a structure, that shows
        // once it has formed again.
        state.dirty = true;
        let goes_on = recipe.as_ref().is_some_and(|recipe| {
            let mut outputs = recipe.outputs.iter().chain(&recipe.tick_outputs);
            kind.structure.is_some() || outputs.all(|entry| kind.routing.sinks.iter().any(|it| it.serves(entry)))
        });
        for taken in &mut state.took {
            let name = old.traits.iter().find(|(_, slots)| slots.contains(&taken.slot.into())).map_or("", |it| &it.0);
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
}

/// Leaves a stack in the nth slot of its trait, whatever the filter now says. Returns what is over the slot's size.
fn keep_in_place(state: &mut State, home: &Trait, nth: usize, stack: Stack, generation: &Generation) -> Stack {
    let Some(slot) = state.slots[home.slots.clone()].get_mut(nth).filter(|_| !home.is_hand) else { return stack };
    let max_stack = generation.resource(stack.resource).map_or(u64::MAX, |info| info.max_stack);
    *slot = stack.with_amount(stack.amount.min(home.capacity).min(max_stack));
    stack.less(slot.amount)
}
