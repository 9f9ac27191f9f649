//! Faults that are common in other engines.

use crate::script::{after, passes, reload};

const CONTENT: &str = r##"
item = { a = {}, b = {}, c = {}, x = {}, y = {}, mould = {}, log = {}, charcoal = {} }
fluid.oil = {}
tag.item = { a_or_b.values = ["a", "b"], b_or_c.values = ["b", "c"] }
recipe_type = { mixing = {}, burning = {}, charring.fuel = ["burning"] }
[machine.m]
recipe_type = "mixing"
traits = [
  { name = "input", type = "items", io = "in", slots = 3 },
  { name = "output", type = "items", io = "out" },
  { name = "oil", type = "fluids", io = "in", capacity = 1_000_000_000_000_000 },
  { name = "power", type = "energy", io = "out", capacity = 1_000_000_000_000_000 },
]
"##;

/// The machine `m` with more keys, and recipes that take ten ticks.
fn mixer(keys: &str, recipes: &[(&str, &str)]) -> String {
    let recipe = |(id, keys): &(&str, &str)| format!("{id} = {{ type = 'mixing', duration = 10, {keys} }}\n");
    format!("{CONTENT}{keys}\n[recipe]\n{}", recipes.iter().map(recipe).collect::<String>())
}

const A_TO_X: (&str, &str) = ("x", "inputs = ['a'], outputs = ['x']");

#[test]
fn a_recipe_whose_inputs_are_a_subset_of_anothers_does_not_hide_it() {
    let script = "machine m 0,0,0
        0 m input += 2 a
        0 m input += 1 b
        0 m is recipe = 'y'
        11 m output -= 1 y
        11 m is recipe = 'x'";
    passes(&mixer("", &[A_TO_X, ("y", "inputs = ['a', 'b'], outputs = ['y']")]), script);
}

#[test]
fn overlapping_tags_match_in_whatever_order_the_slots_are() {
    let content = mixer("", &[("x", "inputs = ['#a_or_b', '#b_or_c', 'c'], outputs = ['x']")]);
    for [first, second, third] in ["abc", "acb", "bac", "bca", "cab", "cba"].map(|it| [&it[..1], &it[1..2], &it[2..]]) {
        let inserts = format!("0 m input += 1 {first}\n0 m input += 1 {second}\n0 m input += 1 {third}");
        passes(&content, &format!("machine m 0,0,0\n{inserts}\n10 m has input = {{}}, output = {{ x = 1 }}"));
    }
    passes(&content, "machine m 0,0,0\n0 m input += 1 b\n0 m input += 1 c\n10 m has input = { b = 1, c = 1 }");
}

#[test]
fn two_outputs_that_each_fit_alone_but_not_together_do_not_start() {
    let script = "machine m 0,0,0\n0 m input += 1 a\n20 m has input = { a = 1 }, output = {}";
    passes(&mixer("", &[("x", "inputs = ['a'], outputs = ['x', 'y']")]), script);
    let twice = "inputs = ['a'], outputs = [{ item = 'x', amount = 40 }, { item = 'x', amount = 40, chance = 0.01 }]";
    passes(&mixer("", &[("x", twice)]), script);
}

#[test]
fn a_batch_voids_no_outputs_and_does_not_multiply_a_catalyst() {
    let recipe = "inputs = ['a', { item = 'mould', chance = 0 }], outputs = [{ item = 'x', amount = 10 }]";
    let script = "machine m 0,0,0
        0 m input += 20 a
        0 m input += 1 mould
        0 m has input = { a = 8, mould = 1 }
        99 m has input = { a = 8, mould = 1 }, output = { x = 60 }";
    passes(&mixer("modifiers = [{ parallel.multiply = 16, inputs.multiply = 2 }]", &[("x", recipe)]), script);
}

#[test]
fn a_modifier_is_not_applied_again_on_each_repeat() {
    for setting in ["", "always_modify_recipe = true"] {
        let keys = format!("{setting}\nmodifiers = [{{ duration.multiply = 0.5, outputs.multiply = 2 }}]");
        let script = "machine m 0,0,0\n0 m input += 9 a\n20 m is duration = 5, contents.output = { x = 8 }";
        passes(&mixer(&keys, &[A_TO_X]), script);
    }
}

