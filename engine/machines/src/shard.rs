//! A few thousand machines and their alarms: what one thread works on.

use std::collections::BTreeMap;

use crate::{
    Machine, Pace,
    drift::FOREVER,
    step::{Step, World},
};

pub(crate) const SHARD_SIZE: usize = 4096;

#[derive(Debug)]
pub(crate) struct Sleeper {
    pub machine: Machine,
    /// The first tick that is not yet applied to it.
    settled: u64,
    /// The tick on which it is next stepped.
    alarm: u64,
}

impl Sleeper {
    #[inline]
    pub(crate) fn catch_up(&mut self, now: u64, world: World<'_>) {
        let Machine { recipe, state } = &mut self.machine;
        if self.settled < now
            && let Some(mut step) = Step::new(state, world)
        {
            step.drift(recipe.as_deref(), now - self.settled);
        }
        self.settled = now;
    }
}

#[derive(Debug, Default)]
pub(crate) struct Shard {
    pub sleepers: Vec<Option<Sleeper>>,
    /// Who wakes when. An entry counts only while it agrees with the sleeper's own alarm.
    alarms: BTreeMap<u64, Vec<u16>>,
    /// The entries in `alarms`, counted so that those left behind by early waking cannot pile up.
    entries: usize,
}

impl Shard {
    pub(crate) fn put(&mut self, place: usize, machine: Machine, now: u64) {
        if place == self.sleepers.len() {
            self.sleepers.push(None);
        }
        self.sleepers[place] = Some(Sleeper { machine, settled: now, alarm: FOREVER });
        self.wake(place, now);
    }

    /// Has the machine stepped on the tick `now`.
    #[inline]
    pub(crate) fn wake(&mut self, place: usize, now: u64) {
        if let Some(sleeper) = self.sleepers[place].as_mut().filter(|sleeper| sleeper.alarm != now) {
            sleeper.alarm = now;
            self.alarms.entry(now).or_default().push(place as u16);
            self.entries += 1;
        }
    }

    /// About how many machines are due.
    pub(crate) fn due(&self, now: u64) -> usize {
        self.alarms.first_key_value().filter(|(tick, _)| **tick <= now).map_or(0, |(_, due)| due.len())
    }

    /// Steps the machines that are due, and returns how many that was.
    pub(crate) fn tick(&mut self, now: u64, world: World<'_>, pace: Pace) -> u64 {
        let due = self.alarms.remove(&now).unwrap_or_default();
        self.entries -= due.len();
        let mut steps = 0;
        // Neighbours tend to wake together, so alarms for one tick are gathered before they are filed.
        let (mut batch_alarm, mut batch) = (FOREVER, Vec::with_capacity(due.len()));
        for place in due {
            let Some(sleeper) = self.sleepers[usize::from(place)].as_mut().filter(|it| it.alarm == now) else {
                continue;
            };
            sleeper.catch_up(now, world);
            let Machine { recipe, state } = &mut sleeper.machine;
            let steady = Step::new(state, world).map_or(FOREVER, |mut step| {
                let searched_in_vain = step.tick(recipe, now);
                if pace == Pace::EveryTick {
                    0
                } else {
                    step.steady_ticks(recipe.as_deref(), now + 1, searched_in_vain)
                }
            });
            let alarm = (now + 1).saturating_add(steady);
            (sleeper.settled, sleeper.alarm) = (now + 1, alarm);
            if alarm != batch_alarm {
                self.file(std::mem::replace(&mut batch_alarm, alarm), &mut batch);
            }
            batch.push(place);
            steps += 1;
        }
        self.file(batch_alarm, &mut batch);
        if self.entries > 4 * SHARD_SIZE {
            self.drop_stale_alarms();
        }
        steps
    }

    fn file(&mut self, alarm: u64, places: &mut Vec<u16>) {
        if alarm != FOREVER {
            self.entries += places.len();
            self.alarms.entry(alarm).or_default().extend_from_slice(places);
        }
        places.clear();
    }

    fn drop_stale_alarms(&mut self) {
        (self.alarms, self.entries) = Default::default();
        for place in 0..self.sleepers.len() {
            let alarm = self.sleepers[place].as_ref().map_or(FOREVER, |sleeper| sleeper.alarm);
            self.file(alarm, &mut vec![place as u16]);
        }
    }
}
