use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    sync::Arc,
    time::{Duration, Instant},
};

use packwright_base::Diagnostic;
use packwright_content::{Catalog, DEFAULT_LANGUAGE, Expectation, Generation, Sky, Test, Verb};
use packwright_machines::Pace;
use packwright_menus::Wording;
use packwright_mod_host::Mods;
use packwright_server::{Land, Server, Settings};

use crate::{check, copies::Copies, trace::Tracer};

/// A test, as far as it has been run.
pub struct Run<'a> {
    /// Empty while it passes.
    pub failures: Vec<Diagnostic>,
    pub worst_tick: Duration,
    pub server: Server,
    test: &'a Test,
    catalog: Catalog,
    groups: Vec<Copies<'a>>,
    /// The tick on which each act is next done.
    acts: BinaryHeap<Reverse<(u64, usize)>>,
    /// The next is the last.
    expectations: Vec<&'a Expectation>,
}

/// Runs a test to its end.
pub fn run<'a>(generation: &Arc<Generation>, test: &'a Test, pace: Pace) -> Run<'a> {
    let mut run = Run::new(generation, test, pace);
    while run.tick() {}
    run
}

/// Runs a test to its end, and tells `print` of each change of status, with why the machine is then not running.
pub fn trace<'a, E>(
    generation: &Arc<Generation>,
    test: &'a Test,
    mut print: impl FnMut(&str) -> Result<(), E>,
) -> Result<Run<'a>, E> {
    let (mut run, mut tracer) = (Run::new(generation, test, Pace::Sleeping), Tracer::default());
    while run.tick() {
        let wording = Wording { catalog: &run.catalog, language: DEFAULT_LANGUAGE };
        tracer.changes(&run.groups, run.server.machines(), wording).iter().try_for_each(|line| print(line))?;
    }
    Ok(run)
}

impl<'a> Run<'a> {
    /// Places what the test places.
    pub fn new(generation: &Arc<Generation>, test: &'a Test, pace: Pace) -> Self {
        Self::with_mods(generation, test, pace, packwright_wasm::mods())
    }

    /// For a game that links mods natively.
    pub fn with_mods(generation: &Arc<Generation>, test: &'a Test, pace: Pace, mods: Mods) -> Self {
        let settings = Settings { seed: test.seed, land: Land::Empty(test.biome), pace, ..Settings::default() };
        let mut server = Server::with_mods(generation.clone(), settings, mods);
        let machines = test.groups.iter().filter(|group| group.machine.is_some());
        server.machines().reserve(machines.map(|group| group.count.element_product() as usize).sum());
        let mut groups: Vec<Copies<'a>> = test.groups.iter().map(Copies::new).collect();
        let failures =
            Vec::from_iter(groups.iter_mut().find_map(|copies| copies.place(&mut server).err()).map(|it| *it));
        groups.iter().for_each(|copies| copies.build_structures(&mut server));
        let acts = test.acts.iter().enumerate().map(|(number, act)| Reverse((act.tick, number))).collect();
        let mut expectations: Vec<_> = test.expectations.iter().collect();
        expectations.sort_by_key(|expectation| expectation.tick);
        expectations.reverse();
        groups.truncate(if failures.is_empty() { groups.len() } else { 0 });
        Self {
            failures,
            worst_tick: Duration::ZERO,
            server,
            test,
            catalog: Catalog::new(generation.clone()),
            groups,
            acts,
            expectations,
        }
    }

    /// Runs the next tick, with its acts and expectations. False if there is none.
    pub fn tick(&mut self) -> bool {
        let (tick, started) = (self.server.machines().now(), Instant::now());
        if tick >= self.test.ticks || self.groups.len() < self.test.groups.len() {
            return false;
        }
        while let Some(&Reverse((_, number))) = self.acts.peek().filter(|Reverse((due, _))| *due == tick) {
            self.acts.pop();
            self.acts.extend(self.test.acts[number].every.map(|every| Reverse((tick + every, number))));
            let sky = self.server.machines().sky();
            match self.test.acts[number].verb {
                Verb::Weather(weather) => self.server.machines().set_sky(Sky { weather, ..sky }),
                Verb::TimeOfDay(time_of_day) => self.server.machines().set_sky(Sky { time_of_day, ..sky }),
                Verb::On(group, ref verb) => {
                    self.failures.extend(self.groups[group].perform(verb, &mut self.server).err().map(|it| *it))
                }
            }
        }
        self.server.tick();
        self.failures.extend(self.server.take_mod_faults());
        self.worst_tick = self.worst_tick.max(started.elapsed());

        let wording = Wording { catalog: &self.catalog, language: DEFAULT_LANGUAGE };
        while let Some(expectation) = self.expectations.pop_if(|expectation| expectation.tick == tick) {
            let check = |subject| check::failures(expectation, &subject, self.server.machines(), wording);
            // Copies tend to fail alike, so the first that does speaks for them all.
            let first = self.groups[expectation.group].subjects().map(check).find(|failures| !failures.is_empty());
            self.failures.extend(first.into_iter().flatten());
        }
        true
    }
}
