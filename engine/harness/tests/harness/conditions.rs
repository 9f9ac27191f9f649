//! Each type of condition, and that a sleeping machine wakes when its answer changes.

use crate::script::passes;

/// `m` works, on one endless run, while the condition holds.
fn content(conditions: &str) -> String {
    format!(
        r##"
        biome = {{ dunes = {{}}, forest = {{}} }}
        model.glass = {{ parent = "block/cube_all", textures.all = "block/glass", render_type = "translucent" }}
        tag.block.heat.values = ["fire", "lava"]
        recipe_type.work = {{}}
        recipe.run = {{ type = "work", duration = 1_000_000, conditions = [{conditions}] }}
        [machine.m]
        recipe_type = "work"
        values = {{ heat.type = "int", armed.type = "bool" }}
        [block]
        m = {{ machine = "m", properties.facing = {{ values = ["north", "east", "south", "west"], from = "use" }} }}
        stone = {{}}
        lava = {{}}
        glass.model = "glass"
        fire.properties.lit = {{ values = [true, false], from = "use" }}
        lamp = {{ light = 14, emits_when.on = true, properties.on = {{ values = [true, false], from = "use" }} }}
        lever = {{ signal = 9, emits_when.on = true, properties.on = {{ values = [false, true], from = "use" }} }}
        "##
    )
}

#[track_caller]
fn under(conditions: &str, script: &str) {
    let placed = if script.contains("block m ") { "" } else { "block m 0,0,0" };
    let script = ["idle", "working", "waiting"]
        .iter()
        .fold(script.to_owned(), |script, it| script.replace(&format!("is {it}"), &format!("is status = '{it}'")));
    let [_, mut sleeping] = passes(&content(conditions), &format!("{placed}\n{script}"));
    assert!(sleeping.machines().steps() < 40, "it is polled");
}

#[test]
fn weather() {
    let script = "100 m why Run: needs the weather to be rain or thunder
        101 world do weather = 'rain'
        104 m is idle
        105 m is working
        200 world do weather = 'clear'
        200 m is waiting
        300 world do weather = 'thunder'
        300 m is working";
    under("{ type = 'weather', is = ['rain', 'thunder'] }", script);
}

#[test]
fn a_time_of_day_may_wrap_past_sunrise() {
    let script = "0 world do time_of_day = 23800
        98 m why Run: needs the time of day to be 23900 to 50
        100 m is working
        250 m is working
        251 m is waiting
        24099 m is waiting
        24100 m is working
        24101 world do time_of_day = 6000
        24101 m is waiting";
    under("{ type = 'time_of_day', min = 23900, max = 50 }", script);
}

#[test]
fn height_and_biome() {
    under("{ type = 'height', min = 5 }", "block m 0,5,0\n0 m is working");
    under("{ type = 'height', min = 5 }", "block m 1,4,0\n0 m why Run: needs its height to be at least 5");
    let in_dunes = "{ type = 'biome', is = 'dunes' }";
    under(in_dunes, "with biome = 'dunes'\n0 m is working");
    under(in_dunes, "with biome = 'forest'\n0 m why Run: needs the biome to be Dunes");
    under(in_dunes, "0 m is idle");
}

#[test]
fn sky_light_fades_at_dusk_and_in_rain_and_returns_at_dawn() {
    let script = "0 world do time_of_day = 12300
        99 m is working
        100 m is waiting
        100 m why Run: needs the light above it to be at least 12
        11299 m is waiting
        11300 m is working
        12000 world do weather = 'rain'
        12000 m is working
        12001 world do weather = 'thunder'
        12001 m is waiting";
    under("{ type = 'light', min = 12 }", script);
    under("{ type = 'light', min = 4, max = 4 }", "0 world do time_of_day = 18000\n0 m is working");
}

#[test]
fn a_roof_shades_by_the_distance_to_its_edge_and_glass_does_not() {
    let script = "block stone -2,40,-2 count = [5, 1, 5]
        0 m is working
        100 stone do break = true
        100 m is waiting
        200 stone do place = true
        200 m is working";
    under("{ type = 'light', min = 12, max = 12 }", script);
    under("{ type = 'light', min = 15 }", "block glass -2,3,-2 count = [5, 1, 5]\n0 m is working");
    under("{ type = 'light', max = 0 }", "block stone 0,1,0\n0 m is working");
}

#[test]
fn a_lamp_loses_a_level_for_each_step_around_what_is_in_the_way() {
    let script = "block lamp -4,1,0
        block stone -2,1,0
        0 world do time_of_day = 18000
        0 m is working
        100 lamp do use = {}
        100 m is waiting
        200 lamp do use = {}
        200 m is working
        300 stone do break = true
        300 m is waiting";
    under("{ type = 'light', min = 8, max = 8 }", script);
}

#[test]
fn a_block_is_matched_by_tag_and_state() {
    let heated = "{ type = 'block', at = [0, -1, 0], is = '#heat', state.lit = true }";
    let script = "block fire 0,-1,0
        0 m is working
        100 fire do use = {}
        100 m why Run: needs the block below to be Lava or Fire (lit = true)
        200 fire do use = {}
        200 m is working
        300 fire do break = true
        300 m is waiting";
    under(heated, script);
    under(heated, "block lava 0,-1,0\n0 m is working");
    under(
        "{ type = 'block', at = [0, 1, 0], is = 'air' }",
        "block stone 0,1,0\n9 m is idle\n10 stone do break = true\n10 m is working",
    );
}

#[test]
fn a_blocks_offset_turns_with_the_machine() {
    let ahead = "{ type = 'block', at = [1, 0, -2], is = 'stone' }";
    for (facing, cell) in [("north", "1,0,-2"), ("east", "2,0,1"), ("south", "-1,0,2"), ("west", "-2,0,-1")] {
        under(ahead, &format!("block m 0,0,0 facing = '{facing}'\nblock stone {cell}\n0 m is working"));
    }
    let script = "block stone 1,0,-2
        0 m is working
        9 m do use = {}
        9 m why Run: needs the block at [2, 0, 1] to be Stone";
    under(ahead, script);
}

#[test]
fn a_lever_signals_only_the_machines_that_it_touches() {
    let script = "block lever -1,0,0
        block far=lever 1,1,0 state.on = true
        99 m why Run: needs the signal to be at least 9
        100 lever do use = {}
        100 m is working
        200 lever do break = true
        200 m is waiting";
    under("{ type = 'signal', min = 9 }", script);
    under("{ type = 'signal', min = 1, reverse = true }", "0 m do signal = 3\n0 m why Run: needs the signal to be 0");
}

#[test]
fn conditions_on_one_value_are_alternatives_and_those_on_two_are_not() {
    let conditions = "{ type = 'value', name = 'heat', min = 10 }, { type = 'value', name = 'armed', is = true },
        { type = 'value', name = 'heat', is = 3 }";
    let script = "0 m why Run: needs Heat to be at least 10, or Heat to be 3 (it is 0); Needs Armed to be on
        1 m do set.heat = 3
        99 m is idle
        100 m do set.armed = true
        100 m is working
        200 m do set.heat = 4
        200 m is waiting
        300 m do set.heat = 10
        300 m is working";
    under(conditions, script);
}
