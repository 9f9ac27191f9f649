//! Values, starts, tools and refunds.

use crate::{
    script::{after, reload},
    traits::{A_TO_X, INPUT_AND_POWER, machine, on_m},
};

fn with(keys: &str, recipes: &[(&str, &str)]) -> String {
    machine(INPUT_AND_POWER, keys, recipes)
}

const DIG: (&str, &str) = ("x", "inputs = ['a', { item = 'pick', damage = 2 }], outputs = ['x']");

#[test]
fn a_value_repeats_a_modifier_whenever_modifiers_are_next_applied() {
    let keys = "values.level = { type = 'int', max = 3 }\nmodifiers = [{ repeat = 'level', duration.multiply = 0.5 }]";
    for (setting, next) in [("", 40), ("always_modify_recipe = true", 5)] {
        let script = format!("10 m do set.level = 3\n39 m is duration = 40\n40 m is duration = {next}");
        on_m(&with(&format!("{keys}\n{setting}"), &[("x", "duration = 40")]), &script);
    }
}

#[test]
fn a_lock_keeps_other_recipes_out_until_it_is_lifted() {
    let content = with("values.lock.type = 'recipe'", &[A_TO_X, ("y", "inputs = ['b']")]);
    let script = "0 m do set.lock = 'y'
        0 m input += 1 a
        9 m why Y: needs 1 B
        10 m input += 1 b
        19 m has input = { a = 1 }
        20 m do set.lock = false
        20 m is recipe = 'x'
        21 m input += 5 a
        21 m do set.lock = 'y'
        39 m has input = { a = 5 }";
    on_m(&content, script);
}

#[test]
fn a_manual_machine_runs_from_its_start_until_it_cannot_go_on() {
    let script = "0 m input += 2 a
        6 m why X: waiting to be started
        7 m do start = true
        7 m is status = 'working'
        11 m is status = 'idle', contents.output = { x = 2 }
        12 m do start = true
        13 m input += 2 a
        29 m is status = 'idle'
        30 m do start = true
        31 m do interrupt = true
        49 m is status = 'idle', contents.input = { a = 2 }";
    on_m(&with("start = 'manual'", &[A_TO_X]), script);
}

#[test]
fn each_use_does_one_run_and_wears_the_tool_in_the_hand() {
    let recipe = "inputs = ['a', { item = 'pick', slot = 'hand', damage = 2 }], outputs = ['x']";
    let script = "0 m input += 9 a
        1 m do use = {}
        1 m why X: needs 1 Pick in your hand; Use the machine to start it
        2 m do use.item = 'pick'
        2 m is status = 'working', progress = 0, gave = { pick = 1 }
        3 m do use.item = 'pick'
        4 m has output = { x = 1 }
        19 m has input = { a = 8 }
        20 m do use.item = 'pick'
        20 m is gave = { pick = 1 }
        30 m do use.item = 'pick'
        32 m is gave = {}, contents.output = { x = 3 }";
    on_m(&with("start = 'use'", &[("x", recipe)]), script);
}

#[test]
fn only_entries_that_name_the_hand_take_from_it_and_its_refund_goes_to_the_overflow() {
    let content = with("start = 'use'", &[A_TO_X, ("y", "inputs = [{ item = 'b', slot = 'hand' }]")]);
    let script = "0 m do use.item = 'a'
        0 m is status = 'idle'
        1 m do use = { item = 'b', amount = 3 }
        2 m do interrupt = true
        2 m is gave = { a = 1, b = 2 }, contents.overflow = { b = 1 }";
    on_m(&content, script);
}

#[test]
fn a_tool_wears_out_with_the_run_that_reaches_its_durability() {
    let inserts = "0 m input += 9 a\n0 m input += 1 pick\n";
    on_m(&with("", &[DIG]), &format!("{inserts}3 m has input = {{ a = 7, pick = 1 }}\n20 m has input = {{ a = 6 }}"));
    let in_batches = with("modifiers = [{ parallel.multiply = 8 }]", &[DIG]);
    on_m(&in_batches, &format!("{inserts}2 m has input = {{ a = 6 }}, output = {{ x = 3 }}"));
}

#[test]
fn components_from_carries_components_and_wear() {
    let recipes = [
        ("gild", "inputs = ['c'], outputs = [{ item = 'pick', components.gilt = true, slot = 'bench' }]"),
        DIG,
        (
            "forge",
            "inputs = ['b', { item = 'pick', slot = 'bench' }], outputs = [{ item = 'axe', components_from = 'bench' }]",
        ),
    ];
    let content = machine("{ name = 'bench', type = 'items', io = 'both', slots = 3 }", "", &recipes);
    for mut server in on_m(&content, "0 m bench += 1 c\n0 m bench += 1 a\n10 m bench += 1 b") {
        assert_eq!(after(&mut server, 5, [0; 3]), r#"idle 0/0: 1 x, 1 axe{"gilt":true} worn 2"#);
    }
}

#[test]
fn a_refund_that_has_no_room_waits_in_the_overflow() {
    let content =
        with("", &[("x", "duration = 9, inputs = [{ item = 'a', amount = 5 }], tick_inputs = [{ energy = 1 }]")]);
    let script = "0 m input += 5 a
        0 m power += 9 energy
        1 m input += 128 b
        4 m do interrupt = true
        9 m has overflow = { a = 5 }, power = 6
        10 m input -= 128 b
        19 m is status = 'idle', contents.input = {}
        20 m overflow -= 2 a
        21 m do break = true
        21 m is gave = { a = 3 }";
    on_m(&content, script);
}

#[test]
fn a_run_that_has_given_a_per_tick_output_is_not_refunded() {
    let content = with("", &[("x", "duration = 9, inputs = ['a'], tick_outputs = ['x']")]);
    on_m(&content, "0 m input += 1 a\n1 m do break = true\n1 m is gave = { a = 1 }");
    on_m(&content, "0 m input += 1 a\n6 m do break = true\n6 m is gave = { x = 5 }");
}

#[test]
fn running_time_counts_the_ticks_worked_since_it_was_last_idle() {
    let script = "0 m input += 3 a
        0 m power += 3 energy
        9 m is status = 'waiting', running_time = 3
        10 m power += 9 energy
        12 m is running_time = 6
        13 m is status = 'idle', running_time = 0";
    on_m(&with("", &[("x", "inputs = ['a'], tick_inputs = [{ energy = 1 }]")]), script);
}

#[test]
fn values_and_wear_outlast_a_reload_and_the_loss_of_their_pack() {
    let keys = "values.level = { type = 'int', max = 90 }\nmodifiers = [{ repeat = 'level', duration.add = 1 }]";
    let content = with(keys, &[DIG]);
    let script = "0 m input += 2 a\n0 m input += 1 pick\n1 m do set.level = 9";
    for mut server in on_m(&content, script) {
        reload(&mut server, &content.replace("item = { ", "item = { aaa = {}, "));
        assert_eq!(after(&mut server, 2, [0; 3]), "working 0/11: 1 pick worn 4, 1 x");
        reload(&mut server, "");
        reload(&mut server, &content.replace("max = 90", "max = 5"));
        assert_eq!(after(&mut server, 2, [0; 3]), "working 2/11: 1 pick worn 4, 1 x");
        let handle = server.machines().at(glam::IVec3::ZERO).unwrap();
        assert_eq!(server.machines().look(handle).values()[0].number(), 5);
    }
}
