//! The ticks between steps, in which a machine only does again what it did in the last.

use packwright_content::{Io, Recipe, Status, WaitingFor};
use packwright_inventory::Plan;

use crate::step::Step;

/// Until something outside the machine changes.
pub(crate) const FOREVER: u64 = u64::MAX;

impl Step<'_> {
    /// Just after a step: how many ticks from `next_tick` on can be left to [`drift`](Self::drift).
    #[inline]
    pub(crate) fn steady_ticks(&self, kept: Option<&Recipe>, next_tick: u64, searched_in_vain: bool) -> u64 {
        let state = &*self.state;
        let fuel = if self.burns_fuel() { state.fuel_time.into() } else { FOREVER };
        let recipe = match (state.status, kept) {
            (Status::Suspended, _) => return FOREVER,
            (_, None) if searched_in_vain => return FOREVER,
            (_, None) => return self.ticks_until_search(next_tick),
            (Status::Idle, _) => return 0,
            _ if state.progress >= state.duration => return FOREVER,
            (_, Some(recipe)) => recipe,
        };
        let mut reserved = Plan::default();
        if state.deferred && !self.fits_once(recipe, &mut reserved, &mut Plan::default()) {
            return 0;
        }
        match state.waiting_for {
            Some(WaitingFor::Condition | WaitingFor::Fuel) => FOREVER,
            Some(WaitingFor::Input | WaitingFor::Output) => fuel,
            None => fuel.min((state.duration - state.progress - 1).into()).min(self.repeats_of_tick(recipe, &reserved)),
        }
    }

    /// How many times running the next tick's plan is sure to be made again, leaving `reserved` untouched.
    #[inline]
    fn repeats_of_tick(&self, recipe: &Recipe, reserved: &Plan) -> u64 {
        if !recipe.works_every_tick() {
            return FOREVER;
        }
        let (mut inputs, mut outputs) = (Plan::default(), Plan::default());
        let is_random = recipe.tick_inputs.iter().chain(&recipe.tick_outputs).any(|entry| entry.chance < 1.0);
        if is_random || self.plan_tick(recipe, &mut inputs, &mut outputs).is_some() || inputs.reassigned {
            return 0;
        }
        // What one tick gives could change what the next takes, or the room left for a deferred run's outputs.
        let has_shared_trait = self.kind.sinks.last().is_some_and(|sink| sink.io == Io::Both);
        let feeds_itself = |slot| self.kind.sinks.iter().any(|sink| sink.io == Io::Both && sink.slots.contains(&slot));
        let touches_shared =
            || inputs.moves.iter().chain(&outputs.moves).any(|planned| feeds_itself(planned.slot.into()));
        if !outputs.moves.is_empty() && (self.state.deferred || has_shared_trait && touches_shared()) {
            return 0;
        }
        let mut repeats = FOREVER;
        for slot in inputs.moves.iter().map(|planned| usize::from(planned.slot)) {
            repeats = repeats.min((self.state.slots[slot].amount - reserved.amount_at(slot)) / inputs.amount_at(slot));
        }
        for (slot, resource) in outputs.moves.iter().map(|planned| (usize::from(planned.slot), planned.resource)) {
            let sink = self.kind.sinks.iter().find(|sink| sink.slots.contains(&slot));
            let room = sink.map_or(0, |sink| sink.limit(resource, self.generation)) - self.state.slots[slot].amount;
            repeats = repeats.min(room / outputs.amount_at(slot));
        }
        repeats
    }

    /// Applies `ticks` steady ticks at once.
    #[inline]
    pub(crate) fn drift(&mut self, kept: Option<&Recipe>, ticks: u64) {
        let ticks = u32::try_from(ticks).unwrap_or(u32::MAX);
        self.state.fuel_time = self.state.fuel_time.saturating_sub(ticks);
        match (self.state.status, kept.filter(|_| self.state.progress < self.state.duration)) {
            (Status::Waiting, Some(recipe)) => self.damp(recipe, ticks),
            (Status::Working, Some(recipe)) => {
                let (mut inputs, mut outputs) = (Plan::default(), Plan::default());
                self.plan_tick(recipe, &mut inputs, &mut outputs);
                inputs.take(&mut self.state.slots, ticks.into());
                outputs.give(&mut self.state.slots, ticks.into());
                self.advance(recipe, ticks);
            }
            _ => {}
        }
    }
}
