//! Structures, and the traits that their parts lend.

use packwright_content::{Side, turned};

use crate::script::{after, passes, reload};

/// Facing north from the origin, its first `B` is at [1, 0, 1] and its last at [-1, 0, 1]. Coils lie above those.
const CONTENT: &str = r##"
item = { ore = {}, bar = {}, gem = {}, junk = {} }
tag.block = { hatches.values = ["input", "output"], coils.values = ["copper", "gold"] }
recipe_type.blasting.duration = 10
recipe.bar = { type = "blasting", inputs = ["ore"], outputs = ["bar"] }
recipe.gem = { type = "blasting", inputs = ["bar"], outputs = ["gem"], conditions = [{ type = "value", name = "coil", min = 2 }] }
[block]
casing = {}
copper.values.coil = 1
gold.values.coil = 2
input.machine = "input"
output.machine = "output"
tube.pipe.type = "items"
oven = { machine = "oven", properties.facing.values = ["north", "east", "south", "west"] }
[machine]
oven = { recipe_type = "blasting", structure = "oven", values.coil.type = "int" }
input.traits = [{ name = "input", type = "items", io = "in" }]
output.traits = [{ name = "output", type = "items", io = "out", push = ["down"] }]
chest.traits = [{ name = "items", type = "items", io = "none", slots = 4 }]
[structure.oven]
layers = [["BBB", ".@."], ["C C", "..."]]
key.B = { block = ["casing", "#hatches"], limits = { input = { min = 1 }, "#hatches" = { max = 2 } } }
key.C = { block = "#coils", same = true, sets = "coil" }
"##;

const OVEN: &str = "block oven 0,0,0
    block input 1,0,1
    block casing 0,0,1
    block output -1,0,1
    block left=copper 1,1,1
    block right=copper -1,1,1\n";

#[track_caller]
fn oven(script: &str) -> [packwright_server::Server; 2] {
    passes(CONTENT, &format!("{OVEN}{script}"))
}

#[test]
fn a_structure_stands_only_the_way_that_its_core_faces() {
    let lopsided = CONTENT.replace("\"C C\"", "\"C..\"");
    let facings = [
        ("north", ["1,0,1", "0,0,1", "-1,0,1", "1,1,1"]),
        ("east", ["-1,0,1", "-1,0,0", "-1,0,-1", "-1,1,1"]),
        ("south", ["-1,0,-1", "0,0,-1", "1,0,-1", "-1,1,-1"]),
        ("west", ["1,0,-1", "1,0,0", "1,0,1", "1,1,-1"]),
    ];
    for (built, [input, casing, output, coil]) in facings {
        let parts = format!("block input {input}\nblock casing {casing}\nblock output {output}\nblock gold {coil}");
        for (facing, _) in facings {
            let formed = format!("0 oven is formed = {}", facing == built);
            passes(&lopsided, &format!("block oven 0,0,0 facing = '{facing}'\n{parts}\n{formed}"));
        }
        passes(&lopsided, &format!("machine oven 0,0,0\n{parts}\n0 oven is formed = true"));
        let at = turned([1, 0, 1].into(), Side::named(built).unwrap());
        let ready_made = format!(
            "block oven 0,0,0 facing = '{built}', structure = {{ B = 'casing', C = 'gold' }}
             block input {},0,{}\n0 oven is formed = true",
            at.x, at.z
        );
        passes(&lopsided, &ready_made);
    }
}

#[test]
fn each_flaw_is_named() {
    let flawed = |from, to, answer| passes(CONTENT, &format!("{}0 oven why {answer}", OVEN.replace(from, to)));
    flawed("block casing 0,0,1", "", "Needs Casing, Input or Output at [0, 0, 1]");
    flawed("casing 0,0,1", "casing 0,1,1", "Needs Casing, Input or Output at [0, 0, 1] (2 blocks are wrong)");
    flawed("casing 0,0,1", "casing 0,0,1 count = [1, 2, 1]", "Needs air at [0, 1, 1]");
    flawed("right=copper", "gold", "Needs Copper at [-1, 1, 1], to match the others");
    flawed("block input", "block more=casing", "Needs at least 1 of Input, and has 0");
    flawed("block casing", "block more=input", "Needs at most 2 of Input or Output, and has 3");
    oven("block junk=gold 1,0,0\n0 oven is formed = true");
}

#[test]
fn parts_with_too_many_slots_between_them_do_not_form() {
    let bins: String =
        (0..4).map(|n| format!("{{ name = 'b{n}', type = 'items', io = 'in', slots = 1024 }},")).collect();
    let content = format!(
        "block.bin.machine = 'bin'\nmachine = {{ bin.traits = [{bins}], core.structure = 'row' }}
         structure.row = {{ layers = [['@BBBBBBBBBBBBBBB']], key.B = 'bin' }}"
    );
    passes(&content, "machine core 0,0,0 structure = {}\n0 core why Its parts have too many slots");
}

