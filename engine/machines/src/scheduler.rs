use std::{collections::hash_map::Entry, sync::Arc};

use glam::IVec3;
use packwright_content::{Catalog, ConditionType, Generation, Id, Key, MachineId, Remap, Weather};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    Machine,
    reload::Migration,
    shard::{SHARD_SIZE, Shard, Sleeper},
    step::World,
};

/// With fewer machines due, waking other threads costs more than it saves.
const WORTH_THREADS: usize = 2048;

/// Names a machine until it is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(u32);

impl Handle {
    fn split(self) -> (usize, usize) {
        (self.0 as usize / SHARD_SIZE, self.0 as usize % SHARD_SIZE)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// Machines sleep through the ticks in which nothing can change.
    #[default]
    Sleeping,
    /// Every machine is stepped on every tick: what sleeping must agree with.
    EveryTick,
}

/// Every machine of a world.
#[derive(Debug)]
pub struct Machines {
    generation: Arc<Generation>,
    shards: Vec<Shard>,
    by_cell: FxHashMap<IVec3, Handle>,
    free: Vec<Handle>,
    now: u64,
    weather: Weather,
    seed: u64,
    pace: Pace,
    steps: u64,
}

impl Machines {
    pub fn new(generation: Arc<Generation>, seed: u64, pace: Pace) -> Self {
        let (shards, by_cell, free) = Default::default();
        Self { generation, shards, by_cell, free, now: 0, weather: Weather::Clear, seed, pace, steps: 0 }
    }

    /// The tick that runs next.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// How often the step function has been called.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn count(&self) -> usize {
        self.by_cell.len()
    }

    pub fn reserve(&mut self, more: usize) {
        self.by_cell.reserve(more);
    }

    /// None if the cell has a machine already.
    pub fn place(&mut self, kind: MachineId, cell: IVec3) -> Option<Handle> {
        let count = self.by_cell.len();
        let Entry::Vacant(entry) = self.by_cell.entry(cell) else { return None };
        let handle = *entry.insert(self.free.pop().unwrap_or(Handle(count as u32)));
        let (shard, place) = handle.split();
        if shard == self.shards.len() {
            self.shards.push(Shard::default());
        }
        self.shards[shard].put(place, Machine::new(kind, cell, &self.generation, self.seed), self.now);
        Some(handle)
    }

    pub fn remove(&mut self, cell: IVec3) -> Option<Machine> {
        let handle = self.by_cell.remove(&cell)?;
        self.sleeper(handle);
        self.free.push(handle);
        let (shard, place) = handle.split();
        self.shards[shard].sleepers[place].take().map(|sleeper| sleeper.machine)
    }

    pub fn at(&self, cell: IVec3) -> Option<Handle> {
        self.by_cell.get(&cell).copied()
    }

    /// The machine as it is between the last tick and the next. Looking does not wake it.
    pub fn look(&mut self, handle: Handle) -> &Machine {
        &self.sleeper(handle).machine
    }

    /// The machine, to change. It is stepped on the next tick.
    pub fn touch(&mut self, handle: Handle) -> &mut Machine {
        let (shard, place) = handle.split();
        self.shards[shard].wake(place, self.now);
        &mut self.sleeper(handle).machine
    }

    fn sleeper(&mut self, handle: Handle) -> &mut Sleeper {
        let (shard, place) = handle.split();
        let sleeper =
            self.shards[shard].sleepers[place].as_mut().expect("a handle is not used after its machine is removed");
        sleeper.catch_up(self.now, World { generation: &self.generation, weather: self.weather });
        sleeper
    }

    /// Wakes only the machines that could care.
    pub fn set_weather(&mut self, weather: Weather) {
        if std::mem::replace(&mut self.weather, weather) == weather {
            return;
        }
        let generation = &*self.generation;
        let cares = generation.machines.values().iter().map(|kind| kind.reads(ConditionType::Weather, generation));
        let (cares, now): (Vec<bool>, _) = (cares.collect(), self.now);
        // A run from before a reload has conditions of its own.
        let is_affected = |machine: &Machine| {
            machine.kind().is_some_and(|kind| cares[kind.index()])
                || machine.run().is_some_and(|run| run.conditions.read(ConditionType::Weather))
        };
        self.shards.par_iter_mut().for_each(|shard| {
            for place in 0..shard.sleepers.len() {
                if shard.sleepers[place].as_ref().is_some_and(|sleeper| is_affected(&sleeper.machine)) {
                    shard.wake(place, now);
                }
            }
        });
    }

    /// Runs one tick. Each machine writes only to itself, so neither order nor threads can change the outcome.
    pub fn tick(&mut self) {
        let (now, pace, world) = (self.now, self.pace, World { generation: &self.generation, weather: self.weather });
        let mut due: Vec<&mut Shard> = self.shards.iter_mut().filter(|shard| shard.due(now) > 0).collect();
        self.steps += if due.iter().map(|shard| shard.due(now)).sum::<usize>() >= WORTH_THREADS {
            due.par_iter_mut().map(|shard| shard.tick(now, world, pace)).sum::<u64>()
        } else {
            due.iter_mut().map(|shard| shard.tick(now, world, pace)).sum()
        };
        self.now += 1;
    }

    /// Moves every machine to the catalog's generation. `kind_at` says what the one at a cell, of that id, now is.
    pub fn reload(
        &mut self,
        catalog: &Catalog,
        remap: &Remap,
        kind_at: impl Fn(IVec3, &Id) -> Option<MachineId> + Sync,
    ) {
        let old = std::mem::replace(&mut self.generation, catalog.generation().clone());
        let (now, world) = (self.now, World { generation: &old, weather: self.weather });
        self.shards.par_iter_mut().for_each(|shard| {
            let mut migration = Migration::new(&old, catalog, remap);
            for place in 0..shard.sleepers.len() {
                if let Some(sleeper) = &mut shard.sleepers[place] {
                    sleeper.catch_up(now, world);
                    migration.migrate(&mut sleeper.machine, &kind_at);
                    shard.wake(place, now);
                }
            }
        });
    }
}
