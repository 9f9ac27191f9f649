use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Amount, OneOrMore, TraitType};

/// A side that a trait pushes to or pulls from. A string stands for `side`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// `up`, `down`, `north`, `south`, `west` or `east`; `front`, `back`, `left` or `right`, as you see them standing
    /// before the machine; or `all`.
    pub side: String,
    /// The only items or fluids that go this way: ids and `#tags`.
    #[schemars(extend("x-id" = "item"))]
    pub filter: Option<OneOrMore<String>>,
    /// The most that passes in a tick to or from each trait on this side. The default is all that there is room for.
    pub rate: Option<Amount>,
}

impl From<String> for Route {
    fn from(side: String) -> Self {
        Self { side, filter: None, rate: None }
    }
}

/// Makes a block a pipe. Pipes of one type that touch are a network, which joins the traits of the machines beside it.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pipe {
    /// What it carries.
    #[serde(rename = "type")]
    pub kind: TraitType,
    /// The most that passes in a tick between it and each trait beside it. The default is no limit.
    pub rate: Option<Amount>,
    /// The only items or fluids that pass between it and the traits beside it: ids and `#tags`.
    #[schemars(extend("x-id" = "item"))]
    pub filter: Option<OneOrMore<String>>,
}
