use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Int, Level, OneOrMore, PropertyValue, Side, Status};

/// Typed properties that a model recipe picks by, each under its name. They are worked out for drawing, and never saved.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct ModelData(pub BTreeMap<String, DataProperty>);

/// One thing that is known of a block or an item when it is drawn.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DataProperty {
    /// A `bool`, an `int` from `min` to `max`, an `enum` of `values`, or a `list` of `length` ints.
    #[serde(rename = "type")]
    pub kind: DataType,
    /// What it is when nothing says otherwise. The default is false, `min`, or the first of `values`.
    pub default: Option<PropertyValue>,
    /// The least that an int can be. The default is 0.
    pub min: Option<Level>,
    /// The most that an int can be.
    pub max: Option<Level>,
    /// The names that an enum can have.
    pub values: Option<Vec<String>>,
    /// How many ints a list has.
    pub length: Option<Int<1, 256>>,
    /// Where it comes from. Without this, only a mod can set it.
    pub from: Option<DataSource>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DataType {
    Bool,
    Int,
    Enum,
    List,
}

/// Give one of `status`, `formed`, `fill`, `value`, `neighbour` and `component`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DataSource {
    /// For a bool: whether the block's machine has one of these statuses.
    pub status: Option<OneOrMore<Status>>,
    /// For a bool: whether the machine's structure is formed, or with `false` whether it is not.
    pub formed: Option<bool>,
    /// How full the machine's trait of this name is: `min` when empty, and else rounded up toward `max`.
    pub fill: Option<String>,
    /// With `fill`: counts only this fluid.
    #[schemars(extend("x-id" = "fluid"))]
    pub fluid: Option<String>,
    /// The machine's runtime value of this name, kept within the property's bounds. An enum counts from 0.
    pub value: Option<String>,
    /// For a bool: whether the same block is on this side, or at the edge or corner where these sides meet.
    pub neighbour: Option<OneOrMore<Side>>,
    /// With `neighbour`: the blocks and block tags to look for instead.
    #[schemars(extend("x-id" = "block"))]
    pub is: Option<OneOrMore<String>>,
    /// The item's component of this name. A bool is true if the item has it as anything but false.
    pub component: Option<String>,
}
