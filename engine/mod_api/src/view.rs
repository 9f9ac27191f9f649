//! What a mod may read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Status, Value};

pub struct View<'a> {
    pub machine: &'a Machine,
    /// This mod's table for the whole world, as the tick began.
    pub world: &'a Value,
    pub(crate) definitions: &'a [Definition],
}

impl View<'_> {
    /// Every pack's definitions of one of this mod's kinds, in load order.
    pub fn definitions(&self, kind: &str) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(move |definition| definition.kind == kind)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    /// The key that the kind was registered under.
    pub kind: String,
    pub id: String,
    /// It meets the kind's schema, and each string that the schema marks with `x-id` is a full id.
    pub value: Value,
}

/// What is registered with [`Waking::OnChange`](crate::Waking) sees only the first four fields, and not the world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub id: String,
    pub cell: [i32; 3],
    /// Its runtime values.
    pub values: BTreeMap<String, Value>,
    /// This mod's state for this machine.
    pub state: Value,
    pub tick: u64,
    pub status: Status,
    pub progress: u32,
    pub fuel_time: u32,
    /// Its traits, and those of its structure's parts.
    pub stores: Vec<Store>,
    /// From 0 up to 1. It is the same whenever this registration is called for this machine on this tick.
    pub roll: f64,
}

impl Machine {
    /// How much of a resource its traits of this name hold.
    pub fn count(&self, store: &str, resource: &str) -> u64 {
        let stacks = self.stores.iter().filter(|it| it.name == store).flat_map(|it| &it.stacks);
        stacks.filter(|stack| stack.resource == resource).map(|stack| stack.amount).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Store {
    pub name: String,
    /// Those of its slots that are not empty.
    pub stacks: Vec<Stack>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stack {
    /// An item's full id, `~` and a fluid's, or `energy`.
    pub resource: String,
    pub amount: u64,
}
