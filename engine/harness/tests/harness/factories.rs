//! Properties of random factories. A failure names its seed.

mod content;
mod ledger;
mod saving;

use std::sync::Arc;

use content::{Flavour, random_content};
use fastrand::Rng;
use glam::IVec3;
use ledger::Ledger;
use packwright_content::*;
use packwright_machines::{Machine, Pace};
use packwright_server::{Land, Server, Settings};

use crate::load;

const SIZE: IVec3 = IVec3::new(5, 2, 4);

/// A factory, and someone who meddles with it at random. The same seed meddles in the same way.
struct Factory {
    server: Server,
    generation: Arc<Generation>,
    random: Rng,
    /// The corner of each copy.
    corners: Vec<IVec3>,
    /// By resource, what has been put in, less what has been taken out.
    supplied: Vec<i128>,
}

impl Factory {
    fn new(generation: &Arc<Generation>, seed: u64, pace: Pace, copies: i32) -> Self {
        let server =
            Server::new(generation.clone(), Settings { seed, land: Land::Empty(None), pace, ..Settings::default() });
        let corners = (0..copies).map(|n| IVec3::new(n % 16, 0, n / 16) * (SIZE + 1)).collect();
        let supplied = vec![0; generation.resources.len()];
        let mut factory =
            Self { server, generation: generation.clone(), random: Rng::with_seed(seed), corners, supplied };
        let density = factory.random.f32();
        for cell in
            (0..SIZE.element_product()).map(|n| IVec3::new(n % SIZE.x, n / SIZE.x / SIZE.z, n / SIZE.x % SIZE.z))
        {
            if factory.random.f32() < 0.4 + density {
                factory.place(cell);
                (0..3).for_each(|_| factory.fill(cell));
            }
        }
        factory
    }

    fn place(&mut self, cell: IVec3) {
        let block = &self.generation.blocks.values()[self.random.usize(..self.generation.blocks.len())];
        let state = StateId(block.default_state.0 + self.random.u32(..block.state_count));
        self.corners.iter().for_each(|corner| _ = self.server.put_block(corner + cell, state));
    }

    fn fill(&mut self, cell: IVec3) {
        let (choice, which, amount) = (self.random.usize(..), self.random.usize(..), self.random.u64(1..600));
        for corner in &self.corners {
            let machines = self.server.machines();
            let Some(handle) = machines.at(corner + cell) else { continue };
            let traits = &self.generation.machines[machines.look(handle).kind().unwrap()].traits;
            let store = &traits[choice % traits.len()];
            let suitable = (0..).zip(&self.generation.resources).filter(|(_, it)| it.identity.kind() == store.kind);
            let suitable: Vec<u32> = suitable.map(|(number, _)| number).collect();
            let stack = Stack::new(Resource::new(suitable[which % suitable.len()]), amount);
            self.supplied[stack.resource.number as usize] +=
                i128::from(amount - machines.insert(handle, store, stack).amount);
        }
    }

    fn meddle(&mut self) {
        let cell = IVec3::new(self.random.i32(0..SIZE.x), self.random.i32(0..SIZE.y), self.random.i32(0..SIZE.z));
        let (action, choice) = (self.random.u8(..12), self.random.usize(..));
        let sky = self.server.machines().sky();
        match action {
            0..4 => self.fill(cell),
            4 | 5 => self.place(cell),
            6 => self
                .server
                .machines()
                .set_sky(Sky { weather: Weather::ALL[choice % 2], time_of_day: choice as u32 % 300 }),
            7 => self.server.machines().set_sky(Sky { time_of_day: 12_050, ..sky }),
            _ => self.corners.clone().into_iter().for_each(|corner| self.meddle_at(corner + cell, action, choice)),
        }
    }

    fn meddle_at(&mut self, cell: IVec3, action: u8, choice: usize) {
        let (handle, mut removed) = (self.server.machines().at(cell), Vec::new());
        match (action, handle) {
            (8, _) => {
                if let Some(handle) = handle {
                    self.server.machines().free(handle);
                    self.server.machines().perform(handle, Deed::Interrupt);
                    removed.extend(self.server.machines().look(handle).belongings());
                }
                let _ = self.server.break_block(cell, None);
            }
            (9, Some(handle)) => self.server.machines().change(handle, |machine| {
                let slots = machine.slots_mut();
                removed.push(std::mem::take(&mut slots[choice % slots.len()]));
            }),
            (10, Some(handle)) => {
                let deeds = [Deed::Start, Deed::Start, Deed::Interrupt, Deed::Suspend, Deed::Resume, Deed::Resume];
                self.server.machines().perform(handle, deeds[choice % deeds.len()]);
            }
            _ => _ = self.server.use_block(cell, &mut Stack::EMPTY.clone()),
        }
        removed.iter().for_each(|stack| self.supplied[stack.resource.number as usize] -= i128::from(stack.amount));
    }

