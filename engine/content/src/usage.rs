//! How a thing is made, and what uses it.

use std::sync::Arc;

use crate::*;

/// Recipes by their type, in load order. No type is there with none.
pub type RecipesByType = Vec<(RecipeTypeId, Vec<Arc<Recipe>>)>;

impl Generation {
    /// The recipes that give it, whatever its components.
    pub fn recipes_making(&self, resource: Resource) -> RecipesByType {
        let is_among = self.test_for(resource);
        self.recipes_where(|_, recipe| recipe.outputs.iter().chain(&recipe.tick_outputs).any(&is_among))
    }

    /// The recipes that take it, and after those all that it runs as a station.
    pub fn recipes_using(&self, resource: Resource) -> RecipesByType {
        let (is_among, item) = (self.test_for(resource), self.item_of(resource));
        let runs = |kind| item.is_some_and(|item| self.stations(kind).contains(&item));
        let run = Vec::from_iter(self.recipe_types.iter().map(|(kind, _)| runs(kind)));
        let mut all = self.recipes_where(|kind, recipe| !run[kind.index()] && recipe.needs().any(&is_among));
        all.extend(self.recipes_where(|kind, _| run[kind.index()]));
        all
    }

    /// The items of the blocks at which recipes of this type are made, or burnt as fuel.
    pub fn stations(&self, kind: RecipeTypeId) -> Vec<ItemId> {
        let sample = self.recipe_types[kind].recipes.members().first();
        let burns = |own: RecipeTypeId| {
            let mut fuels = self.recipe_types[own].fuels.iter().flat_map(RecipeIndex::members);
            sample.is_some_and(|sample| fuels.any(|fuel| Arc::ptr_eq(fuel, sample)))
        };
        let serves = Vec::from_iter(self.recipe_types.iter().map(|(own, _)| own == kind || burns(own)));
        let station = |block: &Block| {
            let crafted = || Some(self.menus[block.behaviour.menu?].crafting?.recipe_type);
            let own = block.machine.and_then(|it| self.machines[it].recipe_type).or_else(crafted)?;
            block.item.filter(|_| serves[own.index()])
        };
        self.blocks.values().iter().filter_map(station).collect()
    }

    fn test_for(&self, resource: Resource) -> impl Fn(&Entry) -> bool {
        let (plain, item) = (Resource { wear: 0, ..resource }, self.item_of(resource));
        let dressed = self.decorated.iter().filter(|((of, _), _)| Some(*of) == item).map(|(_, form)| *form);
        let forms = Vec::from_iter(dressed.chain([item.map_or(plain, Resource::of_item)]));
        move |entry| forms.iter().any(|form| entry.ingredient.accepts(*form))
    }

    fn recipes_where(&self, wanted: impl Fn(RecipeTypeId, &Recipe) -> bool) -> RecipesByType {
        let of_type = |(kind, it): (RecipeTypeId, &RecipeType)| {
            (kind, it.recipes.members().iter().filter(|recipe| wanted(kind, recipe)).cloned().collect::<Vec<_>>())
        };
        self.recipe_types.iter().map(of_type).filter(|(_, recipes)| !recipes.is_empty()).collect()
    }
}
