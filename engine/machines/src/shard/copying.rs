//! Copies each shard's machines as they were at one tick, while later ticks run.

use packwright_content::{Sky, Status};
use rayon::prelude::*;

use super::{SHARD_SIZE, Shard, Shards, Sleeper};
use crate::{Image, Region, step::World};

/// Copying is spread over at most this many ticks.
const COPYING_TICKS: usize = 60;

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
        for (number, Shard { copying, sleepers, .. }) in self.all.iter_mut().enumerate() {
            if std::mem::take(&mut copying.is_changed) || all {
                let mut owed = [false; SHARD_SIZE];
                owed[..sleepers.len()].fill(true);
                let progress = Progress { tick: *tick, sky: *sky, owed, images: Vec::new(), drifts: false };
                copying.under_way = Some(Box::new(progress));
                self.to_copy.push(number);
            }
        }
        self.copies_per_tick = self.to_copy.len().div_ceil(COPYING_TICKS);
    }

    pub(crate) fn copy_more(&mut self, all: bool, world: &World<'_>) -> Option<Vec<Region>> {
        let keep = if all { 0 } else { self.to_copy.len().saturating_sub(self.copies_per_tick) };
        let first = *self.to_copy.get(keep)?;
        self.to_copy.truncate(keep);
        let shards = self.all.iter_mut().enumerate().skip(first).filter(|(_, it)| it.copying.under_way.is_some());
        let finish = |(number, shard): (usize, &mut Shard)| Some((number as u32, shard.finish_copying(world)?));
        Some(shards.collect::<Vec<_>>().into_par_iter().filter_map(finish).collect())
    }
}
