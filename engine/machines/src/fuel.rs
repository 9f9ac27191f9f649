use std::sync::Arc;

use packwright_content::{Entry, Recipe, Stack, TraitType};
use packwright_inventory::{Plan, insert, match_inputs};
use smallvec::SmallVec;

use crate::{Event, HandlerCall, Hook, Hooks, List, step::Step};

/// A machine's slots and its generator as burning a fuel would leave them.
type Burnt = (SmallVec<[Stack; 3]>, fastrand::Rng);

enum Unburnt {
    Absent,
    /// For this remainder.
    NoRoom(Stack),
}

impl Step<'_> {
    #[inline]
    pub(crate) fn needs_fuel(&self) -> bool {
        self.state.fuel_time == 0 && self.recipes.fuels.is_some()
    }

    /// At the end of every tick, whatever the machine is doing.
    #[inline]
    pub(crate) fn burn(&mut self) {
        let was_last = self.state.fuel_time == 1;
        self.state.fuel_time = self.state.fuel_time.saturating_sub(1);
        if was_last && let Some(recipe) = &self.state.last_fuel.clone() {
            self.fire(Event::FuelBurningFinish { recipe });
        }
    }

    /// Lights the first fuel that leaves `still_to_take` in place, and says whether there was one.
    pub(crate) fn light_fuel(&mut self, still_to_take: &[Entry]) -> bool {
        let Some(fuels) = &self.recipes.fuels else { return false };
        self.candidates(fuels).any(|fuel| self.light(fuel, still_to_take))
    }

    /// The fuels that are there beside `still_to_take`, each with any remainder that would have no room.
    pub(crate) fn fuels_at_hand(&self, still_to_take: &[Entry]) -> Vec<(&Recipe, Option<Stack>)> {
        let fuels = self.recipes.fuels.iter().flat_map(|fuels| self.candidates(fuels));
        let at_hand = fuels.filter_map(|fuel| match self.burnt(fuel, still_to_take) {
            Ok(_) => Some((&**fuel, None)),
            Err(Unburnt::NoRoom(remainder)) => Some((&**fuel, Some(remainder))),
            Err(Unburnt::Absent) => None,
        });
        at_hand.collect()
    }

    fn light(&mut self, origin: &Arc<Recipe>, still_to_take: &[Entry]) -> bool {
        let mut replacement = None;
        if self.hooks.meet(Hooks::of(&[Hook::FuelRecipeModify, Hook::Handler])) {
            if self.burnt(origin, still_to_take).is_err() || !self.handlers_allow(List::Inputs, origin) {
                return false;
            }
            let verdict = self.fire(Event::FuelRecipeModify { recipe: origin });
            if verdict.is_cancelled {
                return false;
            }
            replacement = verdict.recipe;
        }
        let fuel = replacement.as_ref().unwrap_or(origin);
        let Some(Ok(burnt)) = self.hold(&fuel.conditions).then(|| self.burnt(fuel, still_to_take)) else {
            return false;
        };
        (self.state.slots, self.state.random) = burnt;
        self.state.fuel_time = fuel.duration;
        if !self.state.last_fuel.as_ref().is_some_and(|last| Arc::ptr_eq(last, fuel)) {
            self.state.last_fuel = Some(fuel.clone());
        }
        self.tell_handlers(HandlerCall::Commit(List::Inputs), fuel);
        true
    }

    /// The fuel must be there beside `still_to_take`.
    fn burnt(&self, fuel: &Recipe, still_to_take: &[Entry]) -> Result<Burnt, Unburnt> {
        let (sources, generation) = (&self.routing.sources, self.world.generation);
        let together: SmallVec<[&Entry; 8]> = fuel.inputs.iter().chain(still_to_take).collect();
        let mut plan = Plan::default();
        match_inputs(&together, sources, &self.state.slots, &mut plan).then_some(()).ok_or(Unburnt::Absent)?;
        plan.moves.retain(|planned| usize::from(planned.entry) < fuel.inputs.len());
        let mut random = self.state.random.clone();
        plan.roll(&fuel.inputs, sources, |chance| random.f64() < chance);

        let mut slots = SmallVec::from_slice(&self.state.slots);
        plan.take(&mut slots);
        for burnt in &plan.moves {
            let Some(remainder) = generation.remainder(burnt.resource) else { continue };
            let own = usize::from(burnt.slot);
            let capacity = sources.iter().find(|it| it.slots.contains(&own)).map_or(0, |it| it.capacity);
            let left = Stack::new(remainder, burnt.amount);
            let left = insert(&mut slots[own..=own], left, capacity.min(generation.max_stack(remainder)));
            let sinks = self.routing.sinks.iter().filter(|sink| sink.kind == TraitType::Items);
            let left = sinks
                .fold(left, |left, it| insert(&mut slots[it.slots.clone()], left, it.limit(remainder, generation)));
            left.is_empty().then_some(()).ok_or(Unburnt::NoRoom(left))?;
        }
        Ok((slots, random))
    }
}
