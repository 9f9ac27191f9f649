use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    sync::Arc,
    time::{Duration, Instant},
};

use packwright_base::{Code, Diagnostic, Place};
use packwright_content::{Catalog, Checks, Expectation, Generation, PlayerCheck, Sky, Test, Verb};
use packwright_loader::PackSource;
use packwright_machines::Pace;
use packwright_mod_host::Mods;
use packwright_save::Store;
use packwright_server::{Land, Server, Settings};

use crate::{check::Checker, copies::Copies, glossary::Glossary, player::Player};

/// A test, as far as it has been run.
pub struct Run<'a> {
    /// Empty while it passes.
    pub failures: Vec<Diagnostic>,
    pub worst_tick: Duration,
    pub server: Server,
    pub(crate) test: &'a Test,
    pub(crate) glossary: Glossary,
    pub(crate) settings: Settings,
    pub(crate) mods: Mods,
    pub(crate) sources: &'a [PackSource],
    pub(crate) store: Store,
    pub(crate) groups: Vec<Copies<'a>>,
    pub(crate) players: Vec<Player<'a>>,
    pub(crate) reloads: u64,
    /// Whether only the test's own acts have moved machines, so that the groups' handles hold.
    pub(crate) is_undisturbed: bool,
    /// Whether it could not be set up.
    is_abandoned: bool,
    /// The tick on which each act is next done.
    acts: BinaryHeap<Reverse<(u64, usize)>>,
    /// The next is the last.
    expectations: Vec<&'a Expectation>,
}

/// Runs a test that does not `reload` to its end.
pub fn run<'a>(generation: &Arc<Generation>, test: &'a Test, pace: Pace) -> Run<'a> {
    let mut run = Run::new(generation, test, pace);
    while run.tick() {}
    run
}

impl<'a> Run<'a> {
    /// Places what the test places, and lets its players in.
    pub fn new(generation: &Arc<Generation>, test: &'a Test, pace: Pace) -> Self {
        Self::with_mods(generation, test, pace, packwright_wasm::mods())
    }

    /// For a game that links mods natively.
    pub fn with_mods(generation: &Arc<Generation>, test: &'a Test, pace: Pace, mods: Mods) -> Self {
        let settings = Settings { seed: test.seed, land: Land::Empty(test.biome), pace, ..Settings::default() };
        let mut expectations: Vec<_> = test.expectations.iter().collect();
        expectations.sort_by_key(|expectation| expectation.tick);
        expectations.reverse();
        let mut run = Self {
            failures: Vec::new(),
            worst_tick: Duration::ZERO,
            server: Server::with_mods(generation.clone(), settings, mods.clone()),
            test,
            glossary: Glossary { written: Catalog::new(generation.clone()) },
            settings,
            mods: mods.clone(),
            sources: &[],
            store: Store::in_memory(),
            groups: test.groups.iter().map(Copies::new).collect(),
            players: (0..).zip(&test.players).map(|(number, it)| Player::new(number, it, &mods)).collect(),
            reloads: 0,
            is_undisturbed: test.players.is_empty(),
            is_abandoned: false,
            acts: test.acts.iter().enumerate().map(|(number, act)| Reverse((act.tick, number))).collect(),
            expectations,
        };
        if let Err((place, message)) = run.set_up() {
            run.is_abandoned = true;
            run.failures.push(Diagnostic::new(Code::FailedExpectation, place.clone(), message));
        }
        run
    }

    /// Gives it the packs that its generation was loaded from, which a `reload` needs.
    pub fn reloading_from(self, sources: &'a [PackSource]) -> Self {
        Self { sources, ..self }
    }

    fn set_up(&mut self) -> Result<(), (&'a Place, String)> {
        let (test, server) = (self.test, &mut self.server);
        let machines = test.groups.iter().filter(|group| group.machine.is_some());
        server.machines().reserve(machines.map(|group| group.count.element_product() as usize).sum());
        for copies in &mut self.groups {
            copies.place(server, &self.glossary).map_err(|message| (&copies.group.place, message))?;
        }
        self.groups.iter().for_each(|copies| copies.build_structures(server));
        self.players.iter_mut().try_for_each(|player| player.arrive(server)).map_err(|message| (&test.place, message))
    }

    /// Runs the next tick, with its acts and expectations. False if there is none.
    pub fn tick(&mut self) -> bool {
        let (tick, started) = (self.server.machines().now(), Instant::now());
        if tick >= self.test.ticks || self.is_abandoned {
            return false;
        }
        while let Some(&Reverse((_, number))) = self.acts.peek().filter(|Reverse((due, _))| *due == tick) {
            let act = &self.test.acts[number];
            self.acts.pop();
            self.acts.extend(act.every.map(|every| Reverse((tick + every, number))));
            if let Err((place, message)) = self.perform(&act.verb) {
                self.failures.push(failure(tick, place, message));
            }
        }
        self.players.iter_mut().for_each(|it| self.failures.extend(it.take_turn(&mut self.server, &self.test.place)));
        self.server.tick();
        self.failures.extend(self.server.take_mod_faults());
        self.worst_tick = self.worst_tick.max(started.elapsed());

        for player in &mut self.players {
            self.failures.extend(player.listen(&mut self.server).err().map(|it| failure(tick, &self.test.place, it)));
        }
        while let Some(expectation) = self.expectations.pop_if(|expectation| expectation.tick == tick) {
            self.check(expectation);
        }
        true
    }

    fn perform(&mut self, verb: &'a Verb) -> Result<(), (&'a Place, String)> {
        let sky = self.server.machines().sky();
        match verb {
            Verb::Weather(weather) => self.server.machines().set_sky(Sky { weather: *weather, ..sky }),
            Verb::TimeOfDay(time) => self.server.machines().set_sky(Sky { time_of_day: *time, ..sky }),
            Verb::On(group, verb) => {
                self.find_copies(*group);
                let copies = &mut self.groups[*group];
                copies.perform(verb, &mut self.server, &mut self.glossary).map_err(|it| (&copies.group.place, it))?;
            }
            Verb::By(player, verb, place) => self.players[*player].intend(verb, place),
            Verb::Reload(reload, place) => self.reload(reload).map_err(|it| (place, format!("cannot reload: {it}")))?,
            Verb::SaveAndLoad(place) => self.save_and_load().map_err(|it| (place, it))?,
        }
        Ok(())
    }

    pub(crate) fn find_copies(&mut self, group: usize) {
        if !self.is_undisturbed {
            self.groups[group].find_again(&mut self.server, &self.glossary);
        }
    }

    fn check(&mut self, Expectation { tick, checks }: &Expectation) {
        if let Checks::OfGroup(group, _) = checks {
            self.find_copies(*group);
        }
        if let Checks::OfPlayer(player, checks) = checks
            && checks.iter().any(|(check, _)| matches!(check, PlayerCheck::Screen(_)))
        {
            self.players[*player].look_at_screens(self.server.machines().now());
        }
        let checker = Checker { tick: *tick, glossary: &self.glossary, now: &self.server.catalog().clone() };
        self.failures.extend(match checks {
            Checks::OfGroup(group, checks) => checker.group(&self.groups[*group], checks, &mut self.server),
            Checks::OfPlayer(player, checks) => checker.player(&self.players[*player], checks),
            Checks::Ground(totals, place) => Vec::from_iter(checker.ground(totals, place, &self.server)),
        });
    }
}

pub(crate) fn failure(tick: u64, place: &Place, message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::FailedExpectation, place.clone(), format!("tick {tick}: {message}"))
}
