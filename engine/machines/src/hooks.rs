//! How code from outside the engine takes part in a machine's lifecycle. It is shown a view, and answers with effects.

use std::sync::{Arc, Mutex};

use glam::IVec3;
use packwright_content::*;
use packwright_inventory::extract;

use crate::{Extensions, MachineView, modify::LARGEST_BATCH, step::Step};

/// Any thread may call it, for several machines at once. So it keeps no state that a machine's outcome depends on.
pub trait Listener: Send + Sync {
    /// Which hooks it wants for the machines of this id. The others cost nothing.
    fn hooks(&self, machine: &Id) -> Hooks;

    fn on(&self, event: Event<'_>, machine: MachineView<'_>) -> Vec<Effect>;
}

macro_rules! hooks {
    ($($(#[$doc:meta])* $name:ident $({ $($field:ident: $type:ty),* })?,)*) => {
        /// A point in the lifecycle. [`Event`] says when each comes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Hook { $($name),* }

        #[derive(Clone, Copy, Debug)]
        pub enum Event<'a> { $($(#[$doc])* $name $({ $($field: $type),* })?),* }

        impl Hook {
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }

        impl Event<'_> {
            #[inline]
            pub fn hook(&self) -> Hook {
                match self { $(Self::$name { .. } => Hook::$name),* }
            }
        }
    };
}

hooks! {
    /// Before all else. Cancelling skips the machine's tick: its logic, its fuel, and its pushing and pulling.
    Tick,
    /// For each recipe that a search matched, before the modifiers. It may be replaced, and cancelling passes it over.
    BeforeRecipeModify { recipe: &'a Recipe },
    /// After the modifiers, and before the conditions. The recipe may be replaced.
    AfterRecipeModify { recipe: &'a Recipe },
    /// For each fuel that matched, before its conditions. It may be replaced, and cancelling passes it over.
    FuelRecipeModify { recipe: &'a Recipe },
    /// After the fuel is lit, and before the inputs are taken. Cancelling gives up the run.
    BeforeRecipeWorking { recipe: &'a Recipe },
    RecipeStatusChanged { old: Status, new: Status },
    /// After a tick's inputs and outputs, and before its progress. Cancelling interrupts the run.
    RecipeWorking { recipe: &'a Recipe, progress: u32 },
    /// On each tick that a run cannot work or deliver, before the damping.
    RecipeWaiting { recipe: &'a Recipe, reason: WaitingFor },
    /// Once for each run: at full progress and before the outputs exist, or when it is interrupted.
    AfterRecipeWorking { recipe: &'a Recipe, interrupted: bool },
    /// When deferred inputs have been taken.
    ConsumeInputsAfterWorking { recipe: &'a Recipe },
    /// When the outputs have been given.
    RecipeFinish { recipe: &'a Recipe },
    FuelBurningFinish { recipe: &'a Recipe },
    /// What a machine's own traits are asked and told, for a listener that handles a resource of its own beside them.
    Handler { call: HandlerCall, recipe: &'a Recipe },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerCall {
    /// Cancelling says that the list cannot be served. No other effect counts.
    Simulate(List),
    Commit(List),
    /// Only a mod's handler is told of this.
    Refund,
    PreWorking,
    PostWorking,
}

/// One that makes no sense where it is given does nothing.
#[derive(Clone, Debug)]
pub enum Effect {
    Cancel,
    /// It keeps the id of the recipe that it replaces.
    Replace(Box<Recipe>),
    /// Into the trait of this name. What has no room goes to the overflow.
    Insert(String, Stack),
    /// As much as the trait of this name has.
    Extract(String, Stack),
    SetValue(String, Setting),
    /// What the mod of this id keeps for the machine.
    SetState(Id, ModValue),
    /// After every machine's logic. It does not take away a block that has a machine.
    SetBlock(IVec3, StateId),
}

/// A set of hooks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hooks(u16);

impl Hooks {
    /// Those that fire on any tick, or can hold a machine up. A machine with one of these never sleeps.
    pub(crate) const RESTLESS: Self = {
        use Hook::*;
        Self::of(&[
            Tick,
            BeforeRecipeModify,
            AfterRecipeModify,
            FuelRecipeModify,
            BeforeRecipeWorking,
            RecipeWorking,
            RecipeWaiting,
            Handler,
        ])
    };

    pub const fn of(hooks: &[Hook]) -> Self {
        match hooks {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    #[inline]
    pub fn has(self, hook: Hook) -> bool {
        self.0 >> hook as u16 & 1 == 1
    }

    #[inline]
    pub(crate) fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Who listens, in the order that they are called.
#[derive(Default)]
pub(crate) struct Listeners {
    /// Those of mods, which come first; then the game's own.
    pub all: [Vec<Arc<dyn Listener>>; 2],
    pub extensions: Option<Arc<dyn Extensions>>,
    /// By kind of machine: those that want anything of it, with what they want.
    by_kind: Vec<Vec<(Arc<dyn Listener>, Hooks)>>,
    /// What any of them wants. Empty while there are none.
    wanted: Vec<Hooks>,
    /// Each with the cell of the machine whose hook asked for it.
    edits: Mutex<Vec<(IVec3, (IVec3, StateId))>>,
}

impl Listeners {
    pub(crate) fn ask(&mut self, generation: &Generation) {
        let listeners = || self.all.iter().flatten();
        let of_kind = |id: &Id| {
            let wishes = listeners().map(|listener| (listener.clone(), listener.hooks(id)));
            Vec::from_iter(wishes.filter(|(_, hooks)| *hooks != Hooks::default()))
        };
        self.by_kind =
            generation.machines.names().ids().iter().filter(|_| listeners().next().is_some()).map(of_kind).collect();
        self.wanted = self.by_kind.iter().map(|all| Hooks(all.iter().fold(0, |any, (_, own)| any | own.0))).collect();
    }

    #[inline]
    pub(crate) fn wanted(&self, kind: MachineId) -> Hooks {
        self.wanted.get(kind.index()).copied().unwrap_or_default()
    }

    /// In an order that threads do not change.
    pub(crate) fn take_edits(&mut self) -> Vec<(IVec3, StateId)> {
        let mut edits = std::mem::take(self.edits.get_mut().expect("no holder panics"));
        edits.sort_by_key(|(from, _)| from.to_array());
        edits.into_iter().map(|(_, edit)| edit).collect()
    }
}

/// What the listeners made of an event.
#[derive(Default)]
pub(crate) struct Verdict {
    pub is_cancelled: bool,
    pub recipe: Option<Arc<Recipe>>,
}

impl<'a> Step<'a> {
    fn listeners(&self, hook: Hook) -> impl Iterator<Item = &'a Arc<dyn Listener>> + use<'a> {
        let kind = self.state.kind.map_or(0, MachineId::index);
        self.world.listeners.by_kind[kind]
            .iter()
            .filter(move |(_, wants)| wants.has(hook))
            .map(|(listener, _)| listener)
    }

    pub(crate) fn find_trait(&self, name: &str) -> Option<&'a Trait> {
        self.traits.iter().find(|it| &*it.name == name)
    }

    #[inline]
    pub(crate) fn fire(&mut self, event: Event<'_>) -> Verdict {
        if self.hooks.has(event.hook()) { self.dispatch(event) } else { Verdict::default() }
    }

    #[inline]
    pub(crate) fn tell_handlers(&mut self, call: HandlerCall, recipe: &Recipe) {
        self.fire(Event::Handler { call, recipe });
    }

    #[inline]
    pub(crate) fn handlers_allow(&self, list: List, recipe: &Recipe) -> bool {
        (!self.hooks.has(Hook::Handler) || self.simulate(list, recipe)) && self.mods_allow(list, recipe)
    }

    #[cold]
    fn simulate(&self, list: List, recipe: &Recipe) -> bool {
        let event = Event::Handler { call: HandlerCall::Simulate(list), recipe };
        let mut effects = self.listeners(Hook::Handler).flat_map(|listener| listener.on(event, MachineView(self)));
        !effects.any(|effect| matches!(effect, Effect::Cancel))
    }

    /// Each listener sees what those before it did. The first to cancel is the last to be called.
    #[cold]
    fn dispatch(&mut self, event: Event<'_>) -> Verdict {
        use Hook::*;
        let may_cancel =
            matches!(event.hook(), Tick | BeforeRecipeModify | FuelRecipeModify | BeforeRecipeWorking | RecipeWorking);
        let mut verdict = Verdict::default();
        for listener in self.listeners(event.hook()) {
            let (mut event, latest) = (event, verdict.recipe.clone());
            let mut replaceable = None;
            if let Event::BeforeRecipeModify { recipe }
            | Event::AfterRecipeModify { recipe }
            | Event::FuelRecipeModify { recipe } = &mut event
            {
                *recipe = latest.as_deref().unwrap_or(recipe);
                replaceable = Some(recipe.id.clone());
            }
            for effect in listener.on(event, MachineView(self)) {
                match (effect, &replaceable) {
                    (Effect::Cancel, _) => verdict.is_cancelled |= may_cancel,
                    (Effect::Replace(recipe), Some(id)) if is_runnable(&recipe, self.world.generation) => {
                        verdict.recipe = Some(Arc::new(Recipe { id: id.clone(), ..*recipe }));
                    }
                    (effect, _) => self.write(effect),
                }
            }
            if verdict.is_cancelled {
                break;
            }
        }
        verdict
    }

    pub(crate) fn write(&mut self, effect: Effect) {
        let generation = self.world.generation;
        self.writes += 1;
        match effect {
            Effect::Insert(name, stack) => {
                let Some(kind) = generation.resource(stack.resource).map(|info| info.identity.kind()) else { return };
                self.state.stow(
                    stack,
                    &name.as_str().into(),
                    self.find_trait(&name).filter(|it| it.kind == kind),
                    generation,
                );
            }
            Effect::Extract(name, stack) => {
                self.find_trait(&name)
                    .into_iter()
                    .for_each(|it| _ = extract(&mut self.state.slots[it.slots.clone()], stack));
            }
            Effect::SetValue(name, setting) => {
                self.kind.find_value(&name).into_iter().for_each(|number| self.set_value(number, setting.clone()));
            }
            Effect::SetState(id, state) => self.state.set_mod_state(id, state),
            Effect::SetBlock(cell, state) if state.0 < generation.state_count() => {
                self.world.listeners.edits.lock().expect("no holder panics").push((self.state.cell, (cell, state)));
            }
            Effect::SetBlock(..) | Effect::Cancel | Effect::Replace(_) => {}
        }
    }
}

/// Whether it keeps to what the loader makes sure of in a pack's recipes.
pub fn is_runnable(recipe: &Recipe, generation: &Generation) -> bool {
    let is_sound = |entry: &Entry, is_output: bool| {
        let members = entry.ingredient.members();
        let are_known =
            members.iter().all(|it| generation.resource(*it).is_some_and(|info| info.identity.kind() == entry.kind));
        are_known
            && u64::from(entry.runs) <= LARGEST_BATCH
            && entry.total() > 0
            && (0.0..=1.0).contains(&entry.chance)
            && (!is_output || members.len() == 1)
    };
    let lists =
        [(&recipe.inputs, false), (&recipe.tick_inputs, false), (&recipe.outputs, true), (&recipe.tick_outputs, true)];
    lists
        .iter()
        .all(|(list, is_output)| list.len() <= usize::from(u8::MAX) && list.iter().all(|it| is_sound(it, *is_output)))
        && recipe
            .outputs
            .iter()
            .filter_map(|it| it.components_from)
            .all(|input| usize::from(input) < recipe.inputs.len())
        && recipe.duration > 0
        && recipe.batch > 0
        && recipe.conditions.0.iter().all(|it| u32::from(it.group) < u64::BITS)
}
