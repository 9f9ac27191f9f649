use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One step of a deal. It has one of `item`, `like`, `price` and `money`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Handover {
    /// The container that gives: one of the menu's, or `player_inventory`.
    pub from: String,
    /// The container that receives. Without one, what is taken is used up.
    pub to: Option<String>,
    /// Moves this item.
    #[schemars(extend("x-id" = "item"))]
    pub item: Option<String>,
    /// Moves items that are exactly like the first in this container.
    pub like: Option<String>,
    /// For `item` and `like`: the machine's `int` value that says how many. Without it, one.
    pub count: Option<String>,
    /// Moves the sum that this `int` value of the machine holds. `from` gets its change.
    pub price: Option<String>,
    /// Moves all the `coins`, all the `notes`, or the sum that the player has `typed`.
    pub money: Option<Money>,
    /// For `price` and `money`: what `to` gets. The default is the fewest `coins`. With `row`, no coin is larger than
    /// that of the row that was clicked.
    #[serde(rename = "as")]
    pub tender: Option<Tender>,
    /// What the player is told if `from` has too little.
    pub lacking: Option<String>,
    /// What the player is told if `to` has no room.
    pub full: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Money {
    Coins,
    Notes,
    Typed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tender {
    Coins,
    Row,
    Note,
}
