//! Which traits serve which entries, and which recipes a tier accepts.

use crate::script::passes;

/// The machine `m` has `traits` and an `output`. Its recipes take two ticks.
pub(crate) fn machine(traits: &str, keys: &str, recipes: &[(&str, &str)]) -> String {
    let recipe = |(id, keys): &(&str, &str)| format!("recipe.{id} = {{ type = 'work', {keys} }}\n");
    format!(
        "item = {{ a = {{}}, b = {{}}, c = {{}}, x = {{}}, pick.durability = 5, axe.durability = 5 }}
         fluid.steam = {{}}
         recipe_type.work.duration = 2
         {}
         [machine.m]
         recipe_type = 'work'
         traits = [{traits}, {{ name = 'output', type = 'items', io = 'out', slots = 2 }}]
         {keys}",
        recipes.iter().map(recipe).collect::<String>()
    )
}

pub(crate) fn items(name: &str, keys: &str) -> String {
    format!("{{ name = '{name}', type = 'items', slots = 2, {keys} }}")
}

pub(crate) const INPUT_AND_POWER: &str = "{ name = 'input', type = 'items', io = 'in', slots = 2 },
    { name = 'power', type = 'energy', io = 'in', capacity = 1000 }";
pub(crate) const A_TO_X: (&str, &str) = ("x", "inputs = ['a'], outputs = ['x']");
const A_AND_B: (&str, &str) = ("x", "inputs = ['a', 'b'], outputs = ['x']");

#[track_caller]
pub(crate) fn on_m(content: &str, script: &str) -> [packwright_server::Server; 2] {
    passes(content, &format!("machine m 0,0,0\n{script}"))
}

#[test]
fn labelled_entries_use_only_the_traits_that_answer_and_go_first() {
    let traits = [items("one", "io = 'in', slot_names = ['top']"), items("two", "io = 'in'")].join(",");
    let content = machine(&traits, "", &[("x", "inputs = ['a', { item = 'a', slot = 'top' }]")]);
    on_m(&content, "0 m two += 2 a\n4 m why X: needs 1 A in Top\n5 m one += 1 a\n5 m has one = {}, two = { a = 1 }");
}

#[test]
fn both_traits_come_after_in_and_out_traits() {
    let traits = [items("shelf", "io = 'both'"), items("input", "io = 'in'"), items("box", "io = 'none'")].join(",");
    let script = "0 m shelf += 1 a
        0 m input += 1 a
        0 m box += 1 a
        0 m output += 127 x
        0 m has shelf = { a = 1 }, input = {}
        2 m has shelf = {}, output = { x = 128 }
        9 m has shelf = { x = 1 }, box = { a = 1 }";
    on_m(&machine(&traits, "", &[A_TO_X]), script);
}

#[test]
fn a_distinct_trait_serves_a_whole_group_or_none_of_it_and_is_tried_first() {
    let distinct = "io = 'in', distinct = true";
    let traits = [items("pool", "io = 'in'"), items("one", distinct), items("two", distinct)].join(",");
    let script = "0 m one += 1 a
        0 m two += 1 b
        4 m why X: its inputs must all be in the same store
        5 m pool += 1 a
        9 m is status = 'idle'
        10 m pool += 1 b
        10 m two += 1 a
        10 m has pool = { a = 1, b = 1 }, one = { a = 1 }, two = {}
        12 m has pool = {}, one = { a = 1 }";
    on_m(&machine(&traits, "", &[A_AND_B]), script);
}

#[test]
fn a_distinct_trait_takes_all_the_outputs_or_none() {
    let tray = |name| format!("{{ name = '{name}', type = 'items', io = 'out', distinct = true }}");
    let content = machine(&[tray("one"), tray("two")].join(","), "", &[("x", "outputs = ['x', 'b']")]);
    on_m(&content, "0 m output += 128 c\n4 m why X: no one store has room for all its outputs");
}

#[test]
fn a_stray_item_in_an_exact_trait_stops_a_match() {
    let script = "0 m input += 5 a
        0 m input += 1 c
        4 m why X: C must be taken out of Input
        6 m input -= 1 c
        9 m is status = 'idle'
        10 m is status = 'working'";
    on_m(&machine(&items("input", "io = 'in', exact = true"), "", &[A_TO_X]), script);
}

#[test]
fn a_fluid_pays_for_energy_in_whole_units() {
    let tank =
        "{ name = 'steam', type = 'fluids', io = 'in', capacity = 99, as_energy = { fluid = 'steam', per = 2 } }";
    let recipe = "duration = 50, inputs = [{ energy = 5 }], tick_inputs = [{ energy = 3 }]";
    let script = "0 m steam += 75 mB steam
        0 m has steam = { steam = 65 }
        10 m is progress = 10, contents.steam = { steam = 5 }
        11 m is waiting_for = 'input', contents.steam = { steam = 5 }
        11 m why X: needs 6 mB of Steam a tick";
    on_m(&machine(tank, "", &[("x", recipe)]), script);
}

#[test]
fn a_tier_judges_a_recipe_as_it_is_written() {
    let recipes = [
        ("cheap", "inputs = ['a'], tick_inputs = [{ energy = 8 }]"),
        ("dear", "inputs = ['b'], tick_inputs = [{ energy = 9 }]"),
    ];
    let keys = "accepts.tick_energy.max = 8\nmodifiers = [{ tick_inputs.multiply = 4 }]";
    let script = "0 m power += 100 energy
        0 m input += 1 b
        4 m why Dear: takes 9 energy a tick, and this machine accepts at most 8
        5 m input += 1 a
        20 m has input = { b = 1 }, power = 36";
    on_m(&machine(INPUT_AND_POWER, keys, &recipes), script);
}
