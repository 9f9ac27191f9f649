//! What a mod is called for.

use serde::{Deserialize, Serialize};

use crate::Value;

macro_rules! hooks {
    ($($(#[$doc:meta])* $name:ident = $text:literal $({ $($field:ident: $type:ty),* })? $(, may $($right:ident)+)?;)*) => {
        /// A point in a machine's lifecycle. [`Event`] says when each comes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Hook { $($name),* }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Event {
            /// For a condition: whether it holds.
            Condition { data: Value },
            /// For a handler: whether it could take, or give, so much of its resource. No effect is allowed.
            Simulate { list: List, amount: u64 },
            /// For a handler: it must do what it has just said that it could. It may only set its state.
            Commit { list: List, amount: u64 },
            /// For a handler: an interrupted run gives back what it took at its start.
            Refund { amount: u64 },
            /// For a handler: a run that uses it begins to work, or goes on after a wait.
            PreWorking,
            /// For a handler: that run waits, finishes or is interrupted.
            PostWorking,
            $($(#[$doc])* $name $({ $($field: $type),* })?),*
        }

        impl Hook {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// As a mod's declarations write it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$name => $text),* }
            }

            fn rights(self) -> &'static [&'static str] {
                match self { $(Self::$name => &[$($(stringify!($right)),+)?]),* }
            }
        }
    };
}

// A new hook is one more row, at the end.
hooks! {
    /// Before all else. Cancelling skips the machine's tick.
    Tick = "tick", may cancel;
    /// For each recipe that a search matched, before the machine's modifiers.
    BeforeRecipeModify = "before_recipe_modify" { recipe: Recipe }, may cancel replace;
    /// After the modifiers, and before the conditions.
    AfterRecipeModify = "after_recipe_modify" { recipe: Recipe }, may replace;
    /// For each fuel that matched, before its conditions.
    FuelRecipeModify = "fuel_recipe_modify" { recipe: Recipe }, may cancel replace;
    /// After the fuel is lit, and before the inputs are taken.
    BeforeRecipeWorking = "before_recipe_working" { recipe: Recipe }, may cancel;
    RecipeStatusChanged = "recipe_status_changed" { old: Status, new: Status };
    /// After a tick's inputs and outputs, and before its progress. Cancelling interrupts the run.
    RecipeWorking = "recipe_working" { recipe: Recipe, progress: u32 }, may cancel;
    /// On each tick that a run cannot work or deliver.
    RecipeWaiting = "recipe_waiting" { recipe: Recipe, reason: WaitingFor };
    /// Once for each run: at full progress and before the outputs exist, or when it is interrupted.
    AfterRecipeWorking = "after_recipe_working" { recipe: Recipe, interrupted: bool };
    /// When deferred inputs have been taken.
    ConsumeInputsAfterWorking = "consume_inputs_after_working" { recipe: Recipe };
    /// When the outputs have been given.
    RecipeFinish = "recipe_finish" { recipe: Recipe };
    FuelBurningFinish = "fuel_burning_finish" { recipe: Recipe };
}

impl Hook {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|hook| hook.name() == name)
    }

    pub fn may_cancel(self) -> bool {
        self.rights().contains(&"cancel")
    }

    pub fn may_replace(self) -> bool {
        self.rights().contains(&"replace")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Idle,
    Working,
    Waiting,
    Suspended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WaitingFor {
    Condition,
    Fuel,
    Input,
    Output,
}

/// One of a recipe's four lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum List {
    Inputs,
    Outputs,
    TickInputs,
    TickOutputs,
}

impl List {
    /// Whether a run takes it, rather than gives it.
    pub fn is_taken(self) -> bool {
        matches!(self, Self::Inputs | Self::TickInputs)
    }
}

/// A replacement keeps the id, the conditions and the mods' resources of the recipe that it replaces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub id: String,
    pub duration: u32,
    pub inputs: Vec<Entry>,
    pub outputs: Vec<Entry>,
    pub tick_inputs: Vec<Entry>,
    pub tick_outputs: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// What it accepts, named as a [`Stack`](crate::Stack) is. An output has exactly one.
    pub resources: Vec<String>,
    /// For one run.
    pub amount: u64,
    /// The size of the batch.
    pub runs: u32,
    pub chance: f64,
    pub slot: Option<String>,
    pub damage: u32,
    /// The place in `inputs` of the entry whose components an output takes on.
    pub components_from: Option<u16>,
}

impl Entry {
    pub fn new(resource: &str, amount: u64) -> Self {
        Self {
            resources: vec![resource.into()],
            amount,
            runs: 1,
            chance: 1.0,
            slot: None,
            damage: 0,
            components_from: None,
        }
    }
}
