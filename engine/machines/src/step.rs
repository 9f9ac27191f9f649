//! One tick of one machine. The rules of the lifecycle start here, and go on in `search`, `run`, `fuel` and `modify`.

use std::sync::Arc;

use packwright_content::{self as content, *};

use crate::{Event, Hooks, Machine, hooks::Listeners, machine::State};

/// An idle machine searches on every fifth tick, staggered by position.
const SEARCH_INTERVAL: i64 = 5;

/// What every machine reads during one tick.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub generation: &'a Generation,
    pub listeners: &'a Listeners,
    pub sky: Sky,
    pub tick: u64,
    pub seed: u64,
}

/// A machine with its definition at hand.
pub(crate) struct Step<'a> {
    pub state: &'a mut State,
    pub kind: &'a content::Machine,
    pub recipes: &'a RecipeType,
    /// With those of its structure's parts.
    pub traits: &'a [Trait],
    pub routing: &'a Routing,
    pub lacks_structure: bool,
    pub world: &'a World<'a>,
    pub hooks: Hooks,
    /// Counts the effects of hooks, after any of which a plan must be made again.
    pub writes: u32,
}

/// The recipe of the run under way, or the last one.
pub(crate) type Kept = Option<Arc<Recipe>>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Stepped,
    SearchedInVain,
    /// A hook cancelled its tick.
    Skipped,
}

impl Machine {
    /// None while no pack defines it.
    #[inline]
    pub(crate) fn step<'a>(&'a mut self, world: &'a World<'a>) -> Option<(Step<'a>, &'a mut Kept)> {
        let Self { recipe, formed, state } = self;
        let (hooks, kind) = (world.listeners.wanted(state.kind?), &world.generation.machines[state.kind?]);
        let (traits, routing) = formed.as_deref().map_or((&kind.traits, &kind.routing), |it| (&it.traits, &it.routing));
        let (recipes, lacks_structure) = (kind.recipes(world.generation), kind.structure.is_some() && formed.is_none());
        Some((Step { state, kind, recipes, traits, routing, lacks_structure, world, hooks, writes: 0 }, recipe))
    }
}

impl Step<'_> {
    #[inline]
    pub(crate) fn tick(&mut self, kept: &mut Kept) -> Outcome {
        self.state.is_skipped = self.fire(Event::Tick).is_cancelled;
        if self.state.is_skipped {
            return Outcome::Skipped;
        }
        let (mut outcome, is_fresh) = (Outcome::Stepped, std::mem::take(&mut self.state.run.fresh));
        match (self.state.status, kept.as_deref()) {
            (Status::Suspended, _) => {}
            _ if is_fresh => {}
            (Status::Working | Status::Waiting, Some(recipe)) => {
                let goes_on = self.state.progress >= self.state.duration || self.work(recipe);
                if goes_on && self.state.progress >= self.state.duration && self.finish(recipe) && !self.run_again(kept)
                {
                    self.go_idle();
                }
            }
            _ if self.is_held_back() => {}
            (_, None) if !self.state.armed && self.ticks_until_search(self.world.tick) > 0 => {}
            _ => outcome = self.start(kept),
        }
        self.state.armed &= self.state.duration > 0;
        self.burn();
        outcome
    }

    /// Whether it may not start a run, whatever it holds.
    #[inline]
    pub(crate) fn is_held_back(&self) -> bool {
        self.kind.recipe_type.is_none() || self.lacks_structure || self.kind.start != Start::Auto && !self.state.armed
    }

    pub(crate) fn ticks_until_search(&self, tick: u64) -> u64 {
        (-(tick as i64 + self.state.cell.as_i64vec3().element_sum())).rem_euclid(SEARCH_INTERVAL) as u64
    }

    #[inline]
    pub(crate) fn set_status(&mut self, new: Status, reason: Option<WaitingFor>) {
        let old = std::mem::replace(&mut self.state.status, new);
        self.state.waiting_for = reason;
        if old != new {
            self.fire(Event::RecipeStatusChanged { old, new });
        }
    }

    /// A suspended machine stays so.
    pub(crate) fn go_idle(&mut self) {
        (self.state.running_time, self.state.armed) = (0, false);
        if self.state.status != Status::Suspended {
            self.set_status(Status::Idle, None);
        }
    }

    #[inline]
    pub(crate) fn hold(&self, conditions: &Conditions) -> bool {
        conditions.0.is_empty() || self.unmet(conditions) == 0
    }

    #[inline]
    pub(crate) fn conditions_hold(&self, recipe: &Recipe) -> bool {
        self.hold(&recipe.conditions) && self.hold(&self.kind.conditions)
    }

    pub(crate) fn unmet(&self, conditions: &Conditions) -> u64 {
        conditions.unmet(|question| self.is_so(question))
    }

    fn is_so(&self, question: &Question) -> bool {
        let (state, sky, aside) = (&*self.state, self.world.sky, self.state.aside.as_deref());
        match question {
            Question::Signal(range) => range.contains(&state.signals[0].max(state.signals[1]).into()),
            Question::Height(range) => range.contains(&state.cell.y.into()),
            Question::Light(range) => range.contains(&state.light.level(sky).into()),
            Question::TimeOfDay([first, last]) => (sky.time_of_day + DAY - first) % DAY <= (last + DAY - first) % DAY,
            Question::Weather(any_of) => any_of.contains(&sky.weather),
            Question::Biome(any_of) => aside
                .and_then(|it| it.biome)
                .is_some_and(|biome| any_of.contains(self.world.generation.biomes.id(biome))),
            Question::Block { at, states } => {
                let mut seen = aside.into_iter().flat_map(|it| &it.blocks);
                seen.any(|(offset, state)| offset == at && states.binary_search(state).is_ok())
            }
            Question::Mod { id, data, .. } => self.mod_condition_holds(id, data),
            Question::Value { name, any_of } => {
                let number = self.kind.find_value(name).map(|number| state.values()[number].number());
                number.is_some_and(|number| any_of.iter().any(|range| range.contains(&number)))
            }
        }
    }
}
