use std::{ops::Range, sync::Arc};

use rust_decimal::Decimal;

use crate::{Conditions, Entry, Generation, Ingredient, Io, MenuId, RecipeTypeId, Resource, TraitType};

#[derive(Debug)]
pub struct Machine {
    pub recipe_type: RecipeTypeId,
    /// In declared order. Their slots lie end to end.
    pub traits: Vec<Trait>,
    /// The traits that recipes take from: `in` before `both`.
    pub sources: Vec<Trait>,
    /// The traits that recipes give to: `out` before `both`.
    pub sinks: Vec<Trait>,
    pub damping: u32,
    pub consume_inputs_after_working: bool,
    pub always_search_recipe: bool,
    pub always_modify_recipe: bool,
    pub conditions: Conditions,
    pub modifiers: Vec<Modifier>,
    pub menu: Option<MenuId>,
}

impl Machine {
    pub fn slot_count(&self) -> usize {
        self.traits.last().map_or(0, |last| last.slots.end)
    }

    /// Whether any condition that bears on it reads `subject`.
    pub fn reads(&self, subject: crate::ConditionType, generation: &Generation) -> bool {
        let recipe_type = &generation.recipe_types[self.recipe_type];
        let recipes = recipe_type.fuels.iter().chain([&recipe_type.recipes]).flat_map(|index| index.ranked());
        let own = self.modifiers.iter().map(|modifier| &modifier.conditions).chain([&self.conditions]);
        own.chain(recipes.map(|&recipe| &generation.recipes[recipe].conditions)).any(|it| it.read(subject))
    }

    pub fn find_trait(&self, name: &str) -> Option<&Trait> {
        self.traits.iter().find(|store| &*store.name == name)
    }
}

/// A run of slots with one set of rules. Tanks and energy stores are slots too.
#[derive(Clone, Debug)]
pub struct Trait {
    pub name: Arc<str>,
    pub kind: TraitType,
    pub io: Io,
    pub slots: Range<usize>,
    /// For each slot.
    pub capacity: u64,
    pub filter: Option<Ingredient>,
    pub slot_names: Vec<Arc<str>>,
}

impl Trait {
    /// Whether a recipe's entry may use this trait.
    #[inline]
    pub fn serves(&self, entry: &Entry) -> bool {
        self.kind == entry.kind
            && entry.slot.as_ref().is_none_or(|slot| *slot == self.name || self.slot_names.contains(slot))
    }

    /// The most of `resource` that one of its slots may hold.
    #[inline]
    pub fn limit(&self, resource: Resource, generation: &Generation) -> u64 {
        let allowed = self.filter.as_ref().is_none_or(|filter| filter.accepts(resource));
        if allowed { self.capacity.min(generation.max_stack(resource)) } else { 0 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Modifier {
    pub conditions: Conditions,
    pub inputs: Arithmetic,
    pub outputs: Arithmetic,
    pub tick_inputs: Arithmetic,
    pub tick_outputs: Arithmetic,
    pub duration: Arithmetic,
    pub parallel: Arithmetic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arithmetic {
    pub multiply: Decimal,
    pub add: Decimal,
}

impl Default for Arithmetic {
    fn default() -> Self {
        Self { multiply: Decimal::ONE, add: Decimal::ZERO }
    }
}

impl Arithmetic {
    pub fn merge(self, other: Self) -> Self {
        Self { multiply: self.multiply.saturating_mul(other.multiply), add: self.add.saturating_add(other.add) }
    }

    /// `floor(value × multiply + add)`, kept from 1 to `most`.
    pub fn apply(self, value: u64, most: u64) -> u64 {
        let exact = Decimal::from(value).saturating_mul(self.multiply).saturating_add(self.add);
        u64::try_from(exact.floor().max(Decimal::ONE)).unwrap_or(most).min(most)
    }
}
