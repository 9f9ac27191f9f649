//! Neither sleep, nor threads, nor the adapter changes what a factory with mods does.

use std::sync::Arc;

use packwright::{Generation, mod_api::Value};
use packwright_harness::Run;
use packwright_machines::{Machine, Pace};

use super::game::{Adapter, MACHINE, MANIFEST, PROBE, Pack, rule};

const RECIPES: &str = r#"
[recipe.spell]
type = "work"
duration = 9
inputs = ["core:clay_ball", { resource = "mana", amount = 3 }]
outputs = [{ item = "core:brick", chance = 0.7 }]
conditions = [{ type = "mod", name = "dial_reaches", data = { n = 2 } }]

[recipe.recharge]
type = "work"
duration = 6
inputs = ["core:coal"]
tick_outputs = [{ resource = "mana", amount = 1 }]

[recipe_type.pulsing]
[recipe.pulse]
type = "pulsing"
duration = 5
inputs = ["core:clay_ball"]
outputs = ["core:brick"]
conditions = [{ type = "mod", name = "tick_divides_by", data = { n = 3 } }]

[machine.pulser]
recipe_type = "pulsing"
damping = 0"#;

/// Acts for each of the two groups of sleepers and of kilns.
const ACTS: &str = r#"
  { tick = 0, every = 23, on = "sleepers_N", insert = { into = "input", item = "core:clay_ball", amount = 2 } },
  { tick = 70, every = 31, on = "sleepers_N", insert = { into = "fuel", item = "core:coal" } },
  { tick = 3, every = 40, on = "sleepers_N", set = { dial = 2 } },
  { tick = 31, every = 40, on = "sleepers_N", set = { dial = 1 } },
  { tick = 50, on = "sleepers_N", interrupt = true },
  { tick = 88, on = "sleepers_N", extract = { from = "output", item = "core:brick", amount = 64 } },
  { tick = 89, on = "sleepers_N", insert = { into = "output", item = "core:stick" } },
  { tick = 130, on = "sleepers_N", extract = { from = "output", item = "core:stick" } },
  { tick = 0, on = "kilns_N", insert = { into = "input", item = "core:clay_ball", amount = 4 } },
  { tick = 7, on = "kilns_N", insert = { into = "fuel", item = "core:coal" } },
"#;

/// The crowd puts the groups on either side of it into different shards, and makes a tick worth threads.
const FACTORY: &str = r#"
ticks = 220
seed = 11
place = [
  { name = "sleepers_1", machine = "sleeper", at = [20, 0, 0], count = [5, 1, 2] },
  { name = "kilns_1", block = "hearth:kiln", at = [0, 2, 0], count = [5, 1, 1] },
  { name = "pulsers", machine = "pulser", at = [0, 4, 0], count = [3, 1, 1] },
  { name = "crowd", machine = "plain", at = [0, 6, 0], count = [64, 1, 64] },
  { name = "sleepers_2", machine = "sleeper", at = [0, 0, 0], count = [5, 1, 2] },
  { name = "kilns_2", block = "hearth:kiln", at = [0, 8, 0], count = [5, 1, 1] },
]
expect = [
  { tick = 219, on = "kilns_1", contents = { output = { "core:brick" = 5 } } },
  { tick = 219, on = "kilns_2", contents = { output = { "core:brick" = 5 } } },
  { tick = 219, on = "pulsers", contents = { output = { "core:brick" = 3 } } },
]
act = [
  { tick = 4, on = "pulsers", insert = { into = "input", item = "core:clay_ball", amount = 3 } },
"#;

fn factory() -> Arc<Generation> {
    let pack = Pack::new(&[RECIPES, MACHINE, &rule("sleeper", &["count", "note_x", "give_stick_by_chance"])].concat());
    pack.write("pack.toml", [MANIFEST, "hearth = '1'"].concat());
    pack.write("tests/factory.toml", [FACTORY, &ACTS.replace("_N", "_1"), &ACTS.replace("_N", "_2"), "]"].concat());
    pack.load()
}

/// The probe's table for the world and the machines outside the crowd, after each tick.
type History = Vec<(Value, Vec<Machine>)>;

/// Also returns the number of steps.
fn play(generation: &Arc<Generation>, adapter: Adapter, pace: Pace, threads: usize) -> (History, u64) {
    let test = generation.tests.iter().find(|test| test.name == "factory").unwrap();
    let cells = Vec::from_iter(test.groups.iter().filter(|it| &*it.name != "crowd").flat_map(|it| it.cells()));
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let (mut run, mut history) = (Run::with_mods(generation, test, pace, adapter.mods()), History::new());
        while run.tick() {
            let world = run.server.mod_host().unwrap().world_state(PROBE);
            let machines = run.server.machines();
            let look = |cell: &_| machines.look(machines.at(*cell).unwrap()).clone();
            history.push((world, cells.iter().map(look).collect()));
        }
        assert_eq!(Vec::from_iter(run.failures.iter().map(|it| &*it.message)), [""; 0]);
        (history, run.server.machines().steps())
    })
}

#[test]
fn sleep_threads_and_adapters_change_nothing() {
    let generation = factory();
    let (expected, every_step) = play(&generation, Adapter::Native, Pace::EveryTick, 1);
    let (world, machines) = expected.last().unwrap();
    assert!(world["count"].int() > Some(100), "the sleepers hardly ran: {world:?}");
    let bonuses = Vec::from_iter(machines[..10].iter().map(|it| it.slots()[3].amount));
    assert!(bonuses.iter().any(|it| *it != bonuses[0]), "each machine should have its own luck: {bonuses:?}");

    for adapter in [Adapter::Native, Adapter::Wasm] {
        for (pace, threads) in [(Pace::Sleeping, 1), (Pace::Sleeping, 4), (Pace::EveryTick, 4)] {
            let (history, steps) = play(&generation, adapter, pace, threads);
            assert_eq!(history.len(), expected.len());
            for (tick, (got, wanted)) in history.iter().zip(&expected).enumerate() {
                let case = format!("{adapter:?}, {pace:?}, {threads} threads, tick {tick}");
                assert_eq!(got.0, wanted.0, "{case}");
                got.1.iter().zip(&wanted.1).for_each(|(got, wanted)| assert_eq!(got, wanted, "{case}"));
            }
            assert!(pace == Pace::EveryTick || steps < every_step / 10, "nothing slept");
        }
    }
}
