//! Random factories that are saved and loaded.

use fastrand::Rng;
use packwright_harness::Difference;
use packwright_machines::{Pace, Region};
use packwright_mod_host::Mods;
use packwright_save::{Saveable, Snapshot, Store};
use packwright_server::{Land, Server, Settings};

use super::{Factory, Flavour, random_content};
use crate::load;

/// A save whose copying has ended, for a store to write.
struct Copied(Option<Snapshot>, Option<Vec<Region>>);

impl Saveable for Copied {
    fn is_bad_moment(&self) -> bool {
        false
    }

    fn begin_save(&mut self) -> Snapshot {
        self.0.take().unwrap()
    }

    fn continue_save(&mut self, _: bool) -> Option<Vec<Region>> {
        self.1.take()
    }

    fn save_failed(&mut self) {}
}

impl Factory {
    /// The saved world, with a meddler who goes on as this one would.
    fn with_world_from(&self, store: &Store) -> Self {
        let (loaded, generation) = (store.load(&self.generation).unwrap().unwrap(), self.generation.clone());
        let server =
            Server::resume(loaded, Settings { land: Land::Empty(None), ..Settings::default() }, Mods::default());
        Self {
            server,
            generation,
            random: self.random.clone(),
            corners: self.corners.clone(),
            supplied: self.supplied.clone(),
        }
    }

    fn reload(&mut self, content: &str) {
        self.generation = load(content, "ticks = 1");
        self.supplied.resize(self.generation.resources.len(), 0);
        self.server.reload(self.generation.clone());
    }

    /// One of the stretches between two batches of a save. Some rounds are quiet, so that regions go unchanged.
    fn stretch(&mut self, round: u64, step: usize, edited: &str) {
        (0..7).for_each(|_| self.tick(if round == 2 { u32::MAX } else { 2 }));
        if (round, step) == (1, 0) {
            self.reload(edited);
        }
    }
}

#[track_caller]
fn assert_alike(kept: &mut Factory, loaded: &mut Factory, seed: u64, content: &str) {
    if let Some(difference) = Difference::between(&mut kept.server, &mut loaded.server) {
        panic!("before tick {}, seed {seed}: {difference}\n{content}", kept.server.machines().now());
    }
}

#[test]
fn a_factory_that_is_loaded_goes_on_as_one_that_never_stopped() {
    for seed in 0..std::env::var("PACKWRIGHT_SEEDS").map_or(200, |it| it.parse().unwrap()) {
        let content =
            random_content(&mut Rng::with_seed(seed), if seed % 5 < 2 { Flavour::Flowing } else { Flavour::Wild });
        let mut kept = Factory::new(&load(&content, "ticks = 1"), seed, Pace::Sleeping, 1);
        let mut store = Store::in_memory();
        kept.run();
        for _ in 0..6 {
            store.save(&mut kept.server).unwrap();
            let mut loaded = kept.with_world_from(&store);
            [&mut kept, &mut loaded].into_iter().for_each(Factory::run);
            assert_alike(&mut kept, &mut loaded, seed, &content);
        }
    }
}

/// Looking at a machine marks it as changed, so the factory that is saved is never looked at: its double is.
#[test]
fn a_save_that_is_spread_over_later_ticks_loads_as_the_tick_on_which_it_began() {
    for (seed, flavour) in (0..4).zip([Flavour::Wild, Flavour::Flowing].into_iter().cycle()) {
        let content = random_content(&mut Rng::with_seed(seed), flavour);
        let (generation, mut store) = (load(&content, "ticks = 1"), Store::in_memory());
        let edited = content.replace("capacity = 400", "capacity = 300").replace("item = { a", "item = { _ = {}, a");
        let [mut saved, mut double] = [0, 1].map(|_| Factory::new(&generation, seed, Pace::Sleeping, 640));
        assert!(saved.server.machines().count() > 4096, "it must take more than one region");
        [&mut saved, &mut double].into_iter().for_each(Factory::run);
        for round in 0..4 {
            let (snapshot, mut regions, mut steps) = (saved.server.begin_save(), Vec::new(), 0);
            loop {
                saved.stretch(round, steps, &edited);
                steps += 1;
                let Some(batch) = saved.server.continue_save(false) else { break };
                regions.extend(batch);
            }
            assert!(round > 0 || steps > 2, "the first save is whole, and takes a batch for each region");
            store.save(&mut Copied(Some(snapshot), Some(regions))).unwrap();
            let mut loaded = double.with_world_from(&store);
            assert_alike(&mut double, &mut loaded, seed, &content);
            (0..steps).for_each(|step| double.stretch(round, step, &edited));
        }
    }
}
