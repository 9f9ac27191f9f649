use std::{collections::BTreeMap, sync::Arc};

use glam::IVec3;
use packwright_content::{self as content, *};
use packwright_inventory::{Move, insert};
use smallvec::SmallVec;

use crate::{Flaw, Layout, Light, structure::Formed};

/// One machine in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    /// The recipe of the run under way, or the last one, kept to be tried first.
    pub(crate) recipe: Option<Arc<Recipe>>,
    /// While its structure stands.
    pub(crate) formed: Option<Box<Formed>>,
    pub(crate) state: State,
}

/// What a step changes while it reads the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub cell: IVec3,
    /// None if nothing says, so that its structure may lie any way round.
    pub facing: Option<Side>,
    /// None while no pack defines it.
    pub kind: Option<MachineId>,
    /// Its own, then those of the parts of its structure.
    pub slots: SmallVec<[Stack; 3]>,
    pub own_slots: u16,
    pub status: Status,
    pub waiting_for: Option<WaitingFor>,
    pub progress: u32,
    /// 0 unless a run is under way.
    pub duration: u32,
    pub running_time: u64,
    pub fuel_time: u32,
    pub last_fuel: Option<Arc<Recipe>>,
    /// The signal that it has been given, and the strongest from a block beside it.
    pub signals: [u8; 2],
    pub light: Light,
    pub run: RunFlags,
    /// Whether the kept recipe must not be used again without a search.
    pub dirty: bool,
    /// Whether it has been told to start, and has not been idle since.
    pub armed: bool,
    /// Whether a hook cancelled its last tick.
    pub is_skipped: bool,
    /// What this run took at its start.
    pub took: SmallVec<[Move; 1]>,
    pub random: fastrand::Rng,
    pub aside: Option<Box<Aside>>,
}

/// What is known of the run under way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RunFlags {
    /// Whether it leaves its inputs in place until it finishes.
    pub deferred: bool,
    /// Whether it has given a per-tick output, which forfeits its refund.
    pub emitted: bool,
    /// Whether a click set it up, before the machines' turn in this tick.
    pub fresh: bool,
    /// Whether handlers have had their pre-working call, and not yet their post-working one.
    pub engaged: bool,
    /// Whether the after-working hook has fired.
    pub announced: bool,
}

/// What few machines have.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aside {
    /// What it was, while no pack defines it.
    pub lost: Option<Arc<Layout>>,
    /// What had no room after a reload or a refund, with the trait that it came from. It can only be taken out.
    pub overflow: Vec<(Arc<str>, Stack)>,
    /// As its kind declares them.
    pub values: Vec<Setting>,
    /// By the mod's id. Those of mods that are gone stay.
    pub mod_states: BTreeMap<Id, ModValue>,
    pub failed_matches: Vec<(Id, Failure)>,
    /// The blocks that its conditions read, by offset.
    pub blocks: Vec<(IVec3, StateId)>,
    pub biome: Option<BiomeId>,
    /// Why its structure does not stand.
    pub flaw: Option<Flaw>,
}

/// Why a recipe that matched did not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A hook cancelled it.
    Refused,
    Condition,
    /// It no longer matched once it was modified, or once a hook had changed the slots.
    Changed,
    Fuel,
}

impl Machine {
    pub(crate) fn new(kind: MachineId, cell: IVec3, facing: Option<Side>, generation: &Generation, seed: u64) -> Self {
        let declared = &generation.machines[kind];
        let values = declared.values.iter().map(|value| value.default.clone());
        let state = State {
            cell,
            facing,
            kind: Some(kind),
            slots: SmallVec::from_elem(Stack::EMPTY, declared.slot_count()),
            own_slots: declared.slot_count() as u16,
            status: Status::Idle,
            waiting_for: None,
            progress: 0,
            duration: 0,
            running_time: 0,
            fuel_time: 0,
            last_fuel: None,
            signals: [0; 2],
            light: Light::default(),
            run: RunFlags::default(),
            dirty: false,
            armed: false,
            is_skipped: false,
            took: SmallVec::new(),
            random: fastrand::Rng::with_seed(content::hash_cell(cell, seed)),
            aside: (values.len() > 0).then(|| Box::new(Aside { values: values.collect(), ..Aside::default() })),
        };
        Self { recipe: None, formed: None, state }
    }

    pub fn cell(&self) -> IVec3 {
        self.state.cell
    }

    /// The cell at an offset that is given for a machine that faces north.
    pub fn cell_at(&self, offset: IVec3) -> IVec3 {
        self.state.cell + turned(offset, self.state.facing.unwrap_or(Side::North))
    }

    /// None while no pack defines it. It then keeps its contents, and does nothing.
    pub fn kind(&self) -> Option<MachineId> {
        self.state.kind
    }

