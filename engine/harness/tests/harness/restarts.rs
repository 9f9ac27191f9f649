//! The acts `reload` and `save_and_load`.

use packwright_harness::Run;
use packwright_loader::{Loader, PackSource};
use packwright_machines::Pace;

use crate::{heavy_failures, pack};

const CONTENT: &str = r#"
item = { ore = {}, bar = {} }
recipe_type.smelting = {}
recipe.bar = { type = "smelting", duration = 10, inputs = ["ore"], outputs = ["bar"] }
block.m.machine = "m"
[machine.m]
recipe_type = "smelting"
conditions = [{ type = "light", min = 1 }, { type = "block", at = [0, -1, 0], is = "air" }]
values.heat = { type = "int", min = 0, max = 9 }
traits = [{ name = "input", type = "items", io = "in" }, { name = "output", type = "items", io = "out" }]
"#;
const SCENE: &str = r#"
ticks = 30
place = [{ name = "m", block = "m", at = [0, 0, 0] }]
player = [{ name = "ann", at = [0, 0, 3], items = ["bar"] }]
[[act]]
tick = 0
on = "m"
insert = { into = "input", item = "ore" }
"#;

/// Each line is `act KEYS` or `expect KEYS`, with `;` between keys.
fn scene(lines: &str) -> PackSource {
    let lines = lines.lines().filter_map(|line| line.trim().split_once(' '));
    let tables: String = lines.map(|(table, keys)| format!("[[{table}]]\n{}\n", keys.replace("; ", "\n"))).collect();
    pack(CONTENT, &format!("{SCENE}{tables}"))
}

#[test]
fn every_plain_reload_swaps_the_generation_and_moves_its_numbers() {
    let sources = [scene("act tick = 1; every = 1; reload = {}")];
    let generation = Loader::default().load(&sources).generation.unwrap();
    let mut run = Run::new(&generation, &generation.tests[0], Pace::Sleeping).reloading_from(&sources);
    let mut numbers = Vec::new();
    while numbers.len() < 4 && run.tick() {
        let now = run.server.generation();
        numbers.push((now.items.find("t:ore"), now.blocks.find("t:m"), now.machines.find("t:m")));
    }
    assert!(numbers.array_windows().all(|[a, b]| a.0 != b.0 && a.1 != b.1 && a.2 != b.2), "{numbers:?}");
    assert!(run.failures.is_empty());
}

#[test]
fn acts_and_expectations_follow_names_across_a_reload() {
    let lines = r#"
        act tick = 2; reload.content = 'patch = [{ kind = "machine", id = "m", set = { "values.draught" = { type = "int", min = 0, max = 9 }, traits = [{ name = "output", type = "items", io = "out" }, { name = "input", type = "items", io = "in" }] } }]'
        act tick = 3; on = 'm'; insert = { into = 'input', item = 'ore', amount = 5 }
        act tick = 3; on = 'm'; set.heat = 7
        act tick = 4; on = 'm'; extract = { from = 'input', item = 'ore' }
        expect tick = 4; on = 'm'; values.heat = 7; recipe = 'bar'; contents = { input.ore = 4, output = {} }
        act tick = 5; on = 'm'; break = true
        act tick = 6; on = 'm'; place = true
        act tick = 7; reload = {}
        expect tick = 7; on = 'm'; block = 'm'; gave = { m = 1, ore = 5 }; contents.input = {}"#;
    assert_eq!(heavy_failures(&[scene(lines)]), [""; 0]);
}

#[test]
fn a_world_outlasts_a_save_without_its_pack() {
    let lines = "act tick = 4; reload.without = ['t']
        act tick = 5; on = 'm'; insert = { into = 'input', item = 'ore' }
        act tick = 6; save_and_load = true
        expect tick = 7; on = 'm'; block = 'm'
        expect tick = 7; on = 'ann'; contents.player_inventory.bar = 1
        act tick = 14; reload = {}
        expect tick = 19; on = 'm'; progress = 9
        expect tick = 20; on = 'm'; contents.output.bar = 1";
    assert_eq!(heavy_failures(&[scene(lines)]), ["tick 5: since the reload there is no machine \"t:m\""]);
}

#[test]
fn a_reload_that_does_not_load_fails_the_test() {
    let failures = heavy_failures(&[scene("act tick = 1; reload.content = 'item.gem.remainder = \"oar\"'")]);
    assert!(matches!(&failures[..], [it] if it.starts_with("tick 1: cannot reload") && it.contains("\"oar\"")));
    assert_eq!(
        heavy_failures(&[scene("act tick = 1; reload = { without = ['t'], content = '' }")]),
        ["tick 1: cannot reload: its `content` is for the pack \"t\", which it leaves out"]
    );
}
