use std::sync::Arc;

use glam::IVec3;
use packwright_content::{self as content, Generation, Id, MachineId, Recipe, Stack, Status, Trait, WaitingFor};
use packwright_inventory::{Move, insert};
use smallvec::SmallVec;

/// One machine in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    /// The recipe of the run under way, or the last one, kept to be tried first.
    pub(crate) recipe: Option<Arc<Recipe>>,
    pub(crate) state: State,
}

/// All of a machine but its recipe, so that a step can change the one while it reads the other.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub cell: IVec3,
    /// None while no pack defines it.
    pub kind: Option<MachineId>,
    pub slots: SmallVec<[Stack; 3]>,
    pub status: Status,
    pub waiting_for: Option<WaitingFor>,
    pub progress: u32,
    /// 0 unless a run is under way.
    pub duration: u32,
    pub fuel_time: u32,
    pub fuel_duration: u32,
    pub signal: u8,
    /// Whether this run leaves its inputs in place until it finishes.
    pub deferred: bool,
    /// Whether this run has given a per-tick output, which forfeits its refund.
    pub emitted: bool,
    /// Whether the kept recipe must not be used again without a search.
    pub dirty: bool,
    /// What this run took at its start.
    pub took: SmallVec<[Move; 1]>,
    pub random: fastrand::Rng,
    pub aside: Option<Box<Aside>>,
}

/// What few machines have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Aside {
    /// What it was, while no pack defines it.
    pub lost_id: Option<Id>,
    /// What had no room after a reload or a refund, with the trait that it came from. It can only be taken out.
    pub overflow: Vec<(Arc<str>, Stack)>,
}

impl Machine {
    pub(crate) fn new(kind: MachineId, cell: IVec3, generation: &Generation, seed: u64) -> Self {
        let state = State {
            cell,
            kind: Some(kind),
            slots: SmallVec::from_elem(Stack::EMPTY, generation.machines[kind].slot_count()),
            status: Status::Idle,
            waiting_for: None,
            progress: 0,
            duration: 0,
            fuel_time: 0,
            fuel_duration: 0,
            signal: 0,
            deferred: false,
            emitted: false,
            dirty: false,
            took: SmallVec::new(),
            random: fastrand::Rng::with_seed(content::hash_cell(cell, seed)),
            aside: None,
        };
        Self { recipe: None, state }
    }

    pub fn cell(&self) -> IVec3 {
        self.state.cell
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

    /// The recipe of the run under way, as the machine's modifiers left it.
    pub fn run(&self) -> Option<&Recipe> {
        self.recipe.as_deref().filter(|_| self.state.duration > 0)
    }

    pub fn progress(&self) -> u32 {
        self.state.progress
    }

    pub fn duration(&self) -> u32 {
        self.state.duration
    }

    pub fn fuel_time(&self) -> u32 {
        self.state.fuel_time
    }

    /// How long the fuel that was last lit burns in all.
    pub fn fuel_duration(&self) -> u32 {
        self.state.fuel_duration
    }

    /// The slots of all its traits, end to end.
    pub fn slots(&self) -> &[Stack] {
        &self.state.slots
    }

    pub fn slots_mut(&mut self) -> &mut [Stack] {
        &mut self.state.slots
    }

    pub fn set_signal(&mut self, level: u8) {
        self.state.signal = level;
    }

    /// Suspending keeps progress.
    pub fn suspend(&mut self, suspended: bool) {
        let state = &mut self.state;
        match (suspended, state.status) {
            (true, _) => state.set_status(Status::Suspended),
            (false, Status::Suspended) if state.duration > 0 => state.set_status(Status::Working),
            (false, Status::Suspended) => state.set_status(Status::Idle),
            (false, _) => {}
        }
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
        let refund = self.state.took.iter().filter(|_| !self.state.emitted).map(|taken| taken.stack());
        self.slots().iter().copied().chain(self.overflow()).chain(refund).filter(|stack| !stack.is_empty())
    }
}

impl State {
    pub(crate) fn set_status(&mut self, status: Status) {
        (self.status, self.waiting_for) = (status, None);
    }

    pub(crate) fn wait_for(&mut self, reason: WaitingFor) {
        (self.status, self.waiting_for) = (Status::Waiting, Some(reason));
    }

    /// Forgets the run, whether it finished or not.
    pub(crate) fn end_run(&mut self) {
        if self.status != Status::Suspended {
            self.set_status(Status::Idle);
        }
        (self.progress, self.duration, self.deferred, self.emitted) = (0, 0, false, false);
        self.took.clear();
    }

    /// Puts `stack` into a trait if there is one, and what does not fit into the overflow.
    pub(crate) fn stow(&mut self, stack: Stack, name: &Arc<str>, store: Option<&Trait>, generation: &Generation) {
        let left = store
            .map_or(stack, |it| insert(&mut self.slots[it.slots.clone()], stack, it.limit(stack.resource, generation)));
        if !left.is_empty() {
            self.aside.get_or_insert_default().overflow.push((name.clone(), left));
        }
    }
}
