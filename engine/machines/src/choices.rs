//! The recipes that a machine could be locked to, and what the chosen one asks of it.

use std::{ops::RangeInclusive, sync::Arc};

use packwright_content::{Question, Recipe, Setting};
use packwright_inventory::Plan;

use crate::{Handle, MachineView, Machines, Obstacle};

impl<'a> MachineView<'a> {
    /// Those whose `inputs` it holds, whatever else is in their way, in the order that a search tries them.
    pub fn choices(self) -> impl Iterator<Item = &'a Arc<Recipe>> {
        let step = self.0;
        let candidates = step.candidates(&step.recipes.recipes);
        candidates.filter(move |it| step.beyond_tier(it).is_none() && step.finds(&it.inputs, &mut Plan::default()))
    }

    pub fn is_locked_to(self, recipe: &Recipe) -> bool {
        self.0.locked_recipe() == Some(&recipe.id)
    }

    /// The first range that the recipe that it is locked to asks of this value, or else the value's own bounds.
    pub fn wanted_range(self, name: &str) -> Option<RangeInclusive<i64>> {
        let (recipes, bounds) = (&self.generation().recipes, &self.0.kind.values[self.0.kind.find_value(name)?].bounds);
        let locked = self.0.locked_recipe().and_then(|id| recipes.find(id.as_str()));
        let asked = locked.into_iter().flat_map(|it| &recipes[it].conditions.0).find_map(|it| match &it.question {
            Question::Value { name: subject, any_of } if **subject == *name && !it.reverse => any_of.first(),
            _ => None,
        });
        let (asked, within) = (asked.unwrap_or(bounds), |end: &i64| *end.clamp(bounds.start(), bounds.end()));
        Some(within(asked.start())..=within(asked.end()))
    }
}

impl Machines {
    /// Sets the `recipe` value of this name to the nth of the machine's choices.
    pub fn choose(&mut self, handle: Handle, name: &str, nth: usize) {
        self.operate(handle, |step, _| {
            let id = MachineView(step).choices().nth(nth)?.id.clone();
            step.set_value(step.kind.find_value(name)?, Setting::Recipe(Some(id)));
            Some(())
        });
    }

    /// Whether it has no run, and would begin one if it were started.
    pub fn is_ready(&mut self, handle: Handle) -> bool {
        let answer = self.why_not_running(handle);
        let is_clear = answer.obstacles.iter().all(|it| matches!(it, Obstacle::NotStarted(_)));
        is_clear && answer.recipe.is_some() && self.look(self.core_of(handle)).run().is_none()
    }
}
