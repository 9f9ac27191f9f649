//! What one call of a mod's hook costs on each adapter, and what the mod costs the machines that it does not hook.

#[path = "../../../packs/hearth/mods/heat/lib.rs"]
#[expect(unreachable_pub, reason = "it is also the root of a crate")]
mod heat;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::IVec3;
use packwright::{Generation, Loader, Mods, Sources};
use packwright_loader::PackSource;
use packwright_machines::Pace;
use serde_json::json;

use crate::{
    Options, Row,
    row::{median, median_ratio},
    world::World,
};

/// `hearth`'s mod hooks the finish of the kiln, which this makes finish on every tick.
const CONTENT: &str = r#"
item = { ore.max_stack = 1000000, ingot.max_stack = 1000000 }
recipe_type.smelting = {}
recipe.ingot = { type = "smelting", duration = 60, inputs = ["ore"], outputs = ["ingot"] }
recipe.quick = { type = "hearth:firing", duration = 1, inputs = ["ore"], outputs = ["ingot"] }
patch = [{ kind = "machine", id = "hearth:kiln", set.always_search_recipe = false }]
[machine.furnace]
recipe_type = "smelting"
traits = [{ name = "input", type = "items", io = "in" }, { name = "output", type = "items", io = "out" }]
"#;
/// Too few for other threads to be woken.
const KILNS: i32 = 100;

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (furnaces, rounds, ticks) = if options.tiny { (10, 1, 60) } else { (100_000, 41, 120) };
    let manifest = "format = 1\nid = 'b'\nversion = '1.0.0'\ndependencies.hearth = '1'";
    let mut packs = Sources::read(&[] as &[&str])?.packs().to_vec();
    packs.push(PackSource::from_files("bench", [("pack.toml", manifest), ("content/all.toml", CONTENT)]));
    let generation = Loader::default().load(&packs).generation.context("the generated pack does not load")?;
    let native = packwright::mods().with_native("hearth:heat", heat::Heat);
    // With no code for the mod, the same machines do the same work and nothing is called.
    let adapters = [Mods::default(), native, packwright::mods()];
    let time = |machine, count| -> Result<(Vec<Vec<f64>>, Vec<u64>)> {
        let build = |mods: &Mods| working(&generation, options.seed, mods.clone(), machine, count);
        let mut worlds = adapters.iter().map(build).collect::<Result<Vec<_>>>()?;
        let calls = |world: &World| world.server.mod_host().map_or(0, |host| host.calls());
        let before = Vec::from_iter(worlds.iter().map(calls));
        let times = (0..rounds).map(|_| worlds.iter_mut().map(|it| it.seconds_per_tick(ticks)).collect()).collect();
        ensure!(worlds[1..].iter_mut().all(|it| it.server.take_mod_faults().is_empty()), "the mod failed");
        Ok((times, worlds.iter().zip(before).map(|(world, before)| calls(world) - before).collect()))
    };

    let (times, calls) = time("hearth:kiln", KILNS)?;
    let expected = KILNS as u64 * rounds * u64::from(ticks);
    ensure!(calls == [0, expected, expected], "the hook was called {calls:?} times, not {expected}");
    let per_call = |which: usize| times.iter().map(move |round| (round[which] - round[0]) / f64::from(KILNS) * 1e9);
    let details =
        json!({ "native": { "nanoseconds": median(per_call(1)) }, "wasm": { "nanoseconds": median(per_call(2)) } });
    let case = "one call of a hook in wasm, over the same natively".into();
    let call = Row { name: "hooks", case, ratio: median_ratio(per_call(2), per_call(1)), details };

    let (times, calls) = time("furnace", furnaces)?;
    ensure!(calls == [0; 3], "the mod was called {calls:?} times for machines that it does not hook");
    let of = |which: usize| times.iter().map(move |round| round[which] * 1e6);
    let details = json!({
        "with": { "microseconds_per_tick": median(of(2)) },
        "without": { "microseconds_per_tick": median(of(0)) },
    });
    let case = format!("the tick of {furnaces} furnaces with a mod on another machine, over that without it");
    Ok(vec![call, Row { name: "hooks", case, ratio: median_ratio(of(2), of(0)), details }])
}

fn working(generation: &Arc<Generation>, seed: u64, mods: Mods, machine: &str, count: i32) -> Result<World> {
    let mut world = World::with_mods(generation, seed, Pace::Sleeping, mods);
    for number in 0..count {
        let handle = world.place(machine, IVec3::new(number % 1000, 0, number / 1000))?;
        world.insert(handle, "input", "ore", 1_000_000)?;
    }
    world.seconds_per_tick(10);
    Ok(world)
}
