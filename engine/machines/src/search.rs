//! How an idle machine comes to work: reuse, search and setup.

use std::sync::Arc;

use packwright_content::*;
use packwright_inventory::Plan;
use smallvec::SmallVec;

use crate::{
    Event, Failure, Hook, Hooks,
    step::{Kept, Outcome, Step},
};

const MODIFYING: Hooks = Hooks::of(&[Hook::BeforeRecipeModify, Hook::AfterRecipeModify, Hook::Handler]);

impl<'a> Step<'a> {
    /// The kept recipe is dropped if nothing starts. If it matches but its setup fails, there is no search.
    pub(crate) fn start(&mut self, kept: &mut Kept) -> Outcome {
        match kept.as_deref().filter(|_| !self.state.dirty).and_then(|recipe| self.try_as_it_is(recipe)) {
            Some(Ok(())) => Outcome::Stepped,
            Some(Err(Failure::Fuel | Failure::Refused | Failure::Changed)) => {
                *kept = None;
                Outcome::Stepped
            }
            Some(Err(Failure::Condition)) | None => self.search(kept),
        }
    }

    /// Just after a finish. Says whether the next run has started.
    #[inline]
    pub(crate) fn run_again(&mut self, kept: &mut Kept) -> bool {
        self.state.dirty |= self.kind.always_search_recipe;
        let Some(recipe) = kept.as_mut().filter(|_| !self.state.dirty && self.kind.start != Start::Use) else {
            return false;
        };
        if self.kind.always_modify_recipe
            && let Some(origin) = self.world.generation.recipes.find(recipe.id.as_str())
        {
            match self.prepare(&self.world.generation.recipes[origin]) {
                Some(prepared) => *recipe = prepared,
                None => {
                    self.state.dirty = true;
                    return false;
                }
            }
        }
        self.try_as_it_is(recipe) == Some(Ok(()))
    }

    /// The recipes that failed last time match again unless the slots have changed, so each gets its one retry here.
    fn search(&mut self, kept: &mut Kept) -> Outcome {
        (self.state.dirty, *kept) = (false, None);
        let mut failed = Vec::new();
        for origin in self.candidates(&self.recipes.recipes) {
            match self.is_eligible(origin).then(|| self.try_candidate(origin)).flatten() {
                Some(Ok(recipe)) => {
                    *kept = Some(recipe);
                    break;
                }
                Some(Err(failure)) => failed.push((origin.id.clone(), failure)),
                None => {}
            }
        }
        if self.state.aside.is_some() || !failed.is_empty() {
            self.state.aside().failed_matches = failed;
        }
        if kept.is_some() { Outcome::Stepped } else { Outcome::SearchedInVain }
    }

    /// The recipes that the machine holds the ingredients of, and a few more, in the order to try them.
    pub(crate) fn candidates(&self, index: &'a RecipeIndex) -> impl Iterator<Item = &'a Arc<Recipe>> + use<'a> {
        let (mut present, mut ranks) = (SmallVec::<[u32; 8]>::new(), SmallVec::<[u32; 16]>::new());
        for source in self.routing.sources.iter().filter(|it| it.kind != TraitType::Energy) {
            for stack in self.state.slots[source.slots.clone()].iter().filter(|stack| !stack.is_empty()) {
                if !present.contains(&stack.resource.number) {
                    present.push(stack.resource.number);
                }
            }
        }
        index.find(&present, |found| found.iter().for_each(|rank| ranks.push(*rank)));
        ranks.sort_unstable();
        ranks.dedup();
        let ranked = index.ranked();
        ranks.into_iter().map(move |rank| &ranked[rank as usize])
    }

    /// The energy of `origin` that is outside what its tier accepts: whether it is the per-tick one, and how much.
    pub(crate) fn beyond_tier(&self, origin: &Recipe) -> Option<(bool, u64)> {
        let energies = [(false, energy_in(&origin.inputs)), (true, energy_in(&origin.tick_inputs))];
        let mut bounded = energies.into_iter().zip(self.kind.accepts.as_ref()?);
        bounded.find(|((_, energy), bounds)| !bounds.contains(energy)).map(|(beyond, _)| beyond)
    }

    pub(crate) fn locked_recipe(&self) -> Option<&Id> {
        self.state.values().iter().find_map(|value| if let Setting::Recipe(id) = value { id.as_ref() } else { None })
    }

    #[inline]
    fn is_eligible(&self, origin: &Recipe) -> bool {
        (self.kind.accepts.is_none() || self.beyond_tier(origin).is_none())
            && self.locked_recipe().is_none_or(|id| *id == origin.id)
    }

    /// None if `origin` does not match.
    fn try_candidate(&mut self, origin: &Arc<Recipe>) -> Option<Result<Arc<Recipe>, Failure>> {
        if self.kind.modifiers.is_empty() && !self.hooks.meet(MODIFYING) {
            return Some(self.try_as_it_is(origin)?.map(|()| origin.clone()));
        }
        self.fits(origin, &mut Plan::default()).then_some(())?;
        let Some(recipe) = self.prepare(origin) else { return Some(Err(Failure::Refused)) };
        let mut inputs = Plan::default();
        Some(if !self.conditions_hold(&recipe) {
            Err(Failure::Condition)
        } else if !self.fits(&recipe, &mut inputs) {
            Err(Failure::Changed)
        } else {
            self.set_up(&recipe, &mut inputs).map(|()| recipe)
        })
    }

    /// `origin` after the hooks and the modifiers. None if a hook cancels it.
    fn prepare(&mut self, origin: &Arc<Recipe>) -> Option<Arc<Recipe>> {
        let verdict = self.fire(Event::BeforeRecipeModify { recipe: origin });
        let recipe = (!verdict.is_cancelled).then(|| verdict.recipe.unwrap_or_else(|| origin.clone()))?;
        let recipe = self.modified(&recipe).unwrap_or(recipe);
        Some(self.fire(Event::AfterRecipeModify { recipe: &recipe }).recipe.unwrap_or(recipe))
    }

    /// None if it does not match.
    #[inline]
    fn try_as_it_is(&mut self, recipe: &Recipe) -> Option<Result<(), Failure>> {
        let mut inputs = Plan::default();
        self.fits(recipe, &mut inputs).then_some(())?;
        Some(if self.conditions_hold(recipe) { self.set_up(recipe, &mut inputs) } else { Err(Failure::Condition) })
    }

    #[inline]
    fn set_up(&mut self, recipe: &Recipe, inputs: &mut Plan) -> Result<(), Failure> {
        let (writes, lights_fuel) = (self.writes, self.needs_fuel());
        if lights_fuel && !self.light_fuel(&recipe.inputs) {
            return Err(Failure::Fuel);
        }
        if self.fire(Event::BeforeRecipeWorking { recipe }).is_cancelled {
            return Err(Failure::Refused);
        }
        self.engage(recipe, true);
        let mut fits = true;
        if lights_fuel || self.writes != writes {
            *inputs = Plan::default();
            fits = self.finds(&recipe.inputs, inputs) && self.mods_allow(List::Inputs, recipe);
        }
        // Deferring the inputs of a run that gives on every tick would make something from nothing.
        let defers = self.kind.consume_inputs_after_working && !recipe.emits();
        if !fits || !defers && !self.settle_with_mods(&[List::Inputs], recipe) {
            self.engage(recipe, false);
            return Err(Failure::Changed);
        }
        self.state.run.deferred = defers;
        if !self.state.run.deferred {
            self.take_inputs(recipe, inputs);
        }
        self.state.duration = recipe.duration;
        self.set_status(Status::Working, None);
        Ok(())
    }
}
