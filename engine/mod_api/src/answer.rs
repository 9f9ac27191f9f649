//! What a mod asks the engine to do.

use serde::{Deserialize, Serialize};

use crate::{Recipe, Stack, Value};

/// If any part of it is not allowed, none of it happens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// False cancels a hook, fails a condition, or says that a handler cannot.
    pub agrees: bool,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// This mod's state for this machine.
    SetState(Value),
    Replace(Recipe),
    /// Into the trait of this name. What has no room goes to the machine's overflow.
    Insert(String, Stack),
    /// As much as the trait of this name has.
    Extract(String, Stack),
    /// One of the machine's runtime values.
    SetValue(String, Value),
    /// At an offset from the machine, after every machine's logic: `core:lantern`, `core:lever[on=true]` or `air`.
    SetBlock([i8; 3], String),
    /// A key of this mod's table for the world. Machines' changes apply in order of position, at the end of the tick.
    SetWorld(String, Value),
    AddToWorld(String, i64),
    /// For the clients of the players near the machine to show.
    Tell(String),
}

impl Answer {
    pub fn yes() -> Self {
        Self::from(true)
    }

    pub fn no() -> Self {
        Self::from(false)
    }

    pub fn with(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    pub fn set_state(self, state: impl Into<Value>) -> Self {
        self.with(Effect::SetState(state.into()))
    }

    pub fn insert(self, store: &str, resource: &str, amount: u64) -> Self {
        self.with(Effect::Insert(store.into(), Stack { resource: resource.into(), amount }))
    }
}

impl From<bool> for Answer {
    fn from(agrees: bool) -> Self {
        Self { agrees, effects: Vec::new() }
    }
}
