//! Levers, tools and buttons, worked with the mouse of a whole client.

use packwright_client::Button;

use crate::fixture::{Desk, alone};

const CONTENT: &str = r#"
item = { log = {}, plank = {}, axe.durability = 2 }
recipe_type = { chopping = {}, sawing = {} }
[recipe]
chop = { type = "chopping", duration = 2, inputs = ["log", { item = "axe", slot = "hand", damage = 1 }], outputs = ["plank"] }
saw = { type = "sawing", duration = 1000, inputs = ["log"], outputs = ["plank"] }
[block]
rock = {}
lever = { signal = 15, emits_when.on = true, properties.on = { values = [false, true], from = "use" } }
stump.machine = "stump"
saw.machine = "saw"
mill.machine = "mill"
hatch.machine = "hatch"
[structure.mill]
layers = [["@", "H"]]
key.H = "hatch"
[machine]
hatch.traits = [{ name = "input", type = "items", io = "in" }]
mill = { recipe_type = "sawing", structure = "mill", traits = [{ name = "output", type = "items", io = "out" }] }
[machine.stump]
recipe_type = "chopping"
start = "use"
traits = [{ name = "input", type = "items", io = "in" }, { name = "output", type = "items", io = "out" }]
[machine.saw]
recipe_type = "sawing"
traits = [{ name = "input", type = "items", io = "in" }, { name = "output", type = "items", io = "out" }]
values = { speed = { type = "int", min = 0, max = 25, step = 10 }, lock.type = "recipe", loud.type = "bool" }
[terrain.flat]
rock = "rock"
relief = 0
start_items = ["axe", { item = "log", amount = 5 }]
"#;

/// The player starts out looking at this cell.
const AHEAD: &str = "at = [0, 0, -2]";
const WITH_LOGS: &str = "contents.input.log = 5";

fn start(content: &str, start_blocks: &str) -> Desk {
    Desk::sit(alone(&format!("{content}start_blocks = [{start_blocks}]")), 0)
}

impl Desk {
    fn text(&self, path: &str) -> String {
        self.replica().readings().values[&format!("machine.{path}")].to_string()
    }

    fn amounts(&self) -> Vec<u64> {
        self.replica().menu().unwrap().slots.iter().map(|stack| stack.amount).collect()
    }
}

#[test]
fn a_lever_starts_and_stops_the_machine_beside_it() {
    let content = CONTENT.replace("duration = 1000", "duration = 1000, conditions = [{ type = 'signal', min = 1 }]");
    let blocks = format!("{{ block = 'lever', {AHEAD} }}, {{ block = 'saw', at = [0, 0, -3], {WITH_LOGS} }}");
    let mut game = start(&content, &blocks);
    let lever = game.replica().body().cell() - glam::IVec3::Z * 2;
    let saw = game.server.machines().at(lever - glam::IVec3::Z).unwrap();
    for expected in ["aaa:lever[on=false] idle", "aaa:lever[on=true] working", "aaa:lever[on=false] waiting"] {
        let replica = game.replica();
        let state = replica.catalog().state_name(replica.world().get(lever).unwrap());
        assert_eq!(format!("{state} {}", game.server.machines().look(saw).status().name()), expected);
        game.click(Button::Secondary);
    }
}

#[test]
fn using_a_machine_wears_the_held_tool_and_without_one_opens_its_menu() {
    let mut game = start(CONTENT, &format!("{{ block = 'stump', {AHEAD}, {WITH_LOGS} }}"));
    for (amount, wear) in [(1, 1), (0, 0)] {
        game.click(Button::Secondary);
        let (held, menu) = (game.replica().inventory().slots[0], game.replica().menu());
        assert_eq!((held.amount, held.resource.wear, menu), (amount, wear, None));
    }
    game.click(Button::Secondary);
    assert_eq!(game.amounts(), [3, 2, 0]);
    assert_eq!(game.text("why"), "Chop: needs 1 Axe in your hand\nUse the machine to start it");
}

#[test]
fn a_generated_screens_buttons_pause_the_machine_and_set_its_values() {
    let mut game = start(CONTENT, &format!("{{ block = 'saw', {AHEAD}, {WITH_LOGS} }}"));
    game.click(Button::Secondary);
    let presses = [
        ("machine:pause", "status", "Paused"),
        ("machine:resume", "status", "Working"),
        ("less:speed", "values.speed.text", "0"),
        ("more:speed", "values.speed.text", "10"),
        ("more:speed", "values.speed.text", "20"),
        ("more:speed", "values.speed.text", "25"),
        ("toggle:loud", "values.loud.text", "On"),
        ("toggle:lock", "values.lock.text", "Saw"),
        ("toggle:lock", "values.lock.text", "Any"),
    ];
    for (element, path, expected) in presses {
        game.press(element);
        assert_eq!(game.text(path), expected, "{element}");
    }
}

#[test]
fn a_manual_machine_has_start_and_stop() {
    let content = CONTENT.replace("[machine.saw]", "[machine.saw]\nstart = 'manual'");
    let mut game = start(&content, &format!("{{ block = 'saw', {AHEAD}, {WITH_LOGS} }}"));
    game.click(Button::Secondary);
    assert_eq!(game.text("why"), "Saw: waiting to be started");
    game.press("machine:start");
    assert_eq!((game.text("status"), game.amounts()), ("Working".into(), vec![4, 0]));
    game.press("machine:stop");
    assert_eq!((game.text("status"), game.amounts()), ("Idle".into(), vec![5, 0]));
}

#[test]
fn a_hatchs_menu_has_its_own_slots_and_its_cores_status() {
    let mut game = start(CONTENT, &format!("{{ block = 'hatch', {AHEAD} }}, {{ block = 'mill', at = [1, 0, -2] }}"));
    game.click(Button::Secondary);
    assert_eq!(game.text("why"), "Saw: needs 1 Log");
    game.key("ShiftLeft", true);
    game.point_at("own1");
    game.click(Button::Primary);
    assert_eq!((game.text("status"), game.amounts()), ("Working".into(), vec![4]));
}