#[test]
fn the_weakest_coil_sets_the_value() {
    let script = "0 input input += 1 bar
        9 oven why Gem: needs Coil to be at least 2 (it is 1)
        10 left do break = true
        10 oven is formed = false, values.coil = 0";
    oven(script);
    let script =
        format!("{}0 input input += 1 bar\n10 output has output = {{ gem = 1 }}", OVEN.replace("=copper", "=gold"));
    passes(CONTENT, &script);
    let mixed = OVEN.replace("left=copper", "gold") + "0 oven is formed = true, values.coil = 1";
    passes(&CONTENT.replace("same = true", "same = false"), &mixed);
}

#[test]
fn lent_traits_keep_their_own_places_for_transfers_and_nothing_is_polled() {
    let script = "block tube 2,0,1
        machine supply=chest 3,0,1
        machine store=chest -1,-1,1
        0 supply items += 2 junk
        0 supply items += 3 ore
        5 input has input = { ore = 2 }
        15 store has items = { bar = 1 }
        5000 store has items = { bar = 3 }
        5000 supply has items = { junk = 2 }
        5000 input why Bar: needs 1 Ore";
    let [_, mut sleeping] = oven(script);
    assert!(sleeping.machines().steps() < 60);
}

#[test]
fn breaking_a_wall_a_hatch_or_the_core_in_mid_run_loses_nothing() {
    let broken = |name, script| oven(&format!("0 input input += 3 ore\n15 {name} do break = true\n{script}"));
    let rebuilt = "15 input has input = { ore = 2 }
        15 oven is status = 'idle', formed = false
        30 casing do place = true
        50 output has output = { bar = 3 }";
    broken("casing", rebuilt);
    broken("input", "15 input is gave = { input = 1, ore = 2 }\n15 output has output = { bar = 1 }");
    broken("output", "15 output is gave = { output = 1, bar = 1 }\n15 input has input = { ore = 2 }");
    broken(
        "oven",
        "15 oven is gave = { oven = 1 }\n15 input has input = { ore = 2 }\n15 output has output = { bar = 1 }",
    );
    let refilled = "0 input input += 1 ore\n1 input input += 64 junk\n";
    oven(&format!("{refilled}5 input do break = true\n5 oven has overflow = {{ ore = 1 }}"));
    oven(&format!("{refilled}5 oven do break = true\n5 oven is gave = {{ oven = 1, ore = 1 }}"));
}

/// It faces the oven's back from the other side, and would come first by position.
const RIVAL: &str = "block rival=oven 0,0,0 facing = 'north'\n0 rival do break = true\n1 rival do place = true\n";

fn shared(script: &str) -> [packwright_server::Server; 2] {
    let first = OVEN.replace("oven 0,0,0", "oven 0,0,2 facing = 'south'");
    passes(CONTENT, &format!("{first}{RIVAL}{script}"))
}

#[test]
fn a_part_belongs_to_the_first_structure_formed_and_passes_on_when_that_breaks() {
    let script = "0 input input += 1 ore
        4 rival why The block at [1, 0, 1] belongs to another structure
        4 oven is status = 'working'
        5 oven do break = true
        5 rival is formed = true, status = 'working'
        6 oven do place = true
        15 oven is formed = false
        15 output has output = { bar = 1 }";
    shared(script);
}

#[test]
fn a_reload_leaves_a_run_with_its_structure_and_its_parts() {
    for mut server in shared("0 input input += 2 ore\n7 oven is progress = 4") {
        reload(&mut server, &CONTENT.replace("item = { ", "item = { aaa = {}, "));
        assert_eq!(after(&mut server, 5, [0, 0, 2]), "working 9/10:");
        assert_eq!(after(&mut server, 1, [-1, 0, 1]), "idle 0/0: 1 bar");
    }
}

#[test]
fn a_reload_that_unmakes_the_structure_or_its_outlet_refunds_the_run() {
    let edits = [
        ("\"C C\"", "\"CCC\"", ["idle 0/0: 1 ore", "idle 0/0: | 1 ore"]),
        ("io = \"out\"", "io = \"none\"", ["idle 0/0: 2 ore", "idle 0/0:"]),
    ];
    for (from, to, hatch_and_core) in edits {
        for mut server in oven("0 input input += 2 ore\n4 oven is progress = 4") {
            reload(&mut server, &CONTENT.replace(from, to));
            assert_eq!([[1, 0, 1], [0; 3]].map(|cell| after(&mut server, 20, cell)), hatch_and_core);
        }
    }
}
