use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Amount, Condition, Int, Number, OneOrMore, Ticks};

/// Runs the recipes of one type on the contents of its traits.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Machine {
    /// The recipes that it runs.
    #[schemars(extend("x-id" = "recipe_type"))]
    pub recipe_type: String,
    /// Its slots, tanks and energy stores. Recipes use them in this order.
    #[serde(default)]
    pub traits: Vec<Trait>,
    /// The progress lost on each tick that a run cannot work.
    #[serde(default = "Ticks::of::<2>")]
    pub damping: Ticks,
    /// Whether inputs stay in their slots until the run finishes.
    #[serde(default)]
    pub consume_inputs_after_working: bool,
    /// Whether to look for the best recipe after every run, rather than repeat the last.
    #[serde(default)]
    pub always_search_recipe: bool,
    /// Whether to apply `modifiers` afresh to every run, rather than repeat the last run's.
    #[serde(default)]
    pub always_modify_recipe: bool,
    /// What must hold, as well as the recipe's conditions.
    #[serde(default)]
    pub conditions: Vec<Condition>,
    /// Changes to the recipes that it runs.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
}

/// A store of items, fluids or energy.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    /// What recipes, pages and tests call it. Contents follow this name across a reload.
    pub name: String,
    /// What it holds.
    #[serde(rename = "type")]
    pub kind: TraitType,
    /// Whether recipes take from it (`in`), give to it (`out`), do `both`, or `none`.
    pub io: Io,
    /// For items: how many slots. The default is 1.
    pub slots: Option<Int<1, 1024>>,
    /// For fluids: how many tanks. The default is 1.
    pub tanks: Option<Int<1, 1024>>,
    /// For fluids and energy: how much each tank, or the store, holds.
    pub capacity: Option<Amount>,
    /// For items: the most that a slot holds, where that is less than the item's `max_stack`.
    pub slot_limit: Option<Int<1, 1_000_000>>,
    /// The only items or fluids that it takes: ids and `#tags`.
    #[schemars(extend("x-id" = "item"))]
    pub filter: Option<OneOrMore<String>>,
    /// More names that it answers to in a recipe's `slot`.
    #[serde(default)]
    pub slot_names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TraitType {
    Items,
    Fluids,
    Energy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Io {
    In,
    Out,
    Both,
    None,
}

/// A change to recipes. All that hold are merged: max(1, floor(value × every `multiply` + every `add`)).
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Modifier {
    /// When it applies.
    pub conditions: Vec<Condition>,
    /// Changes the amount of each input but catalysts.
    pub inputs: Option<Arithmetic>,
    /// Changes the amount of each output.
    pub outputs: Option<Arithmetic>,
    /// Changes the amount of each per-tick input.
    pub tick_inputs: Option<Arithmetic>,
    /// Changes the amount of each per-tick output.
    pub tick_outputs: Option<Arithmetic>,
    /// Changes the duration.
    pub duration: Option<Arithmetic>,
    /// Changes how many runs may go at once, which starts at 1.
    pub parallel: Option<Arithmetic>,
}

/// Exact decimal arithmetic: 100 × 0.29 is 29.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arithmetic {
    /// A factor.
    #[serde(default = "Number::<0, 1_000_000_000>::of::<1>")]
    pub multiply: Number<0, 1_000_000_000>,
    /// Added after every factor.
    #[serde(default = "Number::<-1_000_000_000, 1_000_000_000>::of::<0>")]
    pub add: Number<-1_000_000_000, 1_000_000_000>,
}
