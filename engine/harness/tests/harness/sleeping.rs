//! Sleeping changes what is computed, never what happens.

use std::fmt::Write;

use fastrand::Rng;
use packwright_machines::Pace;

use crate::load;

fn pick<'a>(random: &mut Rng, options: &[&'a str]) -> &'a str {
    options[random.usize(..options.len())]
}

fn entries(random: &mut Rng, most: usize, items: &[&str]) -> String {
    let entry = |_| {
        let what = match random.u8(..5) {
            0 => format!("energy = {}", random.u8(1..9)),
            1 => format!("fluid = 'water', amount = {}", random.u8(1..9)),
            _ => format!("item = '{}', amount = {}", pick(random, items), random.u8(1..3)),
        };
        format!("{{ {what}, chance = {} }},", pick(random, &["1", "1", "1", "1", "1", "1", "0.5", "0"]))
    };
    (0..most).map(entry).collect()
}

/// A machine whose lists overlap, whose traits feed themselves, and whose items leave remainders.
fn random_pack(random: &mut Rng) -> (String, String) {
    let (inputs, items) = (["a", "b", "c", "#any"], ["a", "b", "c"]);
    let conditions = ["", "", "", "{ type = 'signal', max = 7 }", "{ type = 'weather', is = 'clear' }"];
    let mut content = format!(
        "item = {{ a = {{}}, b.max_stack = 16, c = {{ {} }} }}\nfluid.water = {{}}\ntag.item.any.values = ['a', 'b']\n\
         recipe_type = {{ burning = {{}}, work.fuel = [{}] }}\n\
         recipe.fuel = {{ type = 'burning', duration = {}, inputs = ['{}'], conditions = [{}] }}\n",
        pick(random, &["", "remainder = 'b'"]),
        pick(random, &["", "'burning'"]),
        random.u8(1..40),
        pick(random, &inputs),
        pick(random, &conditions),
    );
    for number in 0..random.u8(1..4) {
        write!(content, "[recipe.r{number}]\ntype = 'work'\nduration = {}\n", random.u8(1..40)).unwrap();
        for (key, names) in
            [("inputs", &inputs[..]), ("outputs", &items), ("tick_inputs", &inputs), ("tick_outputs", &items)]
        {
            let count = random.usize(..if key == "tick_outputs" { 2 } else { 3 });
            writeln!(content, "{key} = [{}]", entries(random, count, names)).unwrap();
        }
        writeln!(content, "conditions = [{}]", pick(random, &conditions)).unwrap();
    }
    write!(content, "[machine.m]\nrecipe_type = 'work'\ndamping = {}\n", random.u8(..4)).unwrap();
    for setting in ["consume_inputs_after_working", "always_search_recipe", "always_modify_recipe"] {
        writeln!(content, "{setting} = {}", random.bool()).unwrap();
    }
    let modifier =
        format!("{{ conditions = [{}], parallel.add = 2, duration.multiply = 0.7 }}", pick(random, &conditions));
    write!(content, "modifiers = [{}]\ntraits = [", pick(random, &["", &modifier])).unwrap();
    for (name, io) in [("i", pick(random, &["in", "both"])), ("o", pick(random, &["out", "both"]))] {
        write!(
            content,
            "{{ name = '{name}', type = 'items', io = '{io}', slots = 4 }},\
             {{ name = '{name}f', type = 'fluids', io = '{io}', tanks = 2, capacity = 150 }},\
             {{ name = '{name}e', type = 'energy', io = '{io}', capacity = 400 }},"
        )
        .unwrap();
    }
    let mut test = String::from(
        "ticks = 400\nplace = [{ name = 'm', machine = 'm', at = [0, 0, 0], count = [3, 1, 1] }]\nact = [",
    );
    let resources =
        ["item = 'a', amount = 40", "item = 'b', amount = 20", "item = 'c', amount = 30"].map(|it| ("", it));
    let mut verbs = vec!["weather = 'rain'".to_owned(), "weather = 'clear'".into()];
    verbs.extend(
        ["signal = 0", "signal = 9", "suspend = false", "suspend = false"].map(|verb| format!("on = 'm', {verb}")),
    );
    verbs.extend(random.bool().then(|| "on = 'm', suspend = true".into()));
    for (suffix, what) in resources.into_iter().chain([("f", "fluid = 'water', amount = 200"), ("e", "energy = 300")]) {
        verbs.push(format!("on = 'm', insert = {{ into = 'i{suffix}', {what} }}"));
        verbs.push(format!("on = 'm', extract = {{ from = 'o{suffix}', {what} }}"));
    }
    for verb in verbs {
        writeln!(test, "{{ tick = {}, every = {}, {verb} }},", random.u8(..60), random.u8(60..)).unwrap();
    }
    (content + "]", test + "]")
}

#[test]
fn random_machines_end_the_same_asleep_and_stepped() {
    let (mut asleep_steps, mut all_steps) = (0, 0);
    for seed in 0..1500 {
        let (content, test) = random_pack(&mut Rng::with_seed(seed));
        let generation = load(&content, &test);
        let [mut asleep, mut stepped] = [Pace::Sleeping, Pace::EveryTick]
            .map(|pace| packwright_harness::run(&generation, &generation.tests[0], pace).server);
        for cell in generation.tests[0].groups[0].cells() {
            let handle = asleep.machines().at(cell).unwrap();
            assert_eq!(
                asleep.machines().look(handle),
                stepped.machines().look(handle),
                "seed {seed}\n{content}\n{test}"
            );
        }
        asleep_steps += asleep.machines().steps();
        all_steps += stepped.machines().steps();
    }
    assert!(asleep_steps * 3 < all_steps, "{asleep_steps} of {all_steps}");
}

#[test]
fn a_machine_with_nothing_to_do_is_stepped_only_until_it_has_searched() {
    let test = "ticks = 10000\nplace = [{ name = 'm', machine = 'm', at = [0, 0, 0], count = [100, 1, 100] }]";
    let generation = load("recipe_type.work = {}\nmachine.m.recipe_type = 'work'", test);
    let mut run = packwright_harness::run(&generation, &generation.tests[0], Pace::Sleeping);
    // Each is stepped when placed, and the four in five that may not search on that tick once more.
    assert_eq!(run.server.machines().steps(), 10_000 + 8_000);
}
