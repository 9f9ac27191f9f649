//! A run under way: working, waiting, finishing and being interrupted.

use packwright_content::{Recipe, Status, WaitingFor};
use packwright_inventory::Plan;

use crate::{Event, HandlerCall, List, step::Step};

impl Step<'_> {
    /// One work step. False if it interrupted the run.
    #[inline]
    pub(crate) fn work(&mut self, recipe: &Recipe) -> bool {
        let deferred = self.state.run.deferred;
        if deferred && !self.fits_once(recipe, &mut Plan::default(), &mut Plan::default()) {
            self.interrupt(recipe);
            return false;
        }
        let (mut inputs, mut outputs) = (Plan::default(), Plan::default());
        let obstacle = if !self.conditions_hold(recipe) {
            Some(WaitingFor::Condition)
        } else if self.needs_fuel() && !self.light_fuel(if deferred { &recipe.inputs } else { &[] }) {
            Some(WaitingFor::Fuel)
        } else {
            let obstacle = self.plan_tick(recipe, &mut inputs, &mut outputs);
            let is_paid = obstacle.is_none() && self.settle_with_mods(&[List::TickInputs, List::TickOutputs], recipe);
            (!is_paid).then(|| obstacle.unwrap_or(WaitingFor::Input))
        };
        if let Some(reason) = obstacle {
            self.wait(recipe, reason, 1);
            return true;
        }
        if recipe.works_every_tick() {
            self.take(&recipe.tick_inputs, &mut inputs);
            self.keep_remainders(&recipe.tick_inputs, &inputs, &recipe.tick_outputs, &mut outputs);
            self.give(&recipe.tick_outputs, &mut outputs);
        }
        self.state.run.emitted |= recipe.emits();
        self.tell_handlers(HandlerCall::Commit(List::TickInputs), recipe);
        self.tell_handlers(HandlerCall::Commit(List::TickOutputs), recipe);
        self.set_status(Status::Working, None);
        if self.fire(Event::RecipeWorking { recipe, progress: self.state.progress }).is_cancelled {
            self.interrupt(recipe);
            return false;
        }
        self.advance(1);
        self.engage(recipe, true);
        true
    }

    #[inline]
    pub(crate) fn advance(&mut self, ticks: u32) {
        self.state.progress += ticks;
        self.state.running_time += u64::from(ticks);
    }

    fn wait(&mut self, recipe: &Recipe, reason: WaitingFor, damped_ticks: u32) {
        self.set_status(Status::Waiting, Some(reason));
        self.fire(Event::RecipeWaiting { recipe, reason });
        self.damp(recipe, damped_ticks);
        self.engage(recipe, false);
    }

    pub(crate) fn damp(&mut self, recipe: &Recipe, ticks: u32) {
        if !recipe.emits() {
            self.state.progress = self.state.progress.saturating_sub(self.kind.damping.saturating_mul(ticks));
        }
    }

    /// Tells handlers that work begins or ends, unless that is what they were last told.
    #[inline]
    pub(crate) fn engage(&mut self, recipe: &Recipe, engaged: bool) {
        if std::mem::replace(&mut self.state.run.engaged, engaged) != engaged {
            let call = if engaged { HandlerCall::PreWorking } else { HandlerCall::PostWorking };
            self.tell_mods(call, recipe);
            self.tell_handlers(call, recipe);
        }
    }

    #[inline]
    fn announce_end(&mut self, recipe: &Recipe, interrupted: bool) {
        if !std::mem::replace(&mut self.state.run.announced, true) {
            self.fire(Event::AfterRecipeWorking { recipe, interrupted });
        }
    }

    /// Delivers the outputs, and says whether it could. The status is then still that of the run.
    #[inline]
    pub(crate) fn finish(&mut self, recipe: &Recipe) -> bool {
        self.announce_end(recipe, false);
        let (mut outputs, writes) = (Plan::default(), self.writes);
        let mut fits = true;
        if self.state.run.deferred {
            let mut inputs = Plan::default();
            if !self.fits_once(recipe, &mut inputs, &mut outputs) || !self.settle_with_mods(&[List::Inputs], recipe) {
                self.interrupt(recipe);
                return false;
            }
            self.take_inputs(recipe, &mut inputs);
            self.keep_remainders(&recipe.inputs, &inputs, &recipe.outputs, &mut outputs);
            self.state.run.deferred = false;
            self.fire(Event::ConsumeInputsAfterWorking { recipe });
        } else {
            fits = self.can_deliver(recipe, &mut outputs);
        }
        if fits {
            self.engage(recipe, false);
        }
        if self.writes != writes {
            outputs = Plan::default();
            fits = self.can_deliver(recipe, &mut outputs);
        }
        if !fits || !self.settle_with_mods(&[List::Outputs], recipe) {
            self.wait(recipe, WaitingFor::Output, 0);
            return false;
        }
        self.give(&recipe.outputs, &mut outputs);
        self.tell_handlers(HandlerCall::Commit(List::Outputs), recipe);
        self.fire(Event::RecipeFinish { recipe });
        self.state.clear_run();
        true
    }

    /// Gives back what the run took, unless it has given a per-tick output. Its recipe stays kept.
    pub(crate) fn interrupt(&mut self, recipe: &Recipe) {
        self.announce_end(recipe, true);
        self.engage(recipe, false);
        if !self.state.run.emitted && !self.state.run.deferred {
            self.tell_mods(HandlerCall::Refund, recipe);
        }
        let (took, generation) = (std::mem::take(&mut self.state.took), self.world.generation);
        for taken in if self.state.run.emitted { &[][..] } else { &took } {
            let kind = generation.resource(taken.resource).map(|info| info.identity.kind());
            let store = self.traits.iter().find(|it| it.slots.contains(&taken.slot.into()));
            let name = store.map_or_else(|| "".into(), |it| it.name.clone());
            self.state.stow(taken.stack(), &name, store.filter(|it| Some(it.kind) == kind), generation);
        }
        self.state.clear_run();
        self.go_idle();
    }

    /// Whether each of the run's outputs still has a trait to go to.
    pub(crate) fn has_outlets(&self, recipe: &Recipe) -> bool {
        recipe
            .outputs
            .iter()
            .chain(&recipe.tick_outputs)
            .all(|entry| self.routing.sinks.iter().any(|it| it.serves(entry)))
    }
}
