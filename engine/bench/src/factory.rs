//! Chains of machines that push and pull, with power and chance, against stepping every one on every tick.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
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

/// A row is a generator and so many chains, on one cable. A chain runs from a drill to a machine that uses things up.
const CHAINS: i32 = 7;
const STAGES: i32 = 7;
const ROW: i32 = 1 + CHAINS * STAGES;

/// Stages take different times, so that some starve and others back up. Odd ones pull what they need, and push their
/// product on to the even ones.
fn content(random: &mut Rng) -> Result<String> {
    let mut text = String::from(
        "block.cable.pipe.type = 'energy'\nrecipe_type.power = {}\n\
         recipe.power = { type = 'power', duration = 200, tick_outputs = [{ energy = 512 }] }\n\
         [machine.generator]\nrecipe_type = 'power'\ntraits = [{ name = 'power', type = 'energy', io = 'out', capacity = 20000 }]\n",
    );
    for stage in 0..STAGES {
        let inputs = if stage > 0 { format!("'part{}'", stage - 1) } else { String::new() };
        let outputs = if stage < STAGES - 1 {
            format!("'part{stage}', {{ item = 'part{stage}', chance = 0.2 }}")
        } else {
            String::new()
        };
        let (pull, push) = if stage % 2 == 1 { ("'west'", "'east'") } else { ("", "") };
        write!(
            text,
            "[item.part{stage}]\n[recipe_type.stage{stage}]\n[recipe.part{stage}]\ntype = 'stage{stage}'\nduration = {}\n\
             inputs = [{inputs}]\noutputs = [{outputs}]\ntick_inputs = [{{ energy = {} }}]\n\
             [machine.stage{stage}]\nrecipe_type = 'stage{stage}'\ntraits = [\n\
             {{ name = 'input', type = 'items', io = 'in', slot_limit = 4, pull = [{pull}] }},\n\
             {{ name = 'output', type = 'items', io = 'out', slot_limit = 4, push = [{push}] }},\n\
             {{ name = 'power', type = 'energy', io = 'in', capacity = 400 }}]\n",
            random.u32(60..200),
            random.u32(2..10),
        )?;
    }
    Ok(text)
}

fn build(world: &mut World, rows: i32, random: &mut Rng) -> Result<()> {
    let generation = world.server.generation();
    let cable = generation.blocks[generation.blocks.find("b:cable").context("no cable")?].default_state;
    for row in 0..rows {
        let start = IVec3::new(row % 20 * (ROW + 1), 1, row / 20 * 2);
        (0..ROW).for_each(|x| _ = world.server.put_block(start + IVec3::new(x, -1, 0), cable));
        world.place("generator", start)?;
        for (x, stage) in (1..ROW).zip((0..STAGES).cycle()) {
            let machine = world.place(&format!("stage{stage}"), start + IVec3::X * x)?;
            world.insert(
                machine,
                "input",
                &format!("part{}", (stage - 1).max(0)),
                if stage > 0 { random.u64(..4) } else { 0 },
            )?;
        }
        // So that rows are not all in step.
        if row % (rows / 100).max(1) == 0 {
            world.seconds_per_tick(1);
        }
    }
    Ok(())
}

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (rows, warm_up, rounds, ticks) = if options.tiny { (2, 10, 1, 300) } else { (100_000 / ROW, 400, 7, 100) };
    let generation = load(&content(&mut Rng::with_seed(options.seed))?)?;
    let mut worlds = [Pace::EveryTick, Pace::Sleeping].map(|pace| World::new(&generation, options.seed, pace));
    for world in &mut worlds {
        build(world, rows, &mut Rng::with_seed(options.seed))?;
        world.seconds_per_tick(warm_up);
    }
    let work = |world: &mut World| [world.server.machines().steps(), world.server.machines().solves()];
    let before = work(&mut worlds[1]);
    let times: Vec<[f64; 2]> =
        (0..rounds).map(|_| worlds.each_mut().map(|world| world.seconds_per_tick(ticks))).collect();
    let after = work(&mut worlds[1]);

    let [stepped, asleep] = worlds.each_mut().map(|world| world.server.machines());
    let mut working = 0;
    for handle in stepped.handles() {
        ensure!(stepped.look(handle) == asleep.look(handle), "the machine at {} differs", asleep.look(handle).cell());
        working += usize::from(asleep.look(handle).status() == Status::Working);
    }
    ensure!(working * 3 > asleep.count(), "only {working} machines are working");
    let of = |which: usize| times.iter().map(move |pair| pair[which]);
    let per_tick = |which: usize| (after[which] - before[which]) / u64::from(rounds * ticks);
    let details = json!({
        "sleeping": {
            "milliseconds_per_tick": median(of(1)) * 1e3,
            "steps_per_tick": per_tick(0),
            "transfers_per_tick": per_tick(1),
            "working": working,
        },
        "every_tick": { "milliseconds_per_tick": median(of(0)) * 1e3 },
        "both": { "peak_bytes": own_peak_bytes()? },
    });
    let case = format!("{} machines in powered chains, beside stepping them all", asleep.count());
    Ok(vec![Row { name: "factory", case, ratio: median_ratio(of(0), of(1)), details }])
}
