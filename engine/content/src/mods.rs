use std::{fmt, sync::Arc};

use packwright_base::Place;
use packwright_mod_api::{Definition, List, Registration};

use crate::{Digest, Id, MachineId, ModelId};

/// A mod as its declarations describe it. None of its code has run.
#[derive(Debug)]
pub struct Mod {
    pub id: Id,
    /// Its declarations' file.
    pub place: Place,
    /// None if the game must link it natively.
    pub module: Option<Module>,
    /// In order of key. With each hook, the machines that it is for, sorted; or None for all.
    pub registrations: Vec<(Registration, Option<Vec<MachineId>>)>,
    /// Of its kinds.
    pub definitions: Vec<Definition>,
    /// For each of those, the items that it names.
    pub items: Vec<Vec<crate::ItemId>>,
    /// Those of its registrations that bear on how things look, by key.
    pub model_hooks: Vec<(String, ModelHook)>,
}

#[derive(Debug)]
pub enum ModelHook {
    /// A place in [`ModelRules::data`](crate::ModelRules::data).
    Provider(usize),
    Baking(Vec<ModelId>),
}

#[derive(Clone)]
pub struct Module {
    pub bytes: Arc<[u8]>,
    pub digest: Digest,
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Module({})", self.digest)
    }
}

/// All of one mod's resource in one of a recipe's lists.
#[derive(Clone, Debug, PartialEq)]
pub struct ModEntry {
    pub handler: Id,
    pub list: List,
    /// For one run of a batch.
    pub amount: u64,
    /// Whether the handler's answer can change on any tick.
    pub is_restless: bool,
}

impl ModEntry {
    pub fn total(&self, batch: u32) -> u64 {
        self.amount.saturating_mul(batch.into())
    }

    pub fn is_per_tick(&self) -> bool {
        matches!(self.list, List::TickInputs | List::TickOutputs)
    }
}
