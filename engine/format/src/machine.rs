use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Amount, Bounds, Condition, Int, Level, Number, OneOrMore, OrString, Route, Ticks};

/// Runs the recipes of one type on the contents of its traits.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Machine {
    /// The recipes that it runs. Without any it only holds things, as a chest, a tank or a hatch does.
    #[schemars(extend("x-id" = "recipe_type"))]
    pub recipe_type: Option<String>,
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
    /// What must stand around it.
    #[schemars(extend("x-id" = "structure"))]
    pub structure: Option<String>,
    /// `auto` runs whenever it can. `manual` waits to be started, and runs until it cannot go on. `use` does one run
    /// for each click, and offers what the player holds as the slot "hand".
    #[serde(default)]
    pub start: Start,
    /// Leaves other recipes to machines of another tier.
    pub accepts: Option<Accepts>,
    /// Settings that each machine keeps, by name. Screens and structures set them; conditions and modifiers read them.
    #[serde(default)]
    pub values: BTreeMap<String, RuntimeValue>,
    /// Whether it belongs to whoever places it. Nobody else can break it or open its menu, it is part of no structure,
    /// and its traits' `sides` are none by default.
    pub owned: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    #[default]
    Auto,
    Manual,
    Use,
}

/// Bounds on recipes as they are written, before any modifier.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Accepts {
    /// On the energy that a recipe takes on each tick.
    pub tick_energy: Bounds,
    /// On the energy that a recipe takes at its start.
    pub energy: Bounds,
}

/// A setting of one machine.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuntimeValue {
    /// A whole number, a boolean, or a `recipe`: while that is set, the machine runs no other.
    #[serde(rename = "type")]
    pub kind: ValueType,
    /// For `int`: the least that it may be.
    pub min: Option<Level>,
    /// For `int`: the most that it may be.
    pub max: Option<Level>,
    /// For `int`: how much a click on a generated screen changes it. The default is 1.
    pub step: Option<Int<1, 1_000_000_000>>,
    /// What a new machine has. The default is 0, false or no recipe.
    pub default: Option<serde_json::Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ValueType {
    Int,
    Bool,
    Recipe,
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
    /// Whether it serves a recipe's entries only if it can serve all those of one `slot` name by itself.
    #[serde(default)]
    pub distinct: bool,
    /// Whether anything in it that a recipe does not take keeps that recipe from matching.
    #[serde(default)]
    pub exact: bool,
    /// For fluids: lets it pay a recipe's energy in a fluid.
    pub as_energy: Option<AsEnergy>,
    /// The sides to which it passes on its contents.
    #[serde(default)]
    pub push: Vec<OrString<Route>>,
    /// The sides from which it fills itself.
    #[serde(default)]
    pub pull: Vec<OrString<Route>>,
    /// The sides from which pipes and neighbours can reach it. The default is all.
    pub sides: Option<Vec<String>>,
}

/// A fluid that counts as energy.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AsEnergy {
    /// Which fluid.
    #[schemars(extend("x-id" = "fluid"))]
    pub fluid: String,
    /// The millibuckets for one unit of energy.
    #[serde(default = "Int::<1, 1000>::of::<1>")]
    pub per: Int<1, 1000>,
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
    /// One of the machine's `values`. The modifier then applies that many times, up to 64.
    pub repeat: Option<String>,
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
