//! One tick of one machine. Every rule of the lifecycle is here, or in `fuel` and `modify`.

use std::sync::Arc;

use packwright_content::{
    self as content, Entry, Generation, Recipe, RecipeIndex, Status, Surroundings, WaitingFor, Weather,
};
use packwright_inventory::{Move, Plan, match_inputs, match_outputs};
use smallvec::SmallVec;

use crate::machine::State;

/// An idle machine searches on every fifth tick, staggered by position.
pub(crate) const SEARCH_INTERVAL: i64 = 5;

/// What every machine reads during one tick.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub generation: &'a Generation,
    pub weather: Weather,
}

/// A machine with its definition at hand.
pub(crate) struct Step<'a> {
    pub state: &'a mut State,
    pub kind: &'a content::Machine,
    pub generation: &'a Generation,
    pub surroundings: Surroundings,
}

impl<'a> Step<'a> {
    #[inline]
    pub(crate) fn new(state: &'a mut State, world: World<'a>) -> Option<Self> {
        let surroundings = Surroundings { signal: state.signal, weather: world.weather, height: state.cell.y };
        Some(Self { kind: &world.generation.machines[state.kind?], state, generation: world.generation, surroundings })
    }

    /// Runs the machine's logic for `tick`, and says whether it searched and found nothing to start.
    pub(crate) fn tick(&mut self, kept: &mut Option<Arc<Recipe>>, tick: u64) -> bool {
        let mut searched_in_vain = false;
        match (self.state.status, kept.as_deref()) {
            (Status::Suspended, _) => {}
            (Status::Working | Status::Waiting, Some(recipe)) => {
                let goes_on = self.state.progress >= self.state.duration || self.work(recipe);
                if goes_on && self.state.progress >= self.state.duration && self.finish(recipe) {
                    self.run_again(kept);
                }
            }
            (_, Some(recipe)) => match (!self.state.dirty).then(|| self.start(recipe)).flatten() {
                Some(true) => {}
                Some(false) => *kept = None,
                None => searched_in_vain = !self.search(kept),
            },
            (_, None) => searched_in_vain = self.ticks_until_search(tick) == 0 && !self.search(kept),
        }
        self.state.fuel_time = self.state.fuel_time.saturating_sub(1);
        searched_in_vain
    }

    pub(crate) fn ticks_until_search(&self, tick: u64) -> u64 {
        (-(tick as i64 + self.state.cell.as_i64vec3().element_sum())).rem_euclid(SEARCH_INTERVAL) as u64
    }

    fn search(&mut self, kept: &mut Option<Arc<Recipe>>) -> bool {
        self.state.dirty = false;
        *kept = None;
        for origin in self.candidates(&self.generation.recipe_types[self.kind.recipe_type].recipes) {
            let recipe = match self.kind.modifiers.is_empty() {
                true => None,
                false if self.fits(origin, &mut Plan::default()) => self.modified(origin),
                false => continue,
            };
            if self.start(recipe.as_ref().unwrap_or(origin)) == Some(true) {
                *kept = Some(recipe.unwrap_or_else(|| origin.clone()));
                return true;
            }
        }
        false
    }

    /// The recipes that the machine holds an ingredient of, in the order to try them.
    pub(crate) fn candidates(&self, index: &'a RecipeIndex) -> impl Iterator<Item = &'a Arc<Recipe>> + use<'a> {
        let slots = self.kind.sources.iter().flat_map(|source| &self.state.slots[source.slots.clone()]);
        let mut ranks = SmallVec::<[u32; 16]>::new();
        index
            .ranks_for(slots.filter(|stack| !stack.is_empty()).map(|stack| stack.resource))
            .for_each(|rank| ranks.push(rank));
        ranks.sort_unstable();
        ranks.dedup();
        let recipes = &self.generation.recipes;
        ranks.into_iter().map(move |rank| &recipes[index.ranked()[rank as usize]])
    }

    /// None if the recipe does not match. Otherwise, whether there was fuel to start it with.
    fn start(&mut self, recipe: &Recipe) -> Option<bool> {
        let mut inputs = Plan::default();
        if !self.fits(recipe, &mut inputs) || !self.conditions_hold(recipe) {
            return None;
        }
        if self.needs_fuel() {
            if !self.light_fuel(&recipe.inputs) {
                return Some(false);
            }
            inputs = Plan::default();
            let still_there = self.finds(&recipe.inputs, &mut inputs);
            debug_assert!(still_there, "fuel is matched together with the inputs");
        }
        // Deferring the inputs of a run that gives on every tick would make something from nothing.
        self.state.deferred = self.kind.consume_inputs_after_working && recipe.tick_outputs.is_empty();
        if !self.state.deferred {
            self.take(&recipe.inputs, &mut inputs);
            inputs.moves.iter().for_each(|taken| self.state.took.push(*taken));
        }
        self.state.duration = recipe.duration;
        self.state.set_status(Status::Working);
        Some(true)
    }

    /// One work step. False if it interrupted the run.
    fn work(&mut self, recipe: &Recipe) -> bool {
        if self.state.deferred && !self.fits_once(recipe, &mut Plan::default(), &mut Plan::default()) {
            // Nothing was taken, so there is nothing to refund.
            self.state.end_run();
            return false;
        }
        let (mut inputs, mut outputs) = (Plan::default(), Plan::default());
        let still_to_take = if self.state.deferred { &recipe.inputs[..] } else { &[] };
        let obstacle = if !self.conditions_hold(recipe) {
            Some(WaitingFor::Condition)
        } else if self.needs_fuel() && !self.light_fuel(still_to_take) {
            Some(WaitingFor::Fuel)
        } else {
            self.plan_tick(recipe, &mut inputs, &mut outputs)
        };
        if let Some(reason) = obstacle {
            self.state.wait_for(reason);
            self.damp(recipe, 1);
        } else {
            self.exchange(&recipe.tick_inputs, &mut inputs, &recipe.tick_outputs, &mut outputs);
            self.state.set_status(Status::Working);
            self.advance(recipe, 1);
        }
        true
    }

