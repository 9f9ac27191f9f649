use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What opens when a player uses a machine's block. The machine's item traits are its containers.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Menu {
    /// The machine that it belongs to. A machine has at most one menu.
    #[schemars(extend("x-id" = "machine"))]
    pub machine: String,
    /// The screen that shows it. The default is one made from the machine's traits.
    #[schemars(extend("x-id" = "screen"))]
    pub screen: Option<String>,
}
