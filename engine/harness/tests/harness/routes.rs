//! Pushing and pulling between machines that touch.

use crate::script::passes;

const CONTENT: &str = r#"
item = { ore = {}, bar = {}, coal = {}, junk = {} }
recipe_type = { burning = {}, smelting.fuel = ["burning"] }
recipe.coal = { type = "burning", duration = 100, inputs = [{ item = "coal", slot = "fuel" }] }
recipe.bar = { type = "smelting", duration = 2, inputs = [{ item = "ore", slot = "input" }], outputs = ["bar"] }
[machine]
chest.traits = [{ name = "items", type = "items", io = "none", slots = 4 }]
slit.traits = [{ name = "items", type = "items", io = "none", slot_limit = 2, sides = ["front"] }]
[machine.furnace]
recipe_type = "smelting"
traits = [
  { name = "input", type = "items", io = "in" },
  { name = "fuel", type = "items", io = "in" },
  { name = "output", type = "items", io = "out", push = ["east"] },
]
"#;

/// With the machine `m`, whose trait `items` has these routes.
fn with(routes: &str) -> String {
    format!("{CONTENT}[machine.m]\ntraits = [{{ name = 'items', type = 'items', io = 'none', slots = 4, {routes} }}]")
}

#[test]
fn a_push_and_a_pull_keep_to_their_filters_and_rates() {
    let routes = "pull = [{ side = 'up', rate = 3 }], push = [{ side = 'down', filter = 'ore', rate = 2 }]";
    // A trait pushes before it pulls.
    let script = "machine m 0,0,0
        machine top=chest 0,1,0
        machine bottom=chest 0,-1,0
        0 top items += 7 ore
        0 m has items = { ore = 3 }
        1 m has items = { ore = 4 }
        1 bottom has items = { ore = 2 }
        50 top items += 5 junk
        50 m has items = { junk = 3 }
        99 m has items = { junk = 5 }
        99 bottom has items = { ore = 7 }";
    passes(&with(routes), script);
}

#[test]
fn sides_turn_with_the_machine_and_left_is_as_seen_from_before_it() {
    let [north, east, south, west] = ["0,0,-1", "1,0,0", "0,0,1", "-1,0,0"];
    let facings = [
        ("north", [north, south, east, west, north]),
        ("east", [east, west, south, north, north]),
        ("south", [south, north, west, east, north]),
        ("west", [west, east, north, south, north]),
    ];
    for (facing, cells) in facings {
        for (side, cell) in ["front", "back", "left", "right", "north"].into_iter().zip(cells) {
            let others = [north, east, south, west].into_iter().filter(|it| *it != cell).zip(0..);
            let others: String = others.map(|(cell, n)| format!("machine c{n}=chest {cell}\n")).collect();
            let script = format!(
                "machine m 0,0,0 facing = '{facing}'\nmachine chest {cell}\n{others}
                 0 m items += 8 ore\n0 chest has items = {{ ore = 8 }}"
            );
            passes(&with(&format!("push = ['{side}']")), &script);
        }
    }
}

#[test]
fn a_machine_that_is_turned_pushes_the_new_way() {
    let content = with("push = ['front']")
        + "\n[block.m]\nmachine = 'm'\nproperties.facing = { values = ['north', 'east'], from = 'use' }";
    let script = "block m 0,0,0
        machine chest 1,0,0
        0 m items += 8 ore
        9 chest has items = {}
        10 m do use = {}
        10 chest has items = { ore = 8 }";
    passes(&content, script);
}

#[test]
fn a_trait_is_reached_only_from_its_sides_and_what_it_cannot_take_goes_to_the_others() {
    let script = "machine m 0,0,0
        machine open=slit 1,0,0 facing = 'west'
        machine shut=slit -1,0,0 facing = 'west'
        machine chest 0,1,0
        0 m items += 10 ore
        0 open has items = { ore = 2 }
        0 shut has items = {}
        0 chest has items = { ore = 8 }";
    passes(&with("push = ['all']"), script);
}

#[test]
fn sides_share_evenly_and_the_odd_ones_go_by_turns() {
    let script = "machine m 0,0,0
        machine ends=chest -1,0,0 count = [2, 1, 1], spacing = 2
        machine top=chest 0,1,0
        0/7 m items += 4 ore
        14 ends has items = { ore = 4 }
        14 top has items = { ore = 4 }
        56 ends has items = { ore = 12 }";
    passes(&with("push = ['all']"), script);
}

#[test]
fn transfers_run_by_position_so_a_line_toward_greater_x_takes_one_tick() {
    let line = "machine first=m 0,0,0\nmachine middle=m 1,0,0\nmachine last=m 2,0,0\n";
    let east = "machine chest 3,0,0\n0 first items += 1 ore\n0 chest has items = { ore = 1 }";
    passes(&with("push = ['east']"), &format!("{line}{east}"));
    let west = "machine chest -1,0,0\n0 last items += 1 ore\n1 chest has items = {}\n2 chest has items = { ore = 1 }";
    passes(&with("push = ['west']"), &format!("{line}{west}"));
}

#[test]
fn a_push_goes_where_recipes_would_take_it_from_and_an_output_leaves_on_the_tick_it_is_made() {
    let script = "machine m 0,1,0
        machine furnace 0,0,0
        machine chest 1,0,0
        0 m items += 3 coal
        0 furnace has input = {}, fuel = { coal = 3 }
        1 m items += 1 ore
        6 chest has items = {}
        7 chest has items = { bar = 1 }
        8 m items += 70 junk
        9 furnace has input = { junk = 64 }, fuel = { coal = 2 }, output = {}";
    passes(&with("push = ['down']"), script);
}

#[test]
fn a_pull_takes_no_inputs_away_and_brings_only_what_recipes_could_use() {
    let content = with("pull = ['down']").replace(
        "\"input\", type = \"items\", io = \"in\"",
        "\"input\", type = \"items\", io = \"in\", pull = [\"west\"]",
    );
    let script = "machine m 0,1,0
        machine furnace 0,0,0
        machine chest -1,0,0
        0 chest items += 2 junk
        0 chest items += 2 coal
        0 chest items += 2 ore
        0 furnace output += 1 bar
        9 chest has items = { junk = 2, coal = 2 }
        9 furnace has input = { ore = 2 }
        9 m has items = { bar = 1 }";
    passes(&content, script);
}
