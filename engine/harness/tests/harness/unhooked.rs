//! A mod costs nothing to the machines that it does not hook.

use packwright_harness::Run;
use packwright_loader::{Loader, PackSource};
use packwright_machines::Pace;
use packwright_sources::Sources;

const TEST: &str = r#"
ticks = 2000
place = [{ name = "furnace", machine = "core:furnace", at = [0, 0, 0] }]
act = [
  { tick = 0, on = "furnace", insert = { into = "input", item = "core:clay_ball", amount = 64 } },
  { tick = 0, on = "furnace", insert = { into = "fuel", item = "core:coal", amount = 64 } },
]
expect = [{ tick = 1999, on = "furnace", status = "working" }]
"#;

#[test]
fn with_no_subscriber_a_tick_calls_no_mod_and_allocates_nothing() {
    let mut packs = Sources::read(&[] as &[&str]).unwrap().packs().to_vec();
    let manifest = "format = 1\nid = 't'\nversion = '1.0.0'\ndependencies = { core = '1', hearth = '1' }";
    packs.push(PackSource::from_files("t", [("pack.toml", manifest), ("tests/a.toml", TEST)]));
    let generation = Loader::default().load(&packs).generation.unwrap();
    let mut run = Run::new(&generation, generation.tests.iter().find(|it| it.pack == "t").unwrap(), Pace::EveryTick);
    // The first run and the first fuel build the indexes and grow the buffers.
    (0..300).for_each(|_| assert!(run.tick()));
    let steps = run.server.machines().steps();
    let allocations = allocation_counter::measure(|| (0..1600).for_each(|_| run.server.tick())).count_total;
    assert_eq!((allocations, run.server.machines().steps() - steps), (0, 1600));
    while run.tick() {}
    assert!(run.failures.is_empty(), "{:?}", run.failures);
    assert_eq!(run.server.mod_host().unwrap().calls(), 0);
}
