//! Finding a recipe among very many of one type, against finding one among a few.

use std::{collections::BTreeSet, fmt::Write};

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::IVec3;
use packwright_content::Deed;
use packwright_machines::{Handle, Pace};
use serde_json::json;

use crate::{
    Options, Row,
    process::own_peak_bytes,
    row::{median, median_ratio},
    world::{World, load},
};

const ITEMS: usize = 2000;
/// Every recipe takes one of these too, as real ones take coal or water.
const COMMON_ITEMS: usize = 8;
/// Too few for other threads to be woken.
const MACHINES: usize = 1000;

/// Machines that are each given the inputs of some recipe, and started.
struct Workshop {
    world: World,
    machines: Vec<Handle>,
    recipes: Vec<[usize; 3]>,
    random: Rng,
}

impl Workshop {
    fn new(recipe_count: usize, seed: u64) -> Result<Self> {
        let (mut random, mut recipes) = (Rng::with_seed(seed), BTreeSet::new());
        while recipes.len() < recipe_count {
            let [one, other] = [0; 2].map(|_| random.usize(COMMON_ITEMS..ITEMS));
            recipes.extend((one < other).then(|| [random.usize(..COMMON_ITEMS), one, other]));
        }
        let mut content = String::from(
            "recipe_type.mixing = {}\n[machine.mixer]\nrecipe_type = 'mixing'\nstart = 'manual'\nalways_search_recipe = true\n\
             traits = [{ name = 'input', type = 'items', io = 'in', slots = 3 }, { name = 'output', type = 'items', io = 'out' }]\n[item]\n",
        );
        (0..ITEMS).try_for_each(|item| writeln!(content, "i{item} = {{}}"))?;
        content += "[recipe]\n";
        for (number, [a, b, c]) in recipes.iter().enumerate() {
            writeln!(
                content,
                "r{number} = {{ type = 'mixing', duration = 1, inputs = ['i{a}', 'i{b}', 'i{c}'], outputs = ['i{a}'] }}"
            )?;
        }
        let mut world = World::new(&load(&content)?, seed, Pace::Sleeping);
        let machines =
            (0..MACHINES as i32).map(|x| world.place("mixer", IVec3::new(x, 0, 0))).collect::<Result<_>>()?;
        Ok(Self { world, machines, recipes: recipes.into_iter().collect(), random })
    }

    /// Of the tick on which each searches and sets up its run.
    fn seconds_per_search(&mut self) -> Result<f64> {
        let wanted: Vec<usize> = self.machines.iter().map(|_| self.random.usize(..self.recipes.len())).collect();
        for (machine, recipe) in self.machines.iter().zip(&wanted) {
            self.world.server.machines().change(*machine, |it| it.slots_mut().fill(Default::default()));
            self.recipes[*recipe]
                .iter()
                .try_for_each(|item| self.world.insert(*machine, "input", &format!("i{item}"), 1))?;
            self.world.server.machines().perform(*machine, Deed::Start);
        }
        let seconds = self.world.seconds_per_tick(1);
        for (machine, recipe) in self.machines.iter().zip(wanted) {
            let found = self.world.server.machines().look(*machine).run().map(|run| run.id.name());
            ensure!(found == Some(&format!("r{recipe}")), "found {found:?} in place of r{recipe}");
        }
        self.world.seconds_per_tick(1);
        Ok(seconds / MACHINES as f64)
    }
}

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (many, rounds) = if options.tiny { (1000, 1) } else { (100_000, 101) };
    let [mut large, mut small] = [Workshop::new(many, options.seed)?, Workshop::new(100, options.seed)?];
    // The first search of all also builds the index.
    let first = large.seconds_per_search()? * MACHINES as f64;
    let times = (0..rounds)
        .map(|_| Ok([large.seconds_per_search()?, small.seconds_per_search()?]))
        .collect::<Result<Vec<_>>>()?;
    let of = |which: usize| times.iter().map(move |pair| pair[which]);
    let details = json!({
        "many": { "nanoseconds": median(of(0)) * 1e9, "first_tick_milliseconds": first * 1e3, "peak_bytes": own_peak_bytes()? },
        "few": { "nanoseconds": median(of(1)) * 1e9 },
    });
    let case = format!("finding and starting a recipe among {many}, over the same among 100");
    Ok(vec![Row { name: "search", case, ratio: median_ratio(of(0), of(1)), details }])
}
