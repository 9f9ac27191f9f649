//! Machines in groups of a few thousand, each with its alarms: what one thread works on.

mod copying;

use copying::Copying;
use packwright_content::Stack;
use rayon::prelude::*;

use crate::{
    Machine, Pace,
    alarms::{Alarms, REACH},
    drift::FOREVER,
    step::{Outcome, World},
    structure::Loan,
    transfer::{self, Port, Stir},
};

const SHARD_SIZE: usize = 4096;
/// With fewer machines due, waking other threads costs more than it saves.
const WORTH_THREADS: usize = 2048;

/// Names a machine until it is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle(u32);

impl Handle {
    fn split(self) -> (usize, usize) {
        (self.0 as usize / SHARD_SIZE, self.0 as usize % SHARD_SIZE)
    }
}

pub(crate) struct Sleeper {
    pub machine: Machine,
    /// Its ends of transfers, in the order that those run.
    pub ports: Vec<Port>,
    /// While it is part of a structure, whose core then holds its slots.
    pub loan: Option<Loan>,
    /// The first tick that is not yet applied to it.
    settled: u64,
    /// The tick on which it is next stepped, and the one that it is filed under.
    alarm: u64,
    filed: u64,
}

impl Sleeper {
    #[inline]
    fn catch_up(&mut self, world: &World<'_>) {
        if self.settled < world.tick
            && let Some((mut step, kept)) = self.machine.step(world)
        {
            step.drift(kept.as_deref(), world.tick - self.settled, &self.ports);
        }
        self.settled = world.tick;
    }

    #[inline]
    fn set_alarm(&mut self, alarm: u64, now: u64, place: usize, alarms: &mut Alarms) {
        let filed = if alarm == FOREVER { FOREVER } else { alarm.min(now + REACH) };
        if filed != FOREVER && filed != self.filed {
            alarms.file(filed, place as u16);
        }
        (self.alarm, self.filed) = (alarm, filed);
    }
}

/// What machines' steps have to tell the transfers.
#[derive(Default)]
pub(crate) struct News {
    pub stirs: Vec<Stir>,
    /// The machines whose tick a hook cancelled.
    pub skipped: Vec<Handle>,
    pub steps: u64,
}

#[derive(Default)]
struct Shard {
    alarms: Alarms,
    sleepers: Vec<Option<Sleeper>>,
    news: News,
    /// A machine's slots before its step.
    before: Vec<Stack>,
    copying: Copying,
}

impl Shard {
    fn tick(&mut self, number: usize, world: &World<'_>, pace: Pace) {
        let (now, due) = (world.tick, self.alarms.take(world.tick));
        for place in due.iter().map(|place| usize::from(*place)) {
            let Some(sleeper) = self.sleepers[place].as_mut().filter(|it| it.filed == now) else { continue };
            if sleeper.alarm > now {
                sleeper.set_alarm(sleeper.alarm, now, place, &mut self.alarms);
                continue;
            }
            self.copying.before_change(place, sleeper, world);
            sleeper.catch_up(world);
            let Sleeper { machine, ports, loan, .. } = sleeper;
            let steady = machine.step(world).filter(|_| loan.is_none()).map_or(FOREVER, |(mut step, kept)| {
                if !ports.is_empty() {
                    self.before.clear();
                    self.before.extend_from_slice(&step.state.slots);
                }
                let outcome = step.tick(kept);
                if outcome == Outcome::Skipped {
                    self.news.skipped.push(Handle((number * SHARD_SIZE + place) as u32));
                }
                if !ports.is_empty() {
                    transfer::follow_orders(ports, &self.before, &mut step.state.slots, &mut self.news.stirs);
                }
                if pace == Pace::EveryTick { 0 } else { step.steady_ticks(kept.as_deref(), outcome, ports) }
            });
            sleeper.settled = now + 1;
            sleeper.set_alarm((now + 1).saturating_add(steady), now, place, &mut self.alarms);
            self.news.steps += 1;
        }
        self.alarms.recycle(due);
    }
}

#[derive(Default)]
pub(crate) struct Shards {
    all: Vec<Shard>,
    free: Vec<Handle>,
    /// The shards with something due in this tick.
    busy: Vec<usize>,
    /// The shards that are yet to be copied, each after the tick before which it should be. The soonest is last.
    to_copy: Vec<(u64, usize)>,
    /// About how many machines were stepped in the last tick, and in the one before.
    stepped: [usize; 2],
}

