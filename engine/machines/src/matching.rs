//! Plans a recipe's lists against a machine's slots, and commits those plans.

use std::borrow::Cow;

use packwright_content::{Entry, Recipe, Resource, Stack, Trait, WaitingFor};
use packwright_inventory::{Move, Outputs, Plan, match_inputs};

use crate::{HandlerCall, Hook, List, step::Step};

impl<'a> Step<'a> {
    /// Whether all four of a recipe's lists match. `inputs` gets the plan of the first.
    #[inline]
    pub(crate) fn fits(&self, recipe: &Recipe, inputs: &mut Plan) -> bool {
        self.fits_once(recipe, inputs, &mut Plan::default())
            && self.plan_tick(recipe, &mut Plan::default(), &mut Plan::default()).is_none()
    }

    /// Whether the inputs are there, and the outputs have room.
    #[inline]
    pub(crate) fn fits_once(&self, recipe: &Recipe, inputs: &mut Plan, outputs: &mut Plan) -> bool {
        self.finds(&recipe.inputs, inputs)
            && (!self.routing.has_rules || self.stray(recipe).is_none())
            && (recipe.batch == 1 || self.tools_last(recipe, inputs))
            && self.handlers_allow(List::Inputs, recipe)
            && self.outputs(&recipe.outputs, &consumed(&recipe.inputs, inputs)).fit(&self.routing.sinks, outputs)
            && self.handlers_allow(List::Outputs, recipe)
    }

    /// Whether the outputs of the run under way have room.
    #[inline]
    pub(crate) fn can_deliver(&self, recipe: &Recipe, plan: &mut Plan) -> bool {
        self.outputs(&recipe.outputs, &self.state.took).fit(&self.routing.sinks, plan)
            && self.handlers_allow(List::Outputs, recipe)
    }

    /// Plans one tick's inputs and outputs, or says which are in the way.
    #[inline]
    pub(crate) fn plan_tick(&self, recipe: &Recipe, inputs: &mut Plan, outputs: &mut Plan) -> Option<WaitingFor> {
        if !recipe.works_every_tick() && recipe.mod_entries.is_empty() && !self.hooks.has(Hook::Handler) {
            return None;
        }
        if !(self.finds(&recipe.tick_inputs, inputs) && self.handlers_allow(List::TickInputs, recipe)) {
            return Some(WaitingFor::Input);
        }
        let has_room = self
            .outputs(&recipe.tick_outputs, &consumed(&recipe.tick_inputs, inputs))
            .fit(&self.routing.sinks, outputs);
        (!(has_room && self.handlers_allow(List::TickOutputs, recipe))).then_some(WaitingFor::Output)
    }

    #[inline]
    pub(crate) fn finds(&self, entries: &[Entry], plan: &mut Plan) -> bool {
        match_inputs(entries, &self.routing.sources, &self.state.slots, plan)
    }

    #[inline]
    pub(crate) fn outputs<'o>(&'o self, entries: &'o [Entry], taken: &'o [Move]) -> Outputs<'o> {
        Outputs { entries, taken, slots: &self.state.slots, generation: self.world.generation }
    }

    /// Something in an `exact` trait that the recipe has no use for.
    pub(crate) fn stray(&self, recipe: &Recipe) -> Option<(&'a Trait, Resource)> {
        self.routing.sources.iter().filter(|it| it.exact).find_map(|store| {
            let is_used = |it: &Stack| recipe.needs().any(|entry| store.price(entry, it.resource).is_some());
            let stray = self.state.slots[store.slots.clone()].iter().find(|it| !it.is_empty() && !is_used(it));
            stray.map(|stack| (store, stack.resource))
        })
    }

    /// Whether no tool would break before the last run of a batch.
    fn tools_last(&self, recipe: &Recipe, inputs: &Plan) -> bool {
        inputs.moves.iter().all(|Move { resource, entry, .. }| {
            let before_last = u64::from(recipe.inputs[usize::from(*entry)].damage) * u64::from(recipe.batch - 1);
            before_last == 0
                || self
                    .world
                    .generation
                    .durability(*resource)
                    .is_none_or(|it| u64::from(resource.wear) + before_last < it.into())
        })
    }

    /// Takes what a run starts with, wears its tools, and remembers what it took.
    #[inline]
    pub(crate) fn take_inputs(&mut self, recipe: &Recipe, plan: &mut Plan) {
        self.take(&recipe.inputs, plan);
        for taken in &plan.moves {
            let damage = recipe.inputs[usize::from(taken.entry)].damage;
            if damage > 0 {
                self.wear(taken.slot.into(), damage.saturating_mul(recipe.batch));
            }
            if taken.amount > 0 || recipe.outputs.iter().any(|it| it.components_from == Some(taken.entry)) {
                self.state.took.push(*taken);
            }
        }
        self.tell_handlers(HandlerCall::Commit(List::Inputs), recipe);
    }

    fn wear(&mut self, slot: usize, damage: u32) {
        self.state.slots[slot] = self.world.generation.worn_down(self.state.slots[slot], damage);
    }

    #[inline]
    pub(crate) fn take(&mut self, entries: &[Entry], plan: &mut Plan) {
        plan.roll(entries, &self.routing.sources, |chance| self.state.random.f64() < chance);
        plan.take(&mut self.state.slots);
    }

    #[inline]
    pub(crate) fn give(&mut self, entries: &[Entry], plan: &mut Plan) {
        plan.roll(entries, &[], |chance| self.state.random.f64() < chance);
        plan.give(&mut self.state.slots);
    }

    /// After inputs that were planned together with outputs have been taken: what chance spared leaves no remainder.
    #[inline]
    pub(crate) fn keep_remainders(&self, inputs: &[Entry], taken: &Plan, outputs: &[Entry], to_give: &mut Plan) {
        if inputs.iter().any(|entry| entry.chance < 1.0) {
            to_give.keep_remainders_of(&taken.moves, outputs.len(), self.world.generation);
        }
    }
}

/// The moves of `plan`, with nothing for those of catalysts, which leave no remainder.
#[inline]
pub(crate) fn consumed<'a>(entries: &[Entry], plan: &'a Plan) -> Cow<'a, [Move]> {
    let used_up =
        |it: &Move| Move { amount: if entries[usize::from(it.entry)].is_catalyst() { 0 } else { it.amount }, ..*it };
    if entries.iter().any(Entry::is_catalyst) {
        plan.moves.iter().map(used_up).collect()
    } else {
        plan.moves[..].into()
    }
}
