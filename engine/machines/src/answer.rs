//! Why a machine is not running: the nearest recipe, and what is missing, blocked or false.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use packwright_content::*;
use packwright_inventory::{Plan, missing_inputs};

use crate::{
    Failure, Flaw, Handle, Hook, Hooks, List, Machines,
    matching::consumed,
    step::{Kept, Step},
};

/// Besides all that use something in the machine, so many of the first recipes are compared.
const FIRST_RECIPES: u32 = 64;
const REFUSING_FUEL: Hooks = Hooks::of(&[Hook::FuelRecipeModify, Hook::Handler]);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// That of the run under way, or the one that is nearest to starting.
    pub recipe: Option<Arc<Recipe>>,
    /// Empty while the machine works, and when it is about to.
    pub obstacles: Vec<Obstacle>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    PackAbsent,
    Suspended,
    Structure(Flaw),
    NoRecipes,
    /// The recipe that it is locked to is not one that it has.
    LockedOut(Id),
    /// The energy that the recipe takes is not what the machine accepts.
    Tier {
        per_tick: bool,
        energy: u64,
    },
    Missing {
        entry: Entry,
        amount: u64,
        per_tick: bool,
    },
    /// Enough is there, but not in one `distinct` trait.
    SplitInputs,
    /// There is room, but not in one `distinct` trait.
    SplitRoom,
    /// Something that the recipe does not take is in an `exact` trait.
    Stray {
        store: Arc<str>,
        resource: Resource,
    },
    NoRoom(Stack),
    /// A mod's resource is not there, or has no room. The amount is for the whole batch.
    Mod(ModEntry),
    /// Alternatives, of which none holds.
    Unmet(Vec<Condition>),
    Fuel,
    /// By a listener.
    Refused,
    NotStarted(Start),
}

impl Machines {
    /// For a part of a structure, it is about the core.
    pub fn why_not_running(&mut self, handle: Handle) -> Answer {
        let (core, world) = (self.core_of(handle), self.context.world());
        let absent = || Answer { recipe: None, obstacles: vec![Obstacle::PackAbsent] };
        self.shards.get(core, &world).machine.step(&world).map_or_else(absent, |(step, kept)| step.answer(kept))
    }
}

