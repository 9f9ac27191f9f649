use std::{
    ops::{Range, RangeInclusive},
    sync::{Arc, LazyLock, OnceLock},
};

use rust_decimal::Decimal;

use crate::*;

/// The trait through which a machine that starts on use takes what a player holds.
pub const HAND: &str = "hand";
/// What tests call the place where a machine keeps what it has no room for.
pub const OVERFLOW: &str = "overflow";

#[derive(Debug)]
pub struct Machine {
    pub recipe_type: Option<RecipeTypeId>,
    /// In declared order. Their slots lie end to end.
    pub traits: Vec<Trait>,
    pub routing: Routing,
    pub damping: u32,
    pub consume_inputs_after_working: bool,
    pub always_search_recipe: bool,
    pub always_modify_recipe: bool,
    pub conditions: Conditions,
    pub modifiers: Vec<Modifier>,
    pub structure: Option<StructureId>,
    pub start: Start,
    /// Bounds on the energy that a recipe takes at its start, and on each tick.
    pub accepts: Option<[RangeInclusive<u64>; 2]>,
    /// In order of name.
    pub values: Vec<RuntimeValue>,
    pub menu: MenuId,
    pub is_owned: bool,
    /// What it opens for all but its owner.
    pub guest_menu: Option<MenuId>,
    pub senses: LazySenses,
}

/// Worked out when it is first needed, since it takes a look at every recipe of the type.
#[derive(Default)]
pub struct LazySenses(OnceLock<Senses>);

impl std::fmt::Debug for LazySenses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

impl Machine {
    pub fn slot_count(&self) -> usize {
        self.traits.last().map_or(0, |last| last.slots.end)
    }

    #[inline]
    pub fn recipes<'a>(&self, generation: &'a Generation) -> &'a RecipeType {
        static NONE: LazyLock<RecipeType> = LazyLock::new(RecipeType::default);
        self.recipe_type.map_or_else(|| &*NONE, |recipe_type| &generation.recipe_types[recipe_type])
    }

    /// What all the conditions that bear on it read.
    #[inline]
    pub fn senses(&self, generation: &Generation) -> &Senses {
        self.senses.0.get_or_init(|| {
            let recipes = || self.recipes(generation).indexes().flat_map(RecipeIndex::members);
            let is_restless = recipes().flat_map(|it| &it.mod_entries).any(|entry| entry.is_restless);
            let mut senses = Senses { is_restless, ..Senses::default() };
            let own = self.modifiers.iter().map(|it| &it.conditions).chain([&self.conditions]);
            senses.add(own.chain(recipes().map(|it| &it.conditions)));
            senses
        })
    }

    pub fn find_trait(&self, name: &str) -> Option<&Trait> {
        self.traits.iter().find(|store| &*store.name == name)
    }

    pub fn find_value(&self, name: &str) -> Option<usize> {
        self.values.iter().position(|value| &*value.name == name)
    }

    /// Whether any of its traits pushes or pulls.
    pub fn has_routes(&self) -> bool {
        self.traits.iter().any(|it| !(it.push.is_empty() && it.pull.is_empty()))
    }
}

/// Traits in the order that recipes use them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Routing {
    /// Those that recipes take from: `in` before `both`.
    pub sources: Vec<Trait>,
    /// Those that recipes give to: `out` before `both`.
    pub sinks: Vec<Trait>,
    /// Whether any is `distinct`, `exact` or `as_energy`.
    pub has_rules: bool,
}

impl Routing {
    pub fn new(traits: &[Trait]) -> Self {
        let with_io = |first| {
            [first, Io::Both].into_iter().flat_map(|io| traits.iter().filter(move |it| it.io == io)).cloned().collect()
        };
        let has_rules = traits.iter().any(|it| it.distinct || it.exact || it.as_energy.is_some());
        Self { sources: with_io(Io::In), sinks: with_io(Io::Out), has_rules }
    }
}

