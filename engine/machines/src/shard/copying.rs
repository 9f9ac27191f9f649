//! Copies each shard's machines as they were at one tick, while later ticks run.
//!
//! Copying a machine as it is stepped would make the busiest ticks busier. So shards are copied ahead of their alarms.

use std::collections::BTreeSet;

use packwright_content::{Sky, Status};
use rayon::prelude::*;

use super::{SHARD_SIZE, Shard, Shards, Sleeper};
use crate::{Image, Region, step::World};

/// Copying is spread over at most this many ticks.
const COPYING_TICKS: u64 = 60;
/// With fewer of a shard's machines due on a tick, copying them as they are stepped spreads the work better.
const WORTH_HURRYING: usize = SHARD_SIZE / 2;
/// So many due on one tick take milliseconds to copy.
const WAVE: usize = 4 * SHARD_SIZE;
/// The ticks ahead of a wave that are wanted for copying it.
const RUN_UP: u64 = 3;

#[derive(Default)]
pub(super) struct Copying {
    /// Whether the last copy may no longer be true.
    is_changed: bool,
    under_way: Option<Box<Progress>>,
}

struct Progress {
    tick: u64,
    sky: Sky,
    /// By place: whether the machine there is yet to be copied.
    owed: [bool; SHARD_SIZE],
    images: Vec<Image>,
    /// Whether any of them changes as it sleeps.
    drifts: bool,
}

impl Copying {
    #[inline]
    pub(super) fn before_change(&mut self, place: usize, sleeper: &mut Sleeper, world: &World<'_>) {
        self.is_changed = true;
        if let Some(progress) = &mut self.under_way {
            progress.copy(place, sleeper, world);
        }
    }

    pub(super) fn note_new(&mut self, place: usize) {
        self.is_changed = true;
        self.under_way.iter_mut().for_each(|progress| progress.owed[place] = false);
    }
}

impl Progress {
    #[inline(never)]
    fn copy(&mut self, place: usize, sleeper: &mut Sleeper, world: &World<'_>) {
        if !std::mem::take(&mut self.owed[place]) {
            return;
        }
        sleeper.catch_up(&World { tick: self.tick, sky: self.sky, ..*world });
        let (machine, mut orders) = (&sleeper.machine, sleeper.ports.iter().filter_map(|port| port.order.as_ref()));
        self.drifts |= machine.status() == Status::Working
            || machine.status() == Status::Waiting && machine.progress() > 0
            || machine.fuel_time() > 0
            || orders.any(|order| order.change != 0);
        if self.images.is_empty() {
            self.images.reserve_exact(self.owed.iter().filter(|is_owed| **is_owed).count() + 1);
        }
        self.images.push(machine.image());
    }
}

impl Shard {
    fn finish_copying(&mut self, world: &World<'_>) -> Option<Vec<Image>> {
        let mut progress = self.copying.under_way.take()?;
        for (place, sleeper) in self.sleepers.iter_mut().enumerate() {
            sleeper.iter_mut().for_each(|sleeper| progress.copy(place, sleeper, world));
        }
        self.copying.is_changed |= progress.drifts;
        Some(progress.images)
    }
}

impl Shards {
    pub(crate) fn begin_copying(&mut self, all: bool, World { tick, sky, .. }: &World<'_>) {
        for (number, Shard { copying, sleepers, alarms, .. }) in self.all.iter_mut().enumerate() {
            if std::mem::take(&mut copying.is_changed) || all {
                let mut owed = [false; SHARD_SIZE];
                owed[..sleepers.len()].fill(true);
                let progress = Progress { tick: *tick, sky: *sky, owed, images: Vec::new(), drifts: false };
                copying.under_way = Some(Box::new(progress));
                let last = tick + COPYING_TICKS;
                self.to_copy.push(((*tick..last).find(|it| alarms.due(*it) >= WORTH_HURRYING).unwrap_or(last), number));
            }
        }
        self.to_copy.sort_unstable_by(|a, b| b.cmp(a));
    }

    pub(crate) fn is_wave_near(&self, now: u64) -> bool {
        (now..now + RUN_UP).any(|tick| self.all.iter().map(|shard| shard.alarms.due(tick)).sum::<usize>() >= WAVE)
    }

    /// As few as keep every deadline at an even pace. A tick that was a wave, after one that was not, is spared.
    fn copies_due(&self, now: u64) -> usize {
        let is_spared = self.stepped[0] >= WAVE && self.stepped[1] < WAVE;
        let paces =
            self.to_copy.iter().rev().zip(1usize..).map(|((deadline, _), count)| match deadline.saturating_sub(now) {
                0 => count,
                _ if is_spared => 0,
                ticks => count.div_ceil(ticks as usize + 1),
            });
        paces.max().unwrap_or(0)
    }

    pub(crate) fn copy_more(&mut self, all: bool, world: &World<'_>) -> Option<Vec<Region>> {
        self.to_copy.last()?;
        let keep = if all { 0 } else { self.to_copy.len() - self.copies_due(world.tick) };
        let due = BTreeSet::from_iter(self.to_copy.drain(keep..).map(|(_, number)| number));
        let shards = self.all.iter_mut().enumerate().filter(|(number, _)| due.contains(number));
        let finish = |(number, shard): (usize, &mut Shard)| Some((number as u32, shard.finish_copying(world)?));
        Some(shards.collect::<Vec<_>>().into_par_iter().filter_map(finish).collect())
    }
}