impl Step<'_> {
    fn answer(&self, kept: &Kept) -> Answer {
        let run = kept.clone().filter(|_| self.state.duration > 0);
        let only = |obstacle| Answer { recipe: run.clone(), obstacles: vec![obstacle] };
        match (self.state.status, &run, self.state.aside.as_ref().and_then(|aside| aside.flaw.clone())) {
            (_, _, Some(flaw)) => only(Obstacle::Structure(flaw)),
            (Status::Suspended, ..) => only(Obstacle::Suspended),
            _ if self.state.is_skipped => only(Obstacle::Refused),
            (Status::Waiting, Some(recipe), _) => Answer { obstacles: self.obstacles_to_run(recipe), recipe: run },
            (Status::Working, ..) => Answer { recipe: run, obstacles: Vec::new() },
            _ if self.kind.recipe_type.is_none() => Answer::default(),
            _ => self.nearest().unwrap_or_else(|| {
                only(self.locked_recipe().cloned().map_or(Obstacle::NoRecipes, Obstacle::LockedOut))
            }),
        }
    }

    /// The nearest is the one that lacks the fewest inputs, of those that have any; then the one with least else in its way.
    fn nearest(&self) -> Option<Answer> {
        let (index, mut sharing) = (&self.recipes.recipes, BTreeSet::new());
        for source in self.routing.sources.iter().filter(|it| it.kind != TraitType::Energy && it.as_energy.is_none()) {
            let held = self.state.slots[source.slots.clone()].iter().filter(|stack| !stack.is_empty());
            sharing.extend(held.flat_map(|stack| index.users_of(source, stack.resource)));
        }
        let (ranked, mut ranks) = (index.ranked(), sharing.clone());
        index.find(&[], |found| ranks.extend(found));
        ranks.extend(0..FIRST_RECIPES.min(ranked.len() as u32));
        if let Some(id) = self.locked_recipe() {
            ranks = (0..).zip(ranked).filter(|(_, it)| it.id == *id).map(|(rank, _)| rank).collect();
        }
        let answers = ranks.into_iter().map(|rank| (rank, self.answer_for(&ranked[rank as usize])));
        let distance = |(rank, answer): &(u32, Answer)| {
            let lacks =
                |it: &&Obstacle| matches!(it, Obstacle::Missing { entry, .. } if entry.kind != TraitType::Energy);
            let (missing, inputs) =
                (answer.obstacles.iter().filter(lacks).count(), ranked[*rank as usize].inputs.len());
            let is_beyond = matches!(answer.obstacles.first(), Some(Obstacle::Tier { .. }));
            let is_unrelated = missing > 0 && !sharing.contains(rank);
            let present = if answer.obstacles.is_empty() { 0 } else { inputs.saturating_sub(missing) };
            (is_unrelated, missing, is_beyond, answer.obstacles.len(), Reverse(present), *rank)
        };
        let (_, mut answer) = answers.min_by_key(distance)?;
        answer.obstacles.extend(self.is_held_back().then_some(Obstacle::NotStarted(self.kind.start)));
        Some(answer)
    }

    fn answer_for(&self, origin: &Arc<Recipe>) -> Answer {
        // A search matches the recipe as it is written, and only then as it is modified.
        let recipe = self
            .fits(origin, &mut Plan::default())
            .then(|| self.modified(origin))
            .flatten()
            .unwrap_or_else(|| origin.clone());
        let mut found =
            Vec::from_iter(self.beyond_tier(origin).map(|(per_tick, energy)| Obstacle::Tier { per_tick, energy }));
        self.add_shortages(&recipe, false, &mut found);
        found.extend(
            self.stray(&recipe).map(|(store, resource)| Obstacle::Stray { store: store.name.clone(), resource }),
        );
        self.add_work_obstacles(&recipe, &recipe.inputs, &mut found);
        let failed = self.state.aside.iter().flat_map(|aside| &aside.failed_matches);
        let was_refused = failed.filter(|(id, _)| *id == origin.id).any(|(_, failure)| match failure {
            Failure::Refused | Failure::Changed => self.hooks != Hooks::default(),
            Failure::Fuel => self.hooks.meet(REFUSING_FUEL),
            Failure::Condition => false,
        });
        found.extend((found.is_empty() && was_refused).then_some(Obstacle::Refused));
        Answer { recipe: Some(recipe), obstacles: found }
    }

    fn obstacles_to_run(&self, recipe: &Recipe) -> Vec<Obstacle> {
        let mut found = Vec::new();
        if self.state.progress < self.state.duration {
            self.add_work_obstacles(recipe, if self.state.run.deferred { &recipe.inputs } else { &[] }, &mut found);
            let was_refused = self.state.waiting_for == Some(WaitingFor::Fuel) && self.hooks.meet(REFUSING_FUEL);
            found.extend((found.is_empty() && was_refused).then_some(Obstacle::Refused));
        } else if !self.can_deliver(recipe, &mut Plan::default()) {
            found.extend(
                self.outputs(&recipe.outputs, &self.state.took)
                    .excess(&self.routing.sinks)
                    .into_iter()
                    .map(Obstacle::NoRoom),
            );
            found.extend(self.mod_obstacle(List::Outputs, recipe));
            let otherwise =
                if self.handlers_allow(List::Outputs, recipe) { Obstacle::SplitRoom } else { Obstacle::Refused };
            found.extend(found.is_empty().then_some(otherwise));
        }
        found
    }

    /// In the order that a work step meets them.
    fn add_work_obstacles(&self, recipe: &Recipe, still_to_take: &[Entry], found: &mut Vec<Obstacle>) {
        found.extend([&recipe.conditions, &self.kind.conditions].into_iter().flat_map(|it| self.unmet_groups(it)));
        if self.needs_fuel() {
            // Fuel cannot be matched beside inputs that are not there.
            let beside = if self.finds(still_to_take, &mut Plan::default()) { still_to_take } else { &[] };
            let of_each = self.fuels_at_hand(beside).into_iter().map(|(fuel, remainder)| {
                Vec::from_iter(self.unmet_groups(&fuel.conditions).chain(remainder.map(Obstacle::NoRoom)))
            });
            found.extend(of_each.min_by_key(Vec::len).unwrap_or_else(|| vec![Obstacle::Fuel]));
        }
        self.add_shortages(recipe, true, found);
    }

    fn unmet_groups(&self, conditions: &Conditions) -> impl Iterator<Item = Obstacle> {
        let unmet = self.unmet(conditions);
        let of_group = |group| conditions.0.iter().filter(|it| it.group == group).cloned().collect();
        (0..64).filter(move |group| unmet >> group & 1 == 1).map(move |group| Obstacle::Unmet(of_group(group)))
    }

    fn mod_obstacle(&self, list: List, recipe: &Recipe) -> Option<Obstacle> {
        let entry = self.mod_shortage(list, recipe)?;
        Some(Obstacle::Mod(ModEntry { amount: entry.total(recipe.batch), ..entry.clone() }))
    }

    fn add_shortages(&self, recipe: &Recipe, per_tick: bool, found: &mut Vec<Obstacle>) {
        let (inputs, outputs, lists) = match per_tick {
            true => (&recipe.tick_inputs, &recipe.tick_outputs, [List::TickInputs, List::TickOutputs]),
            false => (&recipe.inputs, &recipe.outputs, [List::Inputs, List::Outputs]),
        };
        let (before, mut plan) = (found.len(), Plan::default());
        let lacking = inputs.iter().zip(missing_inputs(inputs, &self.routing.sources, &self.state.slots, &mut plan));
        found.extend(lacking.filter(|(_, amount)| *amount > 0).map(|(it, amount)| Obstacle::Missing {
            entry: it.clone(),
            amount,
            per_tick,
        }));
        let taken = consumed(inputs, &plan);
        found.extend(self.outputs(outputs, &taken).excess(&self.routing.sinks).into_iter().map(Obstacle::NoRoom));
        found.extend(lists.iter().filter_map(|list| self.mod_obstacle(*list, recipe)));
        if found.len() == before {
            let has_room = self.outputs(outputs, &taken).fit(&self.routing.sinks, &mut Plan::default());
            found.extend((!self.finds(inputs, &mut Plan::default())).then_some(Obstacle::SplitInputs));
            found.extend((!has_room).then_some(Obstacle::SplitRoom));
            found.extend((!lists.iter().all(|list| self.handlers_allow(*list, recipe))).then_some(Obstacle::Refused));
        }
    }
}
