use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Amount, Chance, Condition, Duration, Int, OneOrMore, OrString};

/// What goes in, what comes out, and how long it takes.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// Its recipe type.
    #[serde(rename = "type")]
    #[schemars(extend("x-id" = "recipe_type"))]
    pub recipe_type: String,
    /// Ticks, at twenty a second. The default is the recipe type's.
    pub duration: Option<Duration>,
    /// Lower goes first when several recipes match.
    #[serde(default = "Int::<-1_000_000_000, 1_000_000_000>::of::<0>")]
    pub priority: Int<-1_000_000_000, 1_000_000_000>,
    /// How much of each of the player's resources crafting it takes, such as `{ mana = 20 }`. No machine can pay that.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub cost: BTreeMap<String, crate::Points>,
    /// The rows of a shaped recipe, with a space for an empty cell. It takes the place of `inputs`.
    pub pattern: Option<Vec<String>>,
    /// What each character of `pattern` stands for.
    pub key: Option<BTreeMap<String, OrString<Entry>>>,
    /// Taken once for each run.
    #[serde(default)]
    pub inputs: Vec<OrString<Entry>>,
    /// Given at the end of each run.
    #[serde(default)]
    pub outputs: Vec<OrString<Entry>>,
    /// Taken on every working tick.
    #[serde(default)]
    pub tick_inputs: Vec<OrString<Entry>>,
    /// Given on every working tick.
    #[serde(default)]
    pub tick_outputs: Vec<OrString<Entry>>,
    /// What must hold. Conditions of one type, and of one `name` or `at`, are alternatives.
    #[serde(default)]
    pub conditions: Vec<Condition>,
    /// Its tab in a recipe book. The default is the book's default category for its type.
    #[schemars(extend("x-id" = "recipe_book_category"))]
    pub category: Option<String>,
    /// Recipes of one category with the same group share a button in a recipe book.
    pub group: Option<String>,
    /// Hides it in recipe books until the player has had one of these items or `#tags`. It can be made all the same.
    #[schemars(extend("x-id" = "item"))]
    pub unlocked_by: Option<OneOrMore<String>>,
    /// Free-form values, checked against the recipe type's `data` schema.
    pub data: Option<serde_json::Map<String, serde_json::Value>>,
}

/// Data that tells apart stacks of one item, by name.
pub type Components = BTreeMap<String, serde_json::Value>;

/// An amount of one of `item`, `fluid`, `energy` and `resource`. A string stands for one `item`.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Entry {
    /// An item. An input may also be a `#tag`, or a list of alternatives.
    #[schemars(extend("x-id" = "item"))]
    pub item: Option<OneOrMore<String>>,
    /// A fluid. An input may also be a `#tag`, or a list of alternatives.
    #[schemars(extend("x-id" = "fluid"))]
    pub fluid: Option<OneOrMore<String>>,
    /// An amount of energy.
    pub energy: Option<Amount>,
    /// A resource that a mod handles. It goes with `amount` alone.
    #[schemars(extend("x-id" = "handler"))]
    pub resource: Option<String>,
    /// How many items, millibuckets or units of a `resource`. The default is 1.
    pub amount: Option<Amount>,
    /// Limits it to the machine's traits that answer to this name.
    pub slot: Option<String>,
    /// How likely it is to be taken or given. The default is 1. An input with 0 is a catalyst.
    pub chance: Option<Chance>,
    /// Components that an input item must have, or that an output item is given.
    pub components: Option<Components>,
    /// Makes an input a tool: it is not taken, but loses this much of its `durability` for each run.
    pub damage: Option<Int<1, 1_000_000_000>>,
    /// Gives an output the components and the wear of the input with this `slot`.
    pub components_from: Option<String>,
}

impl From<String> for Entry {
    fn from(item: String) -> Self {
        Self { item: Some(OneOrMore::One(item)), ..Self::default() }
    }
}
