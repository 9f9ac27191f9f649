//! Working machines beside a hundred times as many that are idle, starved or blocked, against the working ones alone.

use anyhow::{Result, ensure};
use glam::IVec3;
use packwright_content::Status;
use packwright_machines::Pace;
use serde_json::json;

use crate::{
    Options, Row,
    process::own_peak_bytes,
    row::{median, median_ratio},
    world::{World, load},
};

pub(crate) const CONTENT: &str = r#"
item = { ore.max_stack = 1000000, ingot.max_stack = 1000000, slag = {} }
recipe_type.smelting = {}
recipe.ingot = { type = "smelting", duration = 60, inputs = ["ore"], outputs = ["ingot"], tick_inputs = [{ energy = 8 }] }
[machine.furnace]
recipe_type = "smelting"
traits = [
  { name = "input", type = "items", io = "in" },
  { name = "output", type = "items", io = "out" },
  { name = "power", type = "energy", io = "in", capacity = 1000000000 },
]
"#;

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (working, rounds, ticks) = if options.tiny { (10, 1, 60) } else { (1000, 41, 1200) };
    let generation = load(CONTENT)?;
    let build = |resting: i32| -> Result<World> {
        let (mut world, mut random) =
            (World::new(&generation, options.seed, Pace::Sleeping), fastrand::Rng::with_seed(options.seed));
        for number in 0..working {
            let furnace = world.place("furnace", IVec3::new(number, 0, -1))?;
            world.insert(furnace, "input", "ore", 1_000_000)?;
            world.insert(furnace, "power", "energy", 1_000_000_000)?;
            // So that their runs end on different ticks.
            world.seconds_per_tick(random.u32(1..4));
        }
        for number in 0..resting {
            let furnace = world.place("furnace", IVec3::new(number % 1000, 0, number / 1000))?;
            let (ore, energy, slag) = [(0, 1000, 0), (64, 100, 0), (64, 1000, 1)][number as usize % 3];
            world.insert(furnace, "input", "ore", ore)?;
            world.insert(furnace, "power", "energy", energy)?;
            world.insert(furnace, "output", "slag", slag)?;
        }
        world.seconds_per_tick(120);
        Ok(world)
    };
    let mut worlds = [build(100 * working)?, build(0)?];
    let times: Vec<[f64; 2]> =
        (0..rounds).map(|_| worlds.each_mut().map(|world| world.seconds_per_tick(ticks))).collect();

    for machines in worlds.iter_mut().map(|world| world.server.machines()) {
        let at_work =
            machines.handles().into_iter().filter(|it| machines.look(*it).status() == Status::Working).count();
        ensure!(at_work == working as usize, "{at_work} machines are working, not {working}");
    }
    let of = |which: usize| times.iter().map(move |pair| pair[which]);
    let details = json!({
        "together": { "microseconds_per_tick": median(of(0)) * 1e6, "peak_bytes": own_peak_bytes()? },
        "alone": { "microseconds_per_tick": median(of(1)) * 1e6 },
    });
    let case = format!(
        "the tick of {working} working machines beside {} resting ones, over that of them alone",
        100 * working
    );
    Ok(vec![Row { name: "sleep", case, ratio: median_ratio(of(0), of(1)), details }])
}