    /// Meddles on one tick in `rarity`.
    fn tick(&mut self, rarity: u32) {
        if self.random.u32(..rarity) == 0 {
            self.meddle();
        }
        self.server.tick();
    }

    fn run(&mut self) {
        let rarity = self.random.u32(2..40);
        (0..self.random.u32(1..90)).for_each(|_| self.tick(rarity));
    }

    fn machines(&mut self) -> Vec<Machine> {
        let machines = self.server.machines();
        machines.handles().into_iter().map(|handle| machines.look(handle).clone()).collect()
    }
}

#[track_caller]
fn assert_same(one: &mut Factory, other: &mut Factory, seed: u64, content: &str) {
    let (tick, ones, others) = (one.server.machines().now(), one.machines(), other.machines());
    let difference = ones.iter().zip(&others).find(|(one, other)| one != other);
    assert!(
        difference.is_none() && ones.len() == others.len(),
        "before tick {tick}, seed {seed}\n{content}\n{difference:#?}"
    );
}

#[test]
fn sleeping_equals_stepping_on_every_tick() {
    let (mut asleep_work, mut all_work) = (0, 0);
    for seed in 0..std::env::var("PACKWRIGHT_SEEDS").map_or(600, |it| it.parse().unwrap()) {
        let content =
            random_content(&mut Rng::with_seed(seed), if seed % 5 < 2 { Flavour::Flowing } else { Flavour::Wild });
        let generation = load(&content, "ticks = 1");
        let [mut asleep, mut stepped] =
            [Pace::Sleeping, Pace::EveryTick].map(|pace| Factory::new(&generation, seed, pace, 1));
        for round in 0..8 {
            let (rarity, ticks) = (Rng::with_seed(seed + round).u32(2..40), Rng::with_seed(seed * round).u32(1..90));
            for _ in 0..ticks {
                [&mut asleep, &mut stepped].into_iter().for_each(|factory| factory.tick(rarity));
                // Looking cuts a sleep into single ticks, so only some factories are watched closely.
                if seed % 2 == 0 {
                    assert_same(&mut asleep, &mut stepped, seed, &content);
                }
            }
            assert_same(&mut asleep, &mut stepped, seed, &content);
            if round == 4 && seed % 3 == 0 {
                let edited = load(&content.replace("capacity = 400", "capacity = 300"), "ticks = 1");
                for factory in [&mut asleep, &mut stepped] {
                    factory.server.reload(edited.clone());
                    factory.generation = edited.clone();
                }
            }
        }
        let work = |factory: &mut Factory| factory.server.machines().steps() + factory.server.machines().solves();
        (asleep_work, all_work) = (asleep_work + work(&mut asleep), all_work + work(&mut stepped));
    }
    assert!(asleep_work * 4 < all_work, "{asleep_work} of {all_work}");
}

#[test]
fn one_thread_equals_many() {
    for (seed, pace) in (0..4).zip([Pace::Sleeping, Pace::EveryTick].into_iter().cycle()) {
        let generation = load(&random_content(&mut Rng::with_seed(seed), Flavour::Wild), "ticks = 1");
        let [mut one, mut many] = [1, 4].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let mut factory = Factory::new(&generation, seed, pace, 1024);
                factory.run();
                factory
            })
        });
        assert!(one.server.machines().count() > 2 * 4096, "threads each take a few thousand machines");
        assert_same(&mut one, &mut many, seed, "");
    }
}

#[test]
fn recipes_account_for_everything_and_no_run_emits_more_than_it_declares() {
    let mut commits = 0;
    for seed in 0..300 {
        let content = random_content(&mut Rng::with_seed(seed), Flavour::Certain);
        let generation = load(&content, "ticks = 1");
        // A listener keeps its machines awake, so the books are also held against a factory that has none.
        let [mut watched, mut asleep] = [0, 1].map(|_| Factory::new(&generation, seed, Pace::Sleeping, 1));
        let ledger = Arc::new(Ledger::default());
        watched.server.machines().listen(ledger.clone());
        for _ in 0..6 {
            [&mut watched, &mut asleep].into_iter().for_each(Factory::run);
            let mut expected = asleep.supplied.clone();
            ledger.add_to(&mut expected);
            let mut held = vec![0; expected.len()];
            for machine in asleep.machines() {
                machine.belongings().for_each(|stack| held[stack.resource.number as usize] += i128::from(stack.amount));
            }
            assert_eq!(held, expected, "seed {seed}\n{content}");
        }
        commits += ledger.commits();
    }
    assert!(commits > 20_000, "only {commits} commits were checked");
}
