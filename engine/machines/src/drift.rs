//! The ticks between steps, in which a machine only does again what it did in the last.

use packwright_content::{Io, Recipe, Senses, Stack, Status, Trait, TraitType, WaitingFor};
use packwright_inventory::Plan;
use smallvec::SmallVec;

use crate::{
    Hook, Hooks,
    step::{Outcome, Step},
    transfer::{Order, Port},
};

/// Until something outside the machine changes.
pub(crate) const FOREVER: u64 = u64::MAX;

/// What happens to slots in each steady tick, in order: the recipe's moves, then the standing orders of transfers.
type Routine = SmallVec<[(usize, Order); 4]>;

fn net_change(routine: &[(usize, Order)], slot: usize) -> i128 {
    routine.iter().filter(|(other, _)| *other == slot).map(|(_, order)| i128::from(order.change)).sum()
}

impl Step<'_> {
    /// Just after a step: how many of the next ticks can be left to [`drift`](Self::drift).
    #[inline]
    pub(crate) fn steady_ticks(&self, kept: Option<&Recipe>, outcome: Outcome, ports: &[Port]) -> u64 {
        let mut reserved = Plan::default();
        let mut ticks =
            if self.is_restless(kept) { 0 } else { self.ticks_of_same_status(kept, outcome, &mut reserved) };
        if self.hooks.has(Hook::FuelBurningFinish) && self.state.fuel_time > 0 {
            ticks = ticks.min((self.state.fuel_time - 1).into());
        }
        let time_of_day = self.world.sky.time_of_day;
        ticks = ticks.min(self.kind.senses(self.world.generation).steady_ticks(time_of_day));
        // A run from before a reload has conditions of its own.
        if let Some(run) = kept.filter(|run| self.state.dirty && !run.conditions.0.is_empty()) {
            let mut senses = Senses::default();
            senses.add([&run.conditions]);
            ticks = ticks.min(senses.steady_ticks(time_of_day));
        }
        let at_work = self.at_work(kept).filter(|recipe| recipe.works_every_tick());
        if ticks == 0 || at_work.is_none() && ports.is_empty() {
            ticks
        } else {
            ticks.min(self.repeats(at_work, &reserved, ports))
        }
    }

    /// Whether code from outside has just changed it, or could hold it up on any tick.
    #[inline]
    fn is_restless(&self, kept: Option<&Recipe>) -> bool {
        let asks_each_tick = |run: &Recipe| run.mod_entries.iter().any(|it| it.is_restless || it.is_per_tick());
        self.hooks.meet(Hooks::RESTLESS)
            || self.writes > 0
            || self.state.duration > 0 && kept.is_some_and(asks_each_tick)
    }

    #[inline]
    fn at_work<'r>(&self, kept: Option<&'r Recipe>) -> Option<&'r Recipe> {
        kept.filter(|_| self.state.status == Status::Working && self.state.progress < self.state.duration)
    }

    /// If its slots served it as they do now. `reserved` gets what a deferred run has yet to take.
    #[inline]
    fn ticks_of_same_status(&self, kept: Option<&Recipe>, outcome: Outcome, reserved: &mut Plan) -> u64 {
        let state = &*self.state;
        let recipe = match (state.status, kept) {
            (Status::Suspended, _) => return FOREVER,
            (Status::Idle, _) if outcome == Outcome::SearchedInVain || self.is_held_back() => return FOREVER,
            (_, None) => return self.ticks_until_search(self.world.tick + 1),
            (Status::Idle, _) => return 0,
            _ if state.progress >= state.duration => return FOREVER,
            (_, Some(recipe)) => recipe,
        };
        // A run that a click set up has not yet looked at its conditions in this tick.
        let is_doubtful = state.waiting_for.is_none() && !self.conditions_hold(recipe);
        if is_doubtful || state.run.deferred && !self.fits_once(recipe, reserved, &mut Plan::default()) {
            return 0;
        }
        let fuel = if self.recipes.fuels.is_some() { state.fuel_time.into() } else { FOREVER };
        match state.waiting_for {
            Some(WaitingFor::Condition | WaitingFor::Fuel) => FOREVER,
            Some(WaitingFor::Input | WaitingFor::Output) => fuel,
            None => fuel.min((state.duration - state.progress - 1).into()),
        }
    }

    /// Fills in `routine`. None if the recipe's next tick is not sure to be like the one after.
    #[inline]
    fn plan_routine(
        &self,
        at_work: Option<&Recipe>,
        reserved: &Plan,
        ports: &[Port],
        routine: &mut Routine,
    ) -> Option<()> {
        if let Some(recipe) = at_work {
            let (mut inputs, mut outputs) = (Plan::default(), Plan::default());
            (self.plan_tick(recipe, &mut inputs, &mut outputs).is_none() && !inputs.reassigned).then_some(())?;
            for taken in &inputs.moves {
                let (slot, change) = (taken.slot.into(), -i64::try_from(taken.amount).ok()?);
                let levels = taken.amount + reserved.amount_at(slot)..=u64::MAX;
                routine.push((slot, Order { resource: Some(taken.resource), levels, change }));
            }
            for given in &outputs.moves {
                let sink = self.routing.sinks.iter().find(|sink| sink.slots.contains(&given.slot.into()))?;
                let levels = 0..=sink.limit(given.resource, self.world.generation) - given.amount;
                routine.push((
                    given.slot.into(),
                    Order { resource: Some(given.resource), levels, change: given.amount.try_into().ok()? },
                ));
            }
            // What one tick gives could change what the next takes, or the room left for a deferred run's outputs.
            let feeds_itself = |slot| self.routing.sinks.iter().any(|it| it.io == Io::Both && it.slots.contains(slot));
            (outputs.moves.is_empty()
                || !self.state.run.deferred && !routine.iter().any(|(slot, _)| feeds_itself(slot)))
            .then_some(())?;
        }
        ports.iter().filter_map(|port| Some((port.slots.start, port.order.clone()?))).for_each(|it| routine.push(it));
        Some(())
    }

    /// For how many ticks running every move of the routine finds its slot at a level that it is for.
    #[inline]
    fn repeats(&self, at_work: Option<&Recipe>, reserved: &Plan, ports: &[Port]) -> u64 {
        let is_random =
            |recipe: &Recipe| recipe.tick_inputs.iter().chain(&recipe.tick_outputs).any(|it| it.chance < 1.0);
        let mut routine = Routine::new();
        if at_work.is_some_and(is_random) || self.plan_routine(at_work, reserved, ports, &mut routine).is_none() {
            return 0;
        }
        let mut repeats = FOREVER;
        for (nth, (slot, order)) in routine.iter().enumerate() {
            let (held, net) = (self.state.slots[*slot], net_change(&routine, *slot));
            let level = i128::from(held.amount) + net_change(&routine[..nth], *slot);
            let (least, most) = (i128::from(*order.levels.start()), i128::from(*order.levels.end()));
            let is_mixed = |other| order.resource.is_some_and(|own| own != other);
            let rivals =
                routine.iter().filter(|(other, it)| other == slot && it.change != 0).filter_map(|(_, it)| it.resource);
            if !(least..=most).contains(&level)
                || rivals.chain((!held.is_empty()).then_some(held.resource)).any(is_mixed)
            {
                return 0;
            }
            if net != 0 {
                let margin = if net > 0 { most - level } else { level - least };
                repeats = repeats
                    .min((margin as u64 / u64::try_from(net.unsigned_abs()).unwrap_or(u64::MAX)).saturating_add(1));
            }
        }
        let upsets = |port: &Port| match &port.order {
            None => routine.iter().any(|(slot, order)| order.change != 0 && port.slots.contains(slot)),
            Some(order) => {
                order.change != 0
                    && net_change(&routine, port.slots.start) != 0
                    && !self.ignores_level_of(port.slots.start)
            }
        };
        if ports.iter().any(upsets) { 0 } else { repeats }
    }

    /// Whether a transfer can raise or lower a slot's level without changing what the machine's logic does.
    fn ignores_level_of(&self, slot: usize) -> bool {
        let is_only_choice = |own: &Trait| {
            let is_alike = |it: &&Trait| {
                it.kind == own.kind || it.as_energy.or(own.as_energy).is_some() && it.kind != TraitType::Items
            };
            [&self.routing.sources, &self.routing.sinks].iter().all(|side| side.iter().filter(is_alike).count() <= 1)
        };
        match self.state.status {
            Status::Suspended => true,
            Status::Idle => self.is_held_back(),
            Status::Working => {
                !self.state.run.deferred
                    && self.traits.iter().find(|it| it.slots.start == slot).is_some_and(is_only_choice)
            }
            Status::Waiting => false,
        }
    }

    /// Whether a change to a trait of this kind leaves its steady ticks as they are.
    pub(crate) fn is_indifferent_to(&self, kind: TraitType, kept: Option<&Recipe>) -> bool {
        let is_untouched = |recipe: &Recipe| match kind {
            TraitType::Items => recipe.tick_inputs.iter().chain(&recipe.tick_outputs).all(|it| it.kind != kind),
            _ => !recipe.works_every_tick(),
        };
        match self.state.status {
            Status::Suspended => true,
            Status::Idle => self.is_held_back(),
            Status::Working => !self.state.run.deferred && kept.is_some_and(is_untouched),
            Status::Waiting => false,
        }
    }

    /// Applies `ticks` steady ticks at once.
    #[inline]
    pub(crate) fn drift(&mut self, kept: Option<&Recipe>, ticks: u64, ports: &[Port]) {
        let (at_work, few) = (self.at_work(kept), u32::try_from(ticks).unwrap_or(u32::MAX));
        let moving = at_work.filter(|recipe| recipe.works_every_tick());
        if moving.is_some() || !ports.is_empty() {
            let mut routine = Routine::new();
            self.plan_routine(moving, &Plan::default(), ports, &mut routine)
                .expect("the ticks were found to be steady");
            let moves = || routine.iter().enumerate().filter(|(_, (_, order))| order.change != 0);
            for (_, (slot, order)) in
                moves().filter(|(nth, (slot, _))| !moves().any(|(n, it)| n < *nth && it.0 == *slot))
            {
                let level =
                    i128::from(self.state.slots[*slot].amount) + net_change(&routine, *slot) * i128::from(ticks);
                self.state.slots[*slot] = Stack::new(order.resource.unwrap_or_default(), level as u64);
            }
        }
        self.state.fuel_time = self.state.fuel_time.saturating_sub(few);
        match (at_work, kept) {
            (Some(recipe), _) => {
                self.state.run.emitted |= !recipe.tick_outputs.is_empty();
                self.advance(few);
            }
            (_, Some(recipe)) if self.state.status == Status::Waiting && self.state.progress < self.state.duration => {
                self.damp(recipe, few)
            }
            _ => {}
        }
    }
}
