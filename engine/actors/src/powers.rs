//! What a player has besides a body and items.

use packwright_content::Amounts;
use serde::{Deserialize, Serialize};

/// All of it is by name, and so is the same under any packs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Powers {
    pub amounts: Amounts,
}
