//! "Why is it not running?", word for word. Conditions, traits, structures and hooks check their own answers.

use glam::IVec3;

use crate::{
    script::{reload, why},
    traits::{A_TO_X, INPUT_AND_POWER, items, machine, on_m},
};

#[test]
fn each_thing_that_is_missing_is_named_with_its_amount() {
    let traits = format!("{INPUT_AND_POWER}, {{ name = 'tank', type = 'fluids', io = 'in', capacity = 100 }}");
    let recipe = "inputs = [{ item = 'a', amount = 3 }, { fluid = 'steam', amount = 50 }, { energy = 20 }], \
                  tick_inputs = [{ energy = 5, slot = 'power' }]";
    let script = "0 m why X: needs 3 A; Needs 50 mB of Steam; Needs 20 energy; Needs 5 energy a tick in Power
        1 m input += 1 a
        1 m tank += 10 mB steam
        1 m power += 19 energy
        1 m why X: needs 2 more A; Needs 40 mB more of Steam; Needs 1 more energy
        2 m input += 2 a
        2 m tank += 40 mB steam
        2 m power += 1 energy
        2 m why X: about to start
        5 m why
        6 m why X: needs 5 energy a tick in Power
        7 m do suspend = true
        7 m why X: paused";
    on_m(&machine(&traits, "", &[("x", recipe)]), script);
}

#[test]
fn a_long_list_of_alternatives_is_cut_short() {
    let asking = |names| machine(INPUT_AND_POWER, "", &[("x", &format!("inputs = [{{ item = {names} }}]"))]);
    on_m(&asking("['a', 'b', 'c']"), "0 m why X: needs 1 A, B or C");
    on_m(&asking("['a', 'b', 'c', 'x']"), "0 m why X: needs 1 A, B or 2 others");
}

#[test]
fn an_input_that_looks_present_or_could_never_be_says_what_is_amiss() {
    let gilt = "{ item = 'a', components.gilt = true }";
    let recipes = [("x", &*format!("inputs = [{gilt}]")), ("gild", &format!("inputs = ['b'], outputs = [{gilt}]"))];
    let content = machine(INPUT_AND_POWER, "values.lock = { type = 'recipe', default = 'x' }", &recipes);
    on_m(&content, "0 m input += 1 a\n0 m why X: needs 1 A with {\"gilt\":true}");
    let content = machine(INPUT_AND_POWER, "", &[("x", "inputs = [{ fluid = 'steam', amount = 5 }]")]);
    on_m(&content, "0 m why X: needs 5 mB of Steam, and has no place for it");
}

#[test]
fn the_nearest_recipe_is_the_one_that_lacks_least_of_those_that_use_what_is_there() {
    let recipes = [("one", "inputs = ['x']"), ("three", "inputs = ['a', 'b', 'c']"), ("two", "inputs = ['b', 'pick']")];
    let script = "0 m why One: needs 1 X
        1 m input += 1 b
        1 m why Two: needs 1 Pick
        2 m input += 1 a
        2 m why Three: needs 1 C";
    on_m(&machine(INPUT_AND_POWER, "", &recipes), script);
}

#[test]
fn outputs_that_have_no_room_are_named_before_and_after_a_run() {
    let content = machine(INPUT_AND_POWER, "", &[("x", "inputs = ['a'], outputs = [{ item = 'x', amount = 5 }]")]);
    on_m(&content, "0 m input += 1 a\n0 m output += 126 x\n0 m why X: no room for 3 X");
    on_m(&content, "0 m input += 1 a\n1 m output += 128 b\n2 m why X: no room for 5 X");
}

#[test]
fn a_modified_recipe_is_judged_as_it_would_run() {
    let content = machine(INPUT_AND_POWER, "modifiers = [{ inputs.multiply = 3 }]", &[A_TO_X]);
    on_m(&content, "0 m input += 1 a\n0 m why X: needs 2 more A");
}

#[test]
fn fuel_that_is_there_but_cannot_be_lit_says_why() {
    let traits = [items("input", "io = 'in'"), items("fuel", "io = 'in'")].join(",");
    let content = machine(&traits, "", &[A_TO_X]).replace("c = {}", "c.remainder = 'b'").replace(
        "recipe_type.work.duration = 2",
        "recipe_type = { burning = {}, work.fuel = ['burning'] }
         recipe.c = { type = 'burning', inputs = ['c'], conditions = [{ type = 'signal', max = 0 }] }",
    );
    let script = "0 m input += 1 a
        0 m why X: needs fuel
        1 m fuel += 2 c
        1 m do signal = 1
        1 m why X: needs the signal to be 0
        2 m do signal = 0
        2 m output += 65 x
        9 m why X: no room for 1 B";
    on_m(&content, script);
}

#[test]
fn a_machine_with_nothing_to_run_says_so() {
    on_m(&machine(INPUT_AND_POWER, "", &[]), "0 m why No pack has a recipe for this machine");
    on_m("machine.m = {}", "0 m why");
    let lockable = |recipes| machine(INPUT_AND_POWER, "values.lock.type = 'recipe'", recipes);
    for mut server in on_m(&lockable(&[A_TO_X]), "0 m do set.lock = 'x'") {
        reload(&mut server, &lockable(&[("y", "inputs = ['a']")]));
        assert_eq!(why(&mut server, IVec3::ZERO), "Locked to t:x, which is not one of its recipes");
        reload(&mut server, "");
        assert_eq!(why(&mut server, IVec3::ZERO), "Its pack is not loaded");
    }
}