    pub fn status(&self) -> Status {
        self.state.status
    }

    pub fn waiting_for(&self) -> Option<WaitingFor> {
        self.state.waiting_for
    }

    /// The recipe of the run under way, as the machine's modifiers left it. Its id is its origin's.
    pub fn run(&self) -> Option<&Recipe> {
        self.recipe.as_deref().filter(|_| self.state.duration > 0)
    }

    pub fn progress(&self) -> u32 {
        self.state.progress
    }

    pub fn duration(&self) -> u32 {
        self.state.duration
    }

    /// The ticks worked since it was last idle.
    pub fn running_time(&self) -> u64 {
        self.state.running_time
    }

    pub fn fuel_time(&self) -> u32 {
        self.state.fuel_time
    }

    pub fn last_fuel(&self) -> Option<&Recipe> {
        self.state.last_fuel.as_deref()
    }

    /// Whether it has a structure, and that stands.
    pub fn is_formed(&self) -> bool {
        self.formed.is_some()
    }

    /// As its kind declares them.
    pub fn values(&self) -> &[Setting] {
        self.state.values()
    }

    /// What the mod of this id keeps for it.
    pub fn mod_state(&self, id: &str) -> Option<&ModValue> {
        self.state.aside.as_ref()?.mod_states.get(id)
    }

    /// The recipes that matched at its last search and did not start. Each is tried once more at the next.
    pub fn failed_matches(&self) -> &[(Id, Failure)] {
        self.state.aside.as_ref().map_or(&[], |aside| &aside.failed_matches)
    }

    /// The slots of its own traits, end to end.
    pub fn slots(&self) -> &[Stack] {
        &self.state.slots[..self.state.own_slots.into()]
    }

    pub fn slots_mut(&mut self) -> &mut [Stack] {
        &mut self.state.slots[..self.state.own_slots.into()]
    }

    /// It reads the stronger of this and what the blocks beside it give.
    pub fn set_signal(&mut self, level: u8) {
        self.state.signals[0] = level;
    }

    /// What it had no room for after a reload or a refund.
    pub fn overflow(&self) -> impl Iterator<Item = Stack> {
        self.state.aside.iter().flat_map(|aside| &aside.overflow).map(|(_, stack)| *stack)
    }

    /// Offers each stack of the overflow to `receive`, which returns what it leaves.
    pub fn drain_overflow(&mut self, mut receive: impl FnMut(Stack) -> Stack) {
        if let Some(aside) = &mut self.state.aside {
            aside.overflow.iter_mut().for_each(|(_, stack)| *stack = receive(*stack));
            aside.overflow.retain(|(_, stack)| !stack.is_empty());
        }
    }

    /// All that breaking it gives: its slots, its overflow, and the refund of the run under way.
    pub fn belongings(&self) -> impl Iterator<Item = Stack> {
        let refund = self.state.took.iter().filter(|_| !self.state.run.emitted).map(|taken| taken.stack());
        self.slots().iter().copied().chain(self.overflow()).chain(refund).filter(|stack| !stack.is_empty())
    }

    /// Its own, then those that its structure's parts lend it.
    pub fn traits<'a>(&'a self, generation: &'a Generation) -> &'a [Trait] {
        let own = || self.state.kind.map_or(&[][..], |kind| &generation.machines[kind].traits);
        self.formed.as_ref().map_or_else(own, |formed| &formed.traits)
    }
}

impl State {
    pub(crate) fn values(&self) -> &[Setting] {
        self.aside.as_ref().map_or(&[], |aside| &aside.values)
    }

    pub(crate) fn aside(&mut self) -> &mut Aside {
        self.aside.get_or_insert_default()
    }

    pub(crate) fn set_mod_state(&mut self, id: Id, state: ModValue) {
        self.aside().mod_states.insert(id, state);
    }

    /// Forgets the run, whether it finished or not.
    #[inline]
    pub(crate) fn clear_run(&mut self) {
        (self.progress, self.duration, self.run) = Default::default();
        self.took.clear();
    }

    /// Puts `stack` into a trait if there is one, and what does not fit into the overflow.
    pub(crate) fn stow(&mut self, stack: Stack, name: &Arc<str>, store: Option<&Trait>, generation: &Generation) {
        let fill = |it: &Trait| insert(&mut self.slots[it.slots.clone()], stack, it.limit(stack.resource, generation));
        let left = store.filter(|it| !it.is_hand).map_or(stack, fill);
        if left.is_empty() {
            return;
        }
        let overflow = &mut self.aside().overflow;
        match overflow.iter_mut().find(|(from, held)| from == name && held.resource == left.resource) {
            Some((_, held)) if held.amount.checked_add(left.amount).is_some() => held.amount += left.amount,
            _ => overflow.push((name.clone(), left)),
        }
    }
}
