use packwright_content::{Entry, Recipe, Stack, TraitType};
use packwright_inventory::{Plan, insert};
use smallvec::SmallVec;

use crate::step::Step;

impl Step<'_> {
    #[inline]
    pub(crate) fn burns_fuel(&self) -> bool {
        self.generation.recipe_types[self.kind.recipe_type].fuels.is_some()
    }

    #[inline]
    pub(crate) fn needs_fuel(&self) -> bool {
        self.state.fuel_time == 0 && self.burns_fuel()
    }

    /// Lights the first fuel that leaves `still_to_take` in place, and says whether there was one.
    pub(crate) fn light_fuel(&mut self, still_to_take: &[Entry]) -> bool {
        let Some(fuels) = &self.generation.recipe_types[self.kind.recipe_type].fuels else { return false };
        self.candidates(fuels).any(|fuel| fuel.conditions.hold(self.surroundings) && self.light(fuel, still_to_take))
    }

    fn light(&mut self, fuel: &Recipe, still_to_take: &[Entry]) -> bool {
        let together: SmallVec<[&Entry; 8]> = fuel.inputs.iter().chain(still_to_take).collect();
        let mut plan = Plan::default();
        if !packwright_inventory::match_inputs(&together, &self.kind.sources, &self.state.slots, &mut plan) {
            return false;
        }
        plan.moves.retain(|planned| usize::from(planned.entry) < fuel.inputs.len());
        let mut random = self.state.random.clone();
        plan.roll(&fuel.inputs, |chance| random.f64() < chance);

        // The remainders must fit before it lights, so it burns in a copy of the slots first.
        let mut slots = SmallVec::<[Stack; 3]>::from_slice(&self.state.slots);
        plan.take(&mut slots, 1);
        for burnt in &plan.moves {
            let Some(remainder) = self.generation.remainder(burnt.resource) else { continue };
            let own = usize::from(burnt.slot);
            let capacity = self.kind.sources.iter().find(|it| it.slots.contains(&own)).map_or(0, |it| it.capacity);
            let left = Stack::new(remainder, burnt.amount);
            let left = insert(&mut slots[own..=own], left, capacity.min(self.generation.max_stack(remainder)));
            let sinks = self.kind.sinks.iter().filter(|sink| sink.kind == TraitType::Items);
            let left = sinks.fold(left, |left, it| {
                insert(&mut slots[it.slots.clone()], left, it.limit(remainder, self.generation))
            });
            if !left.is_empty() {
                return false;
            }
        }
        (self.state.slots, self.state.random) = (slots, random);
        (self.state.fuel_time, self.state.fuel_duration) = (fuel.duration, fuel.duration);
        true
    }
}