    pub(crate) fn advance(&mut self, recipe: &Recipe, ticks: u32) {
        self.state.progress += ticks;
        self.state.emitted |= !recipe.tick_outputs.is_empty();
    }

    pub(crate) fn damp(&mut self, recipe: &Recipe, ticks: u32) {
        if recipe.tick_outputs.is_empty() {
            self.state.progress = self.state.progress.saturating_sub(self.kind.damping.saturating_mul(ticks));
        }
    }

    /// Delivers the outputs, and says whether it could.
    fn finish(&mut self, recipe: &Recipe) -> bool {
        let (mut inputs, mut outputs) = (Plan::default(), Plan::default());
        if self.state.deferred {
            let fits = self.fits_once(recipe, &mut inputs, &mut outputs);
            if fits {
                self.exchange(&recipe.inputs, &mut inputs, &recipe.outputs, &mut outputs);
            }
            self.state.end_run();
            return fits;
        }
        if !self.has_room(&recipe.outputs, &self.state.took, &mut outputs) {
            self.state.wait_for(WaitingFor::Output);
            return false;
        }
        self.give(&recipe.outputs, &mut outputs);
        self.state.end_run();
        true
    }

    fn run_again(&mut self, kept: &mut Option<Arc<Recipe>>) {
        self.state.dirty |= self.kind.always_search_recipe;
        let Some(recipe) = kept.as_mut().filter(|_| !self.state.dirty) else { return };
        if self.kind.always_modify_recipe
            && let Some(origin) = self.generation.recipes.find(recipe.id.as_str())
        {
            let origin = &self.generation.recipes[origin];
            *recipe = self.modified(origin).unwrap_or_else(|| origin.clone());
        }
        self.start(recipe);
    }

    fn conditions_hold(&self, recipe: &Recipe) -> bool {
        recipe.conditions.hold(self.surroundings) && self.kind.conditions.hold(self.surroundings)
    }

    /// Whether all four of a recipe's lists match. `inputs` gets the plan of the first.
    #[inline]
    pub(crate) fn fits(&self, recipe: &Recipe, inputs: &mut Plan) -> bool {
        self.fits_once(recipe, inputs, &mut Plan::default())
            && self.plan_tick(recipe, &mut Plan::default(), &mut Plan::default()).is_none()
    }

    /// Whether the inputs are there, and the outputs have room.
    #[inline]
    pub(crate) fn fits_once(&self, recipe: &Recipe, inputs: &mut Plan, outputs: &mut Plan) -> bool {
        self.finds(&recipe.inputs, inputs) && self.has_room(&recipe.outputs, &consumed(&recipe.inputs, inputs), outputs)
    }

    /// Plans one tick's inputs and outputs, or says which are in the way.
    #[inline]
    pub(crate) fn plan_tick(&self, recipe: &Recipe, inputs: &mut Plan, outputs: &mut Plan) -> Option<WaitingFor> {
        if !recipe.works_every_tick() {
            return None;
        }
        if !self.finds(&recipe.tick_inputs, inputs) {
            return Some(WaitingFor::Input);
        }
        (!self.has_room(&recipe.tick_outputs, &consumed(&recipe.tick_inputs, inputs), outputs))
            .then_some(WaitingFor::Output)
    }

    #[inline]
    pub(crate) fn finds(&self, entries: &[Entry], plan: &mut Plan) -> bool {
        match_inputs(entries, &self.kind.sources, &self.state.slots, plan)
    }

    #[inline]
    fn has_room(&self, entries: &[Entry], taken: &[Move], plan: &mut Plan) -> bool {
        match_outputs(entries, taken, &self.kind.sinks, &self.state.slots, self.generation, plan)
    }

    #[inline]
    fn take(&mut self, entries: &[Entry], plan: &mut Plan) {
        plan.roll(entries, |chance| self.state.random.f64() < chance);
        plan.take(&mut self.state.slots, 1);
    }

    #[inline]
    fn give(&mut self, entries: &[Entry], plan: &mut Plan) {
        plan.roll(entries, |chance| self.state.random.f64() < chance);
        plan.give(&mut self.state.slots, 1);
    }

    /// Commits inputs and outputs that were planned together.
    #[inline]
    fn exchange(&mut self, inputs: &[Entry], to_take: &mut Plan, outputs: &[Entry], to_give: &mut Plan) {
        self.take(inputs, to_take);
        if inputs.iter().any(|entry| entry.chance < 1.0) {
            to_give.keep_remainders_of(&to_take.moves, outputs.len(), self.generation);
        }
        self.give(outputs, to_give);
    }
}

/// The moves of `plan` that may use something up. A catalyst's leave no remainder.
#[inline]
fn consumed<'a>(entries: &[Entry], plan: &'a Plan) -> std::borrow::Cow<'a, [Move]> {
    let is_consumed = |planned: &&Move| !entries[usize::from(planned.entry)].is_catalyst();
    match entries.iter().any(Entry::is_catalyst) {
        true => plan.moves.iter().filter(is_consumed).copied().collect(),
        false => plan.moves[..].into(),
    }
}
