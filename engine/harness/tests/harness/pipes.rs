//! Networks of pipes. They all run along x here, with machines above and below.

use crate::script::passes;

const CONTENT: &str = r#"
item = { ore = {}, bar = {}, junk = {} }
fluid = { water = {}, oil = {} }
recipe_type = { generating = {}, lighting = {}, smelting = {} }
[recipe]
generate = { type = "generating", duration = 1_000_000, tick_outputs = [{ energy = 10 }] }
light = { type = "lighting", duration = 1_000_000, tick_inputs = [{ energy = 4 }] }
bar = { type = "smelting", duration = 2, inputs = ["ore"], outputs = ["bar"] }
[block]
cable.pipe = { type = "energy" }
wire.pipe = { type = "energy", rate = 3 }
tube.pipe = { type = "items" }
hose.pipe = { type = "fluids" }
sieve.pipe = { type = "fluids", filter = "oil" }
[machine]
source.traits = [{ name = "power", type = "energy", io = "out", capacity = 1000 }]
sink.traits = [{ name = "power", type = "energy", io = "in", capacity = 100 }]
battery.traits = [{ name = "power", type = "energy", io = "none", capacity = 1_000_000 }]
generator = { recipe_type = "generating", traits = [{ name = "power", type = "energy", io = "out", capacity = 50 }] }
lamp = { recipe_type = "lighting", traits = [{ name = "power", type = "energy", io = "in", capacity = 8 }] }
chest.traits = [{ name = "items", type = "items", io = "none", slots = 4 }]
feeder.traits = [{ name = "items", type = "items", io = "none", slots = 4, push = [{ side = "down", rate = 2 }] }]
well.traits = [{ name = "tank", type = "fluids", io = "out", capacity = 1000, tanks = 2 }]
tank.traits = [{ name = "tank", type = "fluids", io = "both", capacity = 1000 }]
[machine.furnace]
recipe_type = "smelting"
traits = [{ name = "input", type = "items", io = "in", slots = 2 }, { name = "output", type = "items", io = "out" }]
"#;

#[test]
fn takers_share_evenly_however_far_they_are_and_the_odd_ones_go_by_turns() {
    let script = "block cable 0,0,0 count = [41, 1, 1]
        machine source 0,1,0
        machine sink 0,-1,0 count = [3, 1, 1], spacing = 20
        0/10 source power += 10 energy
        20 sink has power = 10
        299 sink has power = 100
        309 source has power = 10";
    passes(CONTENT, script);
}

#[test]
fn stores_take_the_surplus_and_cover_the_shortfall_but_do_not_fill_each_other() {
    let script = "block cable 0,0,0 count = [3, 1, 1]
        machine source 0,1,0
        machine sink 0,-1,0
        machine one=battery 1,1,0
        machine two=battery 2,1,0
        0 source power += 160 energy
        0 sink has power = 100
        0 one has power = 30
        1 one power += 100 energy
        9 two has power = 30
        10 sink power -= 90 energy
        10 source power += 10 energy
        10 sink has power = 100
        10 one has power = 80
        10 two has power = 0";
    passes(CONTENT, script);
}

#[test]
fn a_pipes_rate_and_filter_hold_where_it_meets_a_trait() {
    let script = "block cable 0,0,0 count = [2, 1, 1], spacing = 2
        block wire 1,0,0
        machine source 0,1,0
        machine near=sink 1,1,0
        machine far=sink 2,1,0
        0 source power += 200 energy
        0 far has power = 100
        9 near has power = 30";
    passes(CONTENT, script);
    let script = "block hose 0,0,0
        block sieve 1,0,0
        machine well 0,1,0
        machine tank 1,1,0
        0 well tank += 70 mB water
        5 well tank += 30 mB oil
        5 tank has tank = { oil = 30 }";
    passes(CONTENT, script);
}

#[test]
fn networks_split_and_join_as_pipes_come_and_go_and_types_do_not_mix() {
    let script = "block ends=cable 0,0,0 count = [2, 1, 1], spacing = 2
        block middle=cable 1,0,0
        block tube 0,0,1 count = [3, 1, 1]
        machine source 0,1,0
        machine sink 2,1,0
        0/1 source power += 1 energy
        10 middle do break = true
        19 sink has power = 10
        20 middle do place = true
        20 sink has power = 21
        30 sink do break = true
        40 sink do place = true
        40 sink has power = 11";
    passes(CONTENT, script);
}

#[test]
fn an_input_takes_only_what_a_recipe_could_use_and_products_go_to_the_store() {
    let script = "block tube 0,0,0 count = [2, 1, 1]
        machine furnace 0,1,0
        machine chest 1,1,0
        0 chest items += 5 junk
        0 chest items += 3 ore
        0 furnace has input = { ore = 3 }
        99 furnace has input = {}, output = {}
        99 chest has items = { junk = 5, bar = 3 }";
    passes(CONTENT, script);
}

#[test]
fn a_store_that_pushes_into_a_pipe_fills_other_stores() {
    let script = "block tube 0,0,0 count = [2, 1, 1]
        machine feeder 0,1,0
        machine chest 1,-1,0
        0 feeder items += 9 junk
        2 chest has items = { junk = 6 }
        9 chest has items = { junk = 9 }";
    passes(CONTENT, script);
}

#[test]
fn a_steady_network_sleeps() {
    // The generator first gives on tick 1. The lamp fills, starts on tick 5, and first draws on tick 6.
    let script = "block cable 0,1,0 count = [2, 1, 1]
        machine generator 0,0,0
        machine lamp 0,1,-1
        machine battery 1,2,0
        5000 lamp is progress = 4995
        5000 battery has power = 30012";
    let [_, mut sleeping] = passes(CONTENT, script);
    assert!(sleeping.machines().steps() < 50 && sleeping.machines().solves() < 50);
}
