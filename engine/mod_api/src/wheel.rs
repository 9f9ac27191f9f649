//! What a mod is shown when it is asked to fill pages of a player's wheel.

use serde::{Deserialize, Serialize};

use crate::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wielder {
    pub name: String,
    /// That of their feet.
    pub cell: [i32; 3],
    /// The resources that they carry and wear, each once and in order, named as in a [`Stack`](crate::Stack).
    pub carried: Vec<String>,
    /// The ids of the abilities that they have learned.
    pub learned: Vec<String>,
    /// From 0 at sunrise to 23,999.
    pub time_of_day: u32,
    /// What this mod has stored for the world.
    pub world: Value,
}
