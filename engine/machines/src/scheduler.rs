use std::{collections::hash_map::Entry, sync::Arc};

use glam::IVec3;
use packwright_content::*;
use rustc_hash::FxHashMap;

use crate::{
    Extensions, Handle, Land, Listener, Machine,
    hooks::Listeners,
    shard::{News, Shards},
    step::{Kept, Step, World},
    survey::Survey,
    transfer::Topology,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// Machines and transfers sleep through the ticks in which nothing can change.
    #[default]
    Sleeping,
    /// Every machine is stepped and every transfer solved on every tick: what sleeping must agree with.
    EveryTick,
}

/// Every machine of a world, and the pipes between them.
pub struct Machines {
    pub(crate) context: Context,
    pub(crate) shards: Shards,
    pub(crate) by_cell: FxHashMap<IVec3, Handle>,
    pub(crate) topology: Topology,
    pub(crate) survey: Survey,
    news: News,
    pace: Pace,
}

/// What is the same for every machine.
pub(crate) struct Context {
    pub generation: Arc<Generation>,
    pub listeners: Listeners,
    /// The tick that runs next, and the sky during it.
    pub now: u64,
    pub sky: Sky,
    seed: u64,
}

impl Context {
    #[inline]
    pub(crate) fn world(&self) -> World<'_> {
        World {
            generation: &self.generation,
            listeners: &self.listeners,
            sky: self.sky,
            tick: self.now,
            seed: self.seed,
        }
    }
}

impl Machines {
    pub fn new(generation: Arc<Generation>, seed: u64, pace: Pace) -> Self {
        let (listeners, now, sky, shards, by_cell, topology, survey, news) = Default::default();
        Self {
            context: Context { generation, listeners, now, sky, seed },
            shards,
            by_cell,
            topology,
            survey,
            news,
            pace,
        }
    }

    /// The tick that runs next.
    pub fn now(&self) -> u64 {
        self.context.now
    }

    pub fn sky(&self) -> Sky {
        self.context.sky
    }

    /// How often the step function has been called.
    pub fn steps(&self) -> u64 {
        self.news.steps
    }

    /// How often a push, a pull or a network has been solved.
    pub fn solves(&self) -> u64 {
        self.topology.links.solves
    }

    pub fn count(&self) -> usize {
        self.by_cell.len()
    }

    pub fn reserve(&mut self, more: usize) {
        self.by_cell.reserve(more);
    }

    /// In no order that means anything.
    pub fn handles(&self) -> Vec<Handle> {
        self.shards.handles()
    }

    pub fn at(&self, cell: IVec3) -> Option<Handle> {
        self.by_cell.get(&cell).copied()
    }

    /// Listeners are called in the order that they were added, after those of mods.
    pub fn listen(&mut self, listener: Arc<dyn Listener>) {
        self.change_listeners(|listeners| listeners.all[1].push(listener));
    }

    /// Takes the place of any earlier mods, and wakes every machine, since their answers may differ.
    pub fn set_mods(&mut self, hooks: Vec<Arc<dyn Listener>>, extensions: Arc<dyn Extensions>) {
        self.change_listeners(|listeners| (listeners.all[0], listeners.extensions) = (hooks, Some(extensions)));
    }

    fn change_listeners(&mut self, change: impl FnOnce(&mut Listeners)) {
        self.topology.clear(false, &mut self.shards, &self.context.world());
        self.shards.rouse(&self.context.world(), |_| true, || (), |(), _| {});
        change(&mut self.context.listeners);
        self.context.listeners.ask(&self.context.generation);
    }

    /// None if the cell has a machine already. Without a `facing`, its structure may lie any way round.
    pub fn place(&mut self, kind: MachineId, cell: IVec3, facing: Option<Side>) -> Option<Handle> {
        let Entry::Vacant(entry) = self.by_cell.entry(cell) else { return None };
        let world = self.context.world();
        self.topology.is_in_use |= world.generation.machines[kind].has_routes();
        self.topology.touch(cell, &mut self.shards, &world);
        let handle =
            *entry.insert(self.shards.add(Machine::new(kind, cell, facing, world.generation, world.seed), world.tick));
        self.survey.note_change(cell);
        self.survey.watch(handle, &self.shards.peek(handle).machine, world.generation);
        Some(handle)
    }

    /// Dissolves any structure that the machine is in, so that all that belongs to it is its own again.
    pub fn free(&mut self, handle: Handle) {
        self.dissolve(self.core_of(handle), true);
    }

    /// Interrupts it first, so that its run is refunded.
    pub fn remove(&mut self, cell: IVec3) -> Option<Machine> {
        let handle = self.at(cell)?;
        self.free(handle);
        self.perform(handle, Deed::Interrupt);
        self.topology.touch(cell, &mut self.shards, &self.context.world());
        self.survey.forget(handle, cell);
        self.survey.note_change(cell);
        self.by_cell.remove(&cell);
        self.shards.remove(handle, &self.context.world())
    }