/// A run of slots with one set of rules. Tanks and energy stores are slots too.
#[derive(Clone, Debug, PartialEq)]
pub struct Trait {
    pub name: Arc<str>,
    pub kind: TraitType,
    pub io: Io,
    pub slots: Range<usize>,
    /// For each slot.
    pub capacity: u64,
    pub filter: Option<Ingredient>,
    pub slot_names: Vec<Arc<str>>,
    pub distinct: bool,
    pub exact: bool,
    /// Whether it is the [`HAND`], which only entries that name it use.
    pub is_hand: bool,
    /// A fluid, and how much of it pays for one unit of energy.
    pub as_energy: Option<(Resource, u64)>,
    pub push: Vec<Route>,
    pub pull: Vec<Route>,
    pub sides: Sides,
}

impl Trait {
    /// Slots of items that recipes take from, with no rules.
    pub fn plain(name: &str, slots: Range<usize>) -> Self {
        let (filter, slot_names, distinct, exact, is_hand, as_energy, push, pull, sides) = Default::default();
        let (name, kind, io, capacity) = (name.into(), TraitType::Items, Io::In, u64::MAX);
        Self {
            name,
            kind,
            io,
            slots,
            capacity,
            filter,
            slot_names,
            distinct,
            exact,
            is_hand,
            as_energy,
            push,
            pull,
            sides,
        }
    }

    #[inline]
    pub fn answers_to(&self, slot: &Option<Arc<str>>) -> bool {
        slot.as_ref().map_or(!self.is_hand, |slot| *slot == self.name || self.slot_names.contains(slot))
    }

    /// Whether a recipe's entry may use this trait as what it is.
    #[inline]
    pub fn serves(&self, entry: &Entry) -> bool {
        self.kind == entry.kind && self.answers_to(&entry.slot)
    }

    /// How much of `resource` in this trait pays for one unit of the input `entry`, if it can.
    #[inline]
    pub fn price(&self, entry: &Entry, resource: Resource) -> Option<u64> {
        let price = match self.as_energy {
            Some((fluid, per)) if entry.kind == TraitType::Energy => (fluid == resource).then_some(per),
            _ => (entry.ingredient.accepts(resource) && self.kind == entry.kind).then_some(1),
        };
        price.filter(|_| self.answers_to(&entry.slot))
    }

    /// The most of `resource` that one of its slots may hold.
    #[inline]
    pub fn limit(&self, resource: Resource, generation: &Generation) -> u64 {
        let allowed = self.filter.as_ref().is_none_or(|filter| filter.accepts(resource));
        if allowed { self.capacity.min(generation.max_stack(resource)) } else { 0 }
    }

    /// Whether a pipe on this side of its machine joins it.
    pub fn meets_pipes_on(&self, side: Side, facing: Side) -> bool {
        self.push
            .iter()
            .chain(&self.pull)
            .map(|route| route.sides)
            .chain([self.sides])
            .any(|it| it.include(side, facing))
    }

    /// Whether one of `recipes` could take `resource` from it.
    pub fn wants(&self, resource: Resource, recipes: &RecipeIndex) -> bool {
        self.as_energy.is_some_and(|(fluid, _)| fluid == resource) || recipes.users_of(self, resource).next().is_some()
    }
}

/// A setting that each machine of a kind has.
#[derive(Clone, Debug)]
pub struct RuntimeValue {
    pub name: Arc<str>,
    pub kind: ValueType,
    pub bounds: RangeInclusive<i64>,
    pub step: i64,
    pub default: Setting,
    /// Whether its structure sets it, so that players cannot.
    pub is_derived: bool,
}

impl RuntimeValue {
    /// `setting` within its bounds, or None if it is of another type.
    pub fn admit(&self, setting: Setting) -> Option<Setting> {
        match (setting, self.kind) {
            (Setting::Number(number), ValueType::Int | ValueType::Bool) => {
                Some(Setting::Number(number.clamp(*self.bounds.start(), *self.bounds.end())))
            }
            (recipe @ Setting::Recipe(_), ValueType::Recipe) => Some(recipe),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// A boolean is 0 or 1.
    Number(i64),
    Recipe(Option<Id>),
}

impl Setting {
    /// A recipe is 1 while it is set.
    pub fn number(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Recipe(recipe) => recipe.is_some().into(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Modifier {
    pub conditions: Conditions,
    /// The number of the value that says how often it applies.
    pub repeat: Option<usize>,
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
