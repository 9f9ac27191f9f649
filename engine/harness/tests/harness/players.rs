//! The verbs and expectations of players that the built-in packs' tests leave out, and how each fails.

use crate::{heavy_failures, pack};

const CONTENT: &str = r#"
item = { ore = {}, bar = {} }
machine.bin.traits = [{ name = "items", type = "items", io = "none", slots = 3 }]
machine.jar.traits = [{ name = "lid", type = "items", io = "none" }]
block.bin = { machine = "bin", hardness = 4 }
block.jar = { machine = "jar" }
block.lamp.properties.facing = { values = ["north", "east", "south", "west"], from = "look" }
"#;
const SCENE: &str = r#"
ticks = 12
place = [
  { name = "bin", block = "bin", at = [0, 0, -3] },
  { name = "top", block = "air", at = [0, 1, -3] },
  { name = "side", block = "air", at = [3, 0, 0] },
  { name = "far", block = "lamp", at = [0, 0, 20] },
  { block = "lamp", at = [4, 0, 0] },
]
player = [{ name = "ann", at = [0, 0, 0], items = [{ item = "ore", amount = 10 }, "bin", "lamp", "jar"] }]
"#;

/// Each line is `TICK KEYS`. Acts are by Ann.
fn failures(acts: &str, expectations: &str) -> Vec<String> {
    let tables = |lines: &str, by: &str| {
        let lines = lines.lines().filter_map(|line| line.trim().split_once(' '));
        lines.map(|(tick, keys)| format!("{{ tick = {tick}, {by}{keys} }},\n")).collect::<String>()
    };
    let test = format!("{SCENE}act = [{}]\nexpect = [{}]", tables(acts, "by = 'ann', "), tables(expectations, ""));
    heavy_failures(&[pack(CONTENT, &test)])
}

#[test]
fn every_kind_of_click_reaches_the_server() {
    let acts = "0 on = 'bin', open = true
        0 click = { in = 'player_inventory' }
        0 spread = { in = 'items', slots = [0, 1, 2], one_each = true }
        1 click = { in = 'items', slot = 1, how = 'part' }
        2 click = { in = 'items', slot = 0, how = 'gather' }
        3 click = { how = 'part' }
        3 click = { in = 'items', slot = 2 }
        4 click = { in = 'items', slot = 2, how = 'drop_one' }
        5 click = { in = 'items', slot = 2, hotbar = 1 }
        6 click = { in = 'items', slot = 2, how = 'drop_all' }
        7 click = { in = 'player_inventory', slot = 2 }
        7 click = {}
        8 select = 1
        8 drop = 'one'
        9 drop = 'all'";
    let expectations = "0 on = 'ann', cursor.ore = 7, contents.items.ore = 3
        1 on = 'ann', cursor.ore = 6, slots.items.1.ore = 2
        2 on = 'ann', cursor.ore = 10, contents.items = {}
        3 on = 'bin', contents.items.ore = 9
        4 ground.ore = 2
        5 on = 'ann', slots = { items.2.bin = 1, player_inventory.1.ore = 8 }
        7 ground = { ore = 2, bin = 1, lamp = 1 }
        8 ground = { ore = 3, bin = 1, lamp = 1 }
        9 ground = { ore = 10, bin = 1, lamp = 1 }";
    assert_eq!(failures(acts, expectations), [""; 0]);
}

#[test]
fn a_name_follows_its_cell_when_a_player_replaces_the_machine() {
    let acts = "0 on = 'bin', break = true
        5 select = 3
        5 on = 'side', place = true
        6 command = 'setblock 0 0 -3 bin'
        6 select = 2
        6 on = 'top', place = true";
    let expectations = "3 on = 'bin', status = 'idle'
        4 on = 'bin', status = 'idle'
        5 on = 'side', block = 'jar'
        6 on = 'bin', status = 'idle'
        6 on = 'ann', told = 'set [0, 0, -3]'
        6 on = 'top', block = 'air'
        7 on = 'top', block = 'lamp', state.facing = 'north'";
    assert_eq!(
        failures(acts, expectations),
        ["tick 4: the state of \"bin\" at [0, 0, -3]: expected a machine, actual nothing"]
    );
}

#[test]
fn an_act_that_the_server_would_ignore_fails_with_why() {
    let acts = "0 click = { in = 'items' }
        1 on = 'far', break = true
        2 on = 'bin', open = true
        2 click = { in = 'items', slot = 3 }
        3 click = { in = 'lid' }
        4 press = 'pannel'
        5 rejoin = true
        6 leave = true
        6 eat = true";
    let expected = [
        "tick 0: \"ann\" has no menu open",
        "tick 1: \"ann\" is at [0, 0, 0], and cannot reach [0, 0, 20]",
        "tick 2: \"ann\" has \"t:bin\" open, where the last slot of \"items\" is 2",
        "tick 3: \"ann\" has \"t:bin\" open, which has no container \"lid\": expected one of: items, player_inventory, worn",
        "tick 4: \"ann\" has a screen with no element \"pannel\": did you mean \"panel\"?",
        "tick 5: \"ann\" has not left",
        "tick 7: \"ann\" has left",
        "tick 8: \"ann\" has left",
    ];
    assert_eq!(failures(acts, "8 on = 'ann', food = 20"), expected);
}

#[test]
fn each_expectation_fails_with_both_values() {
    let cases = [
        ("on = 'ann', menu = 'bin'", "menu of \"ann\": expected t:bin, actual none"),
        ("on = 'ann', cursor.ore = 1", "cursor of \"ann\": expected { \"t:ore\" = 1 }, actual {}"),
        ("on = 'ann', contents.worn.bar = 1", "contents.worn of \"ann\": expected { \"t:bar\" = 1 }, actual {}"),
        ("on = 'ann', contents.items = {}", "\"ann\" has no menu open"),
        (
            "on = 'ann', slots.player_inventory.0 = {}",
            "slots.player_inventory.0 of \"ann\": expected {}, actual { \"t:ore\" = 10 }",
        ),
        ("on = 'ann', wear = 2", "wear of \"ann\": expected 2, actual 0"),
        ("on = 'ann', health = 2", "health of \"ann\": expected 2, actual 20"),
        ("on = 'ann', food = 2", "food of \"ann\": expected 2, actual 20"),
        ("on = 'ann', told = 'hello'", "told of \"ann\": expected \"hello\", actual \"\""),
        ("on = 'top', block = 'lamp'", "block of \"top\" at [0, 1, -3]: expected t:lamp, actual air"),
        ("on = 'far', state.facing = 'east'", "state.facing of \"far\" at [0, 0, 20]: expected east, actual north"),
        ("on = 'top', framed.ore = 1", "framed of \"top\" at [0, 1, -3]: expected { \"t:ore\" = 1 }, actual {}"),
        ("ground.ore = 1", "ground: expected { \"t:ore\" = 1 }, actual {}"),
    ];
    for (keys, message) in cases {
        assert_eq!(failures("", &format!("1 {keys}")), [format!("tick 1: {message}")]);
    }
}