    /// Must be told of every block that changes, since it may be a pipe, or something that a machine reads.
    pub fn note_block(&mut self, cell: IVec3, state: StateId) {
        if let Some(block) = self.context.generation.block(state).filter(|it| it.machine.is_some()) {
            self.turn(cell, block.facing(state));
        }
        let world = self.context.world();
        self.topology.set_pipe(
            cell,
            world.generation.block(state).and_then(|it| it.pipe.as_ref()),
            &mut self.shards,
            &world,
        );
        self.survey.note_change(cell);
    }

    /// A machine's sides, its structure and the blocks that it reads all turn with its block.
    fn turn(&mut self, cell: IVec3, facing: Option<Side>) {
        if let Some(handle) = self.at(cell).filter(|it| self.shards.peek(*it).machine.state.facing != facing) {
            self.topology.touch(cell, &mut self.shards, &self.context.world());
            self.shards.get(handle, &self.context.world()).machine.state.facing = facing;
        }
    }

    /// For blocks that have changed in bulk, and are not pipes: it is enough to tell of the corners of each section.
    pub fn note_change(&mut self, cell: IVec3) {
        self.survey.note_change(cell);
    }

    /// The core of the structure that it is part of, or else itself.
    pub fn core_of(&self, handle: Handle) -> Handle {
        self.shards.peek(handle).loan.map_or(handle, |loan| loan.core)
    }

    /// The machine as it is between the last tick and the next. Looking does not wake it.
    #[inline]
    pub fn look(&mut self, handle: Handle) -> &Machine {
        let world = self.context.world();
        if let Some(loan) = self.shards.peek(handle).loan {
            let count = self.shards.peek(handle).machine.slots().len();
            let lent = self.shards.get(loan.core, &world).machine.state.slots[loan.first_slot.into()..][..count].into();
            self.shards.get(handle, &world).machine.state.slots = lent;
        }
        &self.shards.get(handle, &world).machine
    }

    /// Changes a machine, which is then stepped on the next tick.
    #[inline]
    pub fn change<T>(&mut self, handle: Handle, change: impl FnOnce(&mut Machine) -> T) -> T {
        self.change_in_world(handle, |machine, _| change(machine))
    }

    /// None while no pack defines the machine.
    pub(crate) fn operate<T>(
        &mut self,
        handle: Handle,
        operate: impl FnOnce(&mut Step<'_>, &mut Kept) -> T,
    ) -> Option<T> {
        self.change_in_world(handle, |machine, world| {
            machine.step(world).map(|(mut step, kept)| operate(&mut step, kept))
        })
    }

    #[inline]
    fn change_in_world<T>(&mut self, handle: Handle, change: impl FnOnce(&mut Machine, &World<'_>) -> T) -> T {
        self.look(handle);
        let world = self.context.world();
        let mut sleeper = self.shards.get(handle, &world);
        let (result, mut holder) = (change(&mut sleeper.machine, &world), handle);
        if let Some(loan) = sleeper.loan {
            let slots = sleeper.machine.state.slots.clone();
            (holder, sleeper) = (loan.core, self.shards.get(loan.core, &world));
            sleeper.machine.state.slots[loan.first_slot.into()..][..slots.len()].copy_from_slice(&slots);
        }
        sleeper.ports.iter().filter(|port| port.order.is_none()).for_each(|port| self.topology.links.stir(port.at));
        self.shards.wake(holder, world.tick);
        result
    }

    /// Wakes only the machines that could care.
    pub fn set_sky(&mut self, sky: Sky) {
        let (old, world) = (self.context.sky, self.context.world());
        let cares = |senses: &Senses| {
            senses.weather && sky.weather != old.weather
                || !senses.times.is_empty() && sky.time_of_day != old.time_of_day
        };
        // A run from before a reload has conditions of its own.
        let is_affected = |machine: &Machine| {
            machine.kind().is_some_and(|kind| cares(world.generation.machines[kind].senses(world.generation)))
                || machine.state.dirty && machine.run().is_some_and(|run| !run.conditions.0.is_empty())
        };
        if sky != old {
            self.shards.rouse(&world, is_affected, || (), |(), _| {});
        }
        self.context.sky = Sky { time_of_day: sky.time_of_day % DAY, ..sky };
    }

    /// The second phase of a tick: every machine's logic. Returns the blocks that hooks have asked to set, which must be
    /// set before [`transfer`](Self::transfer).
    pub fn run_logic(&mut self, land: &dyn Land) -> Vec<(IVec3, StateId)> {
        self.survey(land);
        self.shards.tick(&self.context.world(), self.pace, &mut self.news);
        self.news.stirs.drain(..).for_each(|stir| self.topology.links.stir(stir));
        self.context.now += 1;
        self.context.sky.time_of_day = (self.context.sky.time_of_day + 1) % DAY;
        self.topology.is_mid_tick = true;
        self.context.listeners.take_edits()
    }

    /// The end of a tick: pushes, pulls and networks.
    pub fn transfer(&mut self) {
        let world = self.context.world();
        self.topology.relink(&mut self.shards, &self.by_cell, &world);
        self.topology.links.run(&mut self.shards, &world, self.pace, &mut self.news);
        self.topology.is_mid_tick = false;
    }
}
