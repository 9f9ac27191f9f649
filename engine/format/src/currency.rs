use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Int;

/// The most that one coin or one note can be worth.
pub const MOST_WORTH: u32 = 1_000_000_000;

/// Items that count as money.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Currency {
    /// One of them must be worth 1, so that any sum can be paid.
    pub coins: Vec<Coin>,
    /// An item on which a deal can write any sum. One that comes from anywhere else is worth nothing.
    #[schemars(extend("x-id" = "item"))]
    pub note: Option<String>,
}

/// An item with a fixed worth.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Coin {
    /// Which item.
    #[schemars(extend("x-id" = "item"))]
    pub item: String,
    /// What one of it is worth.
    pub worth: Int<1, 1_000_000_000>,
}