#[test]
fn amounts_do_not_overflow_in_a_large_batch() {
    // 2^49 × 2^15 is 2^64, and a search for the largest batch comes upon that.
    let recipe =
        "inputs = [{ fluid = 'oil', amount = 562_949_953_421_312 }], outputs = [{ energy = 562_949_953_421_312 }]";
    let script = "machine m 0,0,0
        0 m oil += 1_000_000_000_000_000 mB oil
        30 m has oil = { oil = 437_050_046_578_688 }, power = 562_949_953_421_312";
    for parallel in ["32768", "65535", "1e9"] {
        passes(&mixer(&format!("modifiers = [{{ parallel.multiply = {parallel} }}]"), &[("x", recipe)]), script);
    }
    let huge = format!("modifiers = [{}]", "{ outputs.multiply = 1e9, parallel.multiply = 1e9 },".repeat(5));
    passes(&mixer(&huge, &[A_TO_X]), "machine m 0,0,0\n0 m input += 9 a\n30 m has input = { a = 9 }, output = {}");
}

#[test]
fn a_blocked_machine_wakes() {
    let script = "machine m 0,0,0
        0 m input += 2 a
        1 m output += 64 y
        999 m is waiting_for = 'output', progress = 10
        1000 m output -= 64 y
        1000 m is status = 'working', progress = 0, contents.output = { x = 1 }
        1011 m output += 62 x
        1011 m input += 1 a
        2001 m output -= 1 x
        2004 m is status = 'idle'
        2005 m is status = 'working'";
    let [_, mut sleeping] = passes(&mixer("", &[A_TO_X]), script);
    assert!(sleeping.machines().steps() < 20);
}

#[test]
fn a_machine_eats_neither_its_own_fuel_nor_its_own_output() {
    let content = mixer("", &[])
        + r#"
        burn_log = { type = "burning", duration = 100, inputs = ["log"] }
        burn_charcoal = { type = "burning", duration = 100, inputs = ["charcoal"] }
        char = { type = "charring", duration = 10, inputs = [{ item = "log", slot = "input" }], outputs = ["charcoal"] }
        [machine.kiln]
        recipe_type = "charring"
        traits = [
          { name = "input", type = "items", io = "in" },
          { name = "fuel", type = "items", io = "in" },
          { name = "output", type = "items", io = "out" },
        ]"#;
    let script = "machine kiln 0,0,0
        0 kiln input += 1 log
        0 kiln output += 5 charcoal
        19 kiln is status = 'idle', contents = { input = { log = 1 }, output = { charcoal = 5 } }
        20 kiln fuel += 3 log
        99 kiln has input = {}, fuel = { log = 2 }, output = { charcoal = 6 }";
    passes(&content, script);
}

#[test]
fn a_reload_that_removes_the_recipe_of_a_run_lets_it_finish() {
    let keys = "always_modify_recipe = true";
    for mut server in passes(&mixer(keys, &[A_TO_X]), "machine m 0,0,0\n0 m input += 3 a\n4 m is progress = 4") {
        reload(&mut server, &mixer(keys, &[]));
        assert_eq!(after(&mut server, 5, [0; 3]), "working 9/10: 2 a");
        assert_eq!(after(&mut server, 99, [0; 3]), "idle 0/0: 2 a, 1 x");
    }
}

#[test]
fn a_reload_that_shrinks_a_full_machine_loses_nothing() {
    let content = mixer("", &[]);
    let shrunk = content.replace("slots = 3", "slot_limit = 10").replace("1_000_000_000_000_000", "100");
    for mut server in passes(&content, "machine m 0,0,0\n0 m input += 192 a\n0 m oil += 500 mB oil") {
        reload(&mut server, &shrunk);
        let shown = after(&mut server, 1, [0; 3]);
        assert_eq!(shown, "idle 0/0: 10 a, 100 ~oil | 182 a, 400 ~oil");
        reload(&mut server, &content);
        assert_eq!(after(&mut server, 1, [0; 3]), "idle 0/0: 64 a, 64 a, 64 a, 500 ~oil");
    }
}