impl Shards {
    pub(crate) fn add(&mut self, machine: Machine, now: u64) -> Handle {
        let handle = self.free.pop().unwrap_or_else(|| {
            if self.all.last().is_none_or(|last| last.sleepers.len() == SHARD_SIZE) {
                // Growing by doubling would leave as much again in freed memory.
                let sleepers = Vec::with_capacity(if self.all.is_empty() { 0 } else { SHARD_SIZE });
                self.all.push(Shard { sleepers, ..Shard::default() });
            }
            let (number, last) = (self.all.len() - 1, self.all.last_mut().expect("there is one"));
            last.sleepers.push(None);
            Handle((number * SHARD_SIZE + last.sleepers.len() - 1) as u32)
        });
        let (shard, place) = handle.split();
        self.all[shard].copying.note_new(place);
        self.all[shard].sleepers[place] =
            Some(Sleeper { machine, ports: Vec::new(), loan: None, settled: now, alarm: FOREVER, filed: FOREVER });
        self.wake(handle, now);
        handle
    }

    pub(crate) fn remove(&mut self, handle: Handle, world: &World<'_>) -> Option<Machine> {
        self.get(handle, world);
        let (shard, place) = handle.split();
        self.free.push(handle);
        self.all[shard].sleepers[place].take().map(|sleeper| sleeper.machine)
    }

    /// For what does not change with time.
    #[inline]
    pub(crate) fn peek(&self, handle: Handle) -> &Sleeper {
        let (shard, place) = handle.split();
        self.all[shard].sleepers[place].as_ref().expect("a handle is not used after its machine is removed")
    }

    /// With every tick before the world's applied to it.
    #[inline]
    pub(crate) fn get(&mut self, handle: Handle, world: &World<'_>) -> &mut Sleeper {
        let (shard, place) = handle.split();
        let Shard { sleepers, copying, .. } = &mut self.all[shard];
        let sleeper = sleepers[place].as_mut().expect("a handle is not used after its machine is removed");
        copying.before_change(place, sleeper, world);
        sleeper.catch_up(world);
        sleeper
    }

    /// Has the machine stepped on the tick `now`.
    #[inline]
    pub(crate) fn wake(&mut self, handle: Handle, now: u64) {
        let (shard, place) = handle.split();
        let Shard { sleepers, alarms, .. } = &mut self.all[shard];
        sleepers[place].iter_mut().for_each(|sleeper| sleeper.set_alarm(now, now, place, alarms));
    }

    pub(crate) fn handles(&self) -> Vec<Handle> {
        let places = self.all.iter().flat_map(|shard| &shard.sleepers);
        (0..).zip(places).filter(|(_, place)| place.is_some()).map(|(number, _)| Handle(number)).collect()
    }

    /// Catches up and wakes every machine that `is_affected`, and has `change` see to it. `start` runs once for each shard.
    pub(crate) fn rouse<S>(
        &mut self,
        world: &World<'_>,
        is_affected: impl Fn(&Machine) -> bool + Sync,
        start: impl Fn() -> S + Sync,
        change: impl Fn(&mut S, &mut Machine) + Sync,
    ) {
        self.all.par_iter_mut().for_each(|Shard { sleepers, alarms, copying, .. }| {
            let mut shared = start();
            for (place, sleeper) in sleepers.iter_mut().enumerate() {
                if let Some(sleeper) = sleeper.as_mut().filter(|it| is_affected(&it.machine)) {
                    copying.before_change(place, sleeper, world);
                    sleeper.catch_up(world);
                    change(&mut shared, &mut sleeper.machine);
                    sleeper.set_alarm(world.tick, world.tick, place, alarms);
                }
            }
        });
    }

    /// Steps the machines that are due. Each writes only to itself, so neither order nor threads can change the outcome.
    pub(crate) fn tick(&mut self, world: &World<'_>, pace: Pace, news: &mut News) {
        let due = |shard: &Shard| shard.alarms.due(world.tick);
        self.busy.clear();
        self.busy.extend(self.all.iter().enumerate().filter(|(_, shard)| due(shard) > 0).map(|(number, _)| number));
        self.stepped = [self.busy.iter().map(|number| due(&self.all[*number])).sum(), self.stepped[0]];
        if self.stepped[0] >= WORTH_THREADS {
            let busy: Vec<_> = self.all.iter_mut().enumerate().filter(|(_, shard)| due(shard) > 0).collect();
            busy.into_par_iter().for_each(|(number, shard)| shard.tick(number, world, pace));
        } else {
            self.busy.iter().for_each(|number| self.all[*number].tick(*number, world, pace));
        }
        for number in &self.busy {
            let own = &mut self.all[*number].news;
            news.stirs.append(&mut own.stirs);
            news.skipped.append(&mut own.skipped);
            news.steps += std::mem::take(&mut own.steps);
        }
    }
}
