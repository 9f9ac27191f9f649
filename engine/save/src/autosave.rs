//! Saves a running world every so many ticks, on a thread of its own, and never twice at once.

use std::{
    io,
    sync::mpsc::{Receiver, Sender, channel},
    thread::{self, JoinHandle},
};

use packwright_machines::Region;

use crate::{SaveError, Saveable, Snapshot, Store};

/// A save that has reached the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saved {
    /// How many ticks the world had run.
    pub tick: u64,
}

/// A snapshot, and its machines as they are copied. None follows the last of those.
type Job = (Snapshot, Receiver<Option<Vec<Region>>>);

pub struct Autosave {
    jobs: Sender<Job>,
    outcomes: Receiver<Result<Saved, SaveError>>,
    writer: JoinHandle<()>,
    interval: u64,
    ticks_until_due: u64,
    has_met_bad_moment: bool,
    is_saving: bool,
    /// While machines are still being copied.
    regions: Option<Sender<Option<Vec<Region>>>>,
}

impl Autosave {
    /// Five seconds.
    pub const INTERVAL: u64 = 100;

    pub fn start(mut store: Store, interval: u64) -> io::Result<Self> {
        let ((jobs, queue), (report, outcomes)) = (channel::<Job>(), channel());
        let writer = thread::Builder::new().name("saver".into()).spawn(move || {
            for (snapshot, batches) in queue {
                let next = || batches.recv().map_err(|_| "the server stopped while saving".into()).transpose();
                let regions = std::iter::from_fn(next).flat_map(|batch| match batch {
                    Ok(regions) => regions.into_iter().map(Ok).collect(),
                    Err(fault) => vec![Err(fault)],
                });
                drop(report.send(store.write(&snapshot, regions).map(|()| Saved { tick: snapshot.globals.tick })));
            }
        })?;
        Ok(Self {
            jobs,
            outcomes,
            writer,
            interval,
            ticks_until_due: interval,
            has_met_bad_moment: false,
            is_saving: false,
            regions: None,
        })
    }

    /// Has the next save begin as soon as it can.
    pub fn hasten(&mut self) {
        self.ticks_until_due = 0;
    }

    /// Must follow every tick. Returns the outcome of a save that has ended.
    pub fn after_tick(&mut self, world: &mut impl Saveable) -> Option<Result<Saved, SaveError>> {
        self.ticks_until_due = self.ticks_until_due.saturating_sub(1);
        let outcome = self.outcomes.try_recv().ok().map(|outcome| self.end(outcome, world));
        let is_due = match self.ticks_until_due {
            0 => true,
            // It is early rather than late, and takes the first good moment after a bad one, which leaves the most room.
            ticks if ticks <= self.interval / 10 => {
                self.has_met_bad_moment |= world.is_bad_moment();
                self.has_met_bad_moment && !world.is_bad_moment()
            }
            _ => false,
        };
        if is_due && !self.is_saving && self.regions.is_none() {
            self.has_met_bad_moment = false;
            self.begin(world);
        }
        self.copy(world, false);
        outcome
    }

    /// Waits for any save under way, makes a last one, and closes the world.
    pub fn finish(mut self, world: &mut impl Saveable) -> Result<Saved, SaveError> {
        // If that one fails, the last holds everything.
        drop(self.wait(world));
        self.begin(world);
        let outcome = self.wait(world).expect("a save has begun");
        drop(self.jobs);
        self.writer.join().expect("the saver does not panic");
        outcome
    }

    fn begin(&mut self, world: &mut impl Saveable) {
        let (regions, batches) = channel();
        self.jobs.send((world.begin_save(), batches)).expect("the saver does not panic");
        (self.regions, self.is_saving, self.ticks_until_due) = (Some(regions), true, self.interval);
    }

    /// Copying goes on to its end even after the saver has failed, since only then can the next begin.
    fn copy(&mut self, world: &mut impl Saveable, all: bool) {
        if let Some(regions) = &self.regions {
            let batch = world.continue_save(all);
            let is_last = batch.is_none();
            drop(regions.send(batch));
            self.regions.take_if(|_| is_last);
        }
    }

    fn wait(&mut self, world: &mut impl Saveable) -> Option<Result<Saved, SaveError>> {
        while self.regions.is_some() {
            self.copy(world, true);
        }
        let outcome = self.is_saving.then(|| self.outcomes.recv().expect("the saver does not panic"))?;
        Some(self.end(outcome, world))
    }

    fn end(&mut self, outcome: Result<Saved, SaveError>, world: &mut impl Saveable) -> Result<Saved, SaveError> {
        self.is_saving = false;
        outcome.inspect_err(|_| world.save_failed())
    }
}
