//! Rules that the shared cases do not reach. Expected values are worked out from the book's machine rules.

use packwright_machines::Pace;

use crate::{failures, load};

const CONTENT: &str = r##"
item = { a = {}, b = {}, out = {}, bucket = {}, milk.remainder = "bucket", lava = { remainder = "bucket", max_stack = 1 } }
tag.item.a_or_b.values = ["a", "b"]
recipe_type = { burning = {}, mixing = {}, cooking.fuel = ["burning"] }
[recipe]
lava = { type = "burning", duration = 50, inputs = [{ item = "lava", slot = "fuel" }] }
overlap = { type = "mixing", duration = 2, inputs = ["#a_or_b", "a"], outputs = ["out"] }
curds = { type = "mixing", duration = 2, inputs = ["milk"], outputs = ["out"] }
lucky = { type = "mixing", duration = 1, inputs = [{ item = "out", chance = 0 }], outputs = [{ energy = 1, chance = 0.25 }] }
roast = { type = "cooking", duration = 2, inputs = ["a"], outputs = ["out"] }
[machine.mixer]
recipe_type = "mixing"
traits = [
  { name = "input", type = "items", io = "in", slots = 2 },
  { name = "output", type = "items", io = "out", slots = 2 },
  { name = "power", type = "energy", io = "out", capacity = 100000 },
]
[machine.oven]
recipe_type = "cooking"
traits = [
  { name = "input", type = "items", io = "in" },
  { name = "fuel", type = "items", io = "in", filter = "lava" },
  { name = "output", type = "items", io = "out" },
]
"##;

fn test(machine: &str, inserts: &[(&str, &str)], last_tick: u32, expected: &str) -> String {
    let act = |(into, item): &(&str, &str)| {
        format!("{{ tick = 0, on = 'm', insert = {{ into = '{into}', item = '{item}' }} }},")
    };
    format!(
        "ticks = {}\nplace = [{{ name = 'm', machine = '{machine}', at = [0, 0, 0] }}]\nact = [{}]\n\
         expect = [{{ tick = {last_tick}, on = 'm', {expected} }}]",
        last_tick + 1,
        inserts.iter().map(act).collect::<String>()
    )
}

#[track_caller]
fn passes(test: &str) {
    assert_eq!(failures(&load(CONTENT, test), Pace::Sleeping), [""; 0]);
}

#[test]
fn overlapping_entries_match_where_first_fit_does_not() {
    passes(&test("mixer", &[("input", "a"), ("input", "b")], 2, "contents = { input = {}, output = { out = 1 } }"));
    passes(&test("mixer", &[("input", "a")], 2, "status = 'idle', contents = { input = { a = 1 } }"));
}

#[test]
fn a_remainder_comes_with_the_outputs_and_needs_room() {
    passes(&test("mixer", &[("input", "milk")], 1, "status = 'working', contents = { output = {} }"));
    passes(&test("mixer", &[("input", "milk")], 2, "contents = { output = { out = 1, bucket = 1 } }"));
    passes(&test(
        "mixer",
        &[("input", "milk"), ("output", "b")],
        2,
        "status = 'idle', contents = { input = { milk = 1 } }",
    ));
}

#[test]
fn a_fuels_remainder_takes_its_place() {
    passes(&test(
        "oven",
        &[("input", "a"), ("fuel", "lava")],
        0,
        "fuel_time = 49, contents = { fuel = { bucket = 1 } }",
    ));
}

#[test]
fn a_chance_is_won_as_often_as_it_says() {
    let generation = load(CONTENT, &test("mixer", &[("input", "out")], 10_000, "status = 'working'"));
    let mut run = packwright_harness::run(&generation, &generation.tests[0], Pace::Sleeping);
    let handle = run.server.machines().at(glam::IVec3::ZERO).unwrap();
    // The mean is 2,500 and the standard deviation 43.
    assert!(run.server.machines().look(handle).slots()[4].amount.abs_diff(2500) < 5 * 43);
}

#[test]
fn two_things_in_one_cell_fail_the_test() {
    let test = "ticks = 1\nplace = [{ name = 'a', machine = 'oven', at = [0, 0, 0] }, { name = 'b', machine = 'oven', at = [0, 0, 0] }]";
    assert!(failures(&load(CONTENT, test), Pace::Sleeping)[0].contains("already at [0, 0, 0]"));
}
