//! Random machines, stores, pipes and a multiblock, which all deal in the same few things.

use std::fmt::Write;

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flavour {
    /// With chances, tags, remainders and steam for energy.
    Wild,
    /// What a recipe takes and gives can be read off it.
    Certain,
    /// Mostly steady flows of energy and water, which is where standing orders are kept longest.
    Flowing,
}

const SIDES: [&str; 9] = ["all", "all", "up", "down", "east", "west", "front", "back", "left"];
const CONDITIONS: [&str; 7] = [
    "{ type = 'signal', max = 7 }",
    "{ type = 'signal', min = 1 }",
    "{ type = 'weather', is = 'clear' }",
    "{ type = 'time_of_day', min = 40, max = 260 }",
    "{ type = 'light', min = 14 }",
    "{ type = 'block', at = [0, 0, -1], is = 'air', reverse = true }",
    "{ type = 'height', max = 0 }",
];

struct Author<'a> {
    random: &'a mut Rng,
    is_wild: bool,
    is_flowing: bool,
}

impl Author<'_> {
    fn pick<'o>(&mut self, options: &[&'o str]) -> &'o str {
        options[self.random.usize(..options.len())]
    }

    fn sometimes(&mut self, one_in: u8, text: impl FnOnce(&mut Self) -> String) -> String {
        if self.random.u8(..one_in) == 0 { text(self) } else { String::new() }
    }

    fn conditions(&mut self) -> String {
        self.sometimes(5, |it| it.pick(&CONDITIONS).into())
    }

    fn entries(&mut self, most: u8, is_input: bool, per_tick: bool) -> String {
        let most = if self.is_flowing && !per_tick { 0 } else { most };
        let entry = |it: &mut Self| {
            let what = match it.random.u8(..if it.is_flowing {
                4
            } else if per_tick {
                5
            } else {
                10
            }) {
                0..3 => format!("energy = {}", it.random.u8(1..25)),
                3 => format!("fluid = '{}', amount = {}", it.pick(&["water", "water", "oil"]), it.random.u8(1..9)),
                _ if is_input && it.is_wild => format!("item = '{}'", it.pick(&["a", "b", "c", "#any"])),
                _ => format!("item = '{}', amount = {}", it.pick(&["a", "b", "c"]), it.random.u8(1..3)),
            };
            let chance = if it.is_wild && it.random.u8(..12) == 0 { it.pick(&["0.5", "0"]) } else { "1" };
            format!("{{ {what}, chance = {chance} }},")
        };
        (0..self.random.u8(most.min(self.is_flowing.into())..=most)).map(|_| entry(self)).collect()
    }

    fn gate(&mut self, kind: &str) -> String {
        let filter = match kind {
            "items" => self.sometimes(5, |_| ", filter = '#any'".into()),
            "fluids" => self.sometimes(5, |_| ", filter = 'water'".into()),
            _ => String::new(),
        };
        filter + &self.sometimes(2, |it| format!(", rate = {}", it.random.u8(1..if kind == "items" { 4 } else { 40 })))
    }

    fn store(&mut self, name: &str, kind: &str, io: &str) -> String {
        let mut text = format!("{{ name = '{name}', type = '{kind}', io = '{io}'");
        text += &match kind {
            "items" => format!(", slots = {}", self.random.u8(1..4)),
            "fluids" => format!(", capacity = 150, tanks = {}", self.pick(&["1", "1", "1", "2"])),
            _ => format!(", capacity = {}", self.pick(&["400", "400", "60", "5000"])),
        };
        for (key, one_in) in [("push", if io == "in" { 20 } else { 3 }), ("pull", if io == "out" { 20 } else { 4 })] {
            text += &self
                .sometimes(one_in, |it| format!(", {key} = [{{ side = '{}'{} }}]", it.pick(&SIDES), it.gate(kind)));
        }
        text += &self.sometimes(10, |it| format!(", sides = ['{}']", it.pick(&SIDES)));
        text += &self.sometimes(15, |it| format!(", {} = true", it.pick(&["distinct", "exact"])));
        let may_pay = self.is_wild && kind == "fluids" && io == "in";
        text + &self.sometimes(4, |_| if may_pay { ", as_energy = { fluid = 'water', per = 2 }" } else { "" }.into())
            + " },"
    }

    fn machine(&mut self, name: &str, has_structure: bool) -> String {
        let mut text = format!(
            "[recipe_type.{name}]\nfuel = [{}]\n",
            self.pick(&["'burning'", "", "", ""][self.is_flowing.into()..])
        );
        let is_generator = if self.is_flowing { name == "m0" } else { self.random.u8(..3) == 0 };
        for number in 0..self.random.u8(1..4) {
            write!(text, "[recipe.{name}_{number}]\ntype = '{name}'\nduration = {}\n", self.random.u8(1..50)).unwrap();
            let lists = [
                ("inputs", self.entries(2 - u8::from(is_generator), true, false)),
                ("outputs", self.entries(2 - u8::from(is_generator), false, false)),
                ("tick_inputs", self.entries(2 - u8::from(is_generator) - u8::from(self.is_flowing), true, true)),
                ("tick_outputs", self.entries(if is_generator { 2 } else { 0 }, false, true)),
                ("conditions", self.conditions()),
            ];
            lists.iter().for_each(|(key, list)| writeln!(text, "{key} = [{list}]").unwrap());
        }
        write!(text, "[machine.{name}]\nrecipe_type = '{name}'\ndamping = {}\n", self.random.u8(..4)).unwrap();
        for setting in ["consume_inputs_after_working", "always_search_recipe", "always_modify_recipe"] {
            text += &self.sometimes(4, |_| format!("{setting} = true\n"));
        }
        text += &self.sometimes(10, |_| "start = 'manual'\n".into());
        text += &self.sometimes(4, |it| {
            format!(
                "modifiers = [{{ conditions = [{}], parallel.add = 2, duration.multiply = 0.7 }}]\n",
                it.conditions()
            )
        });
        text += if has_structure { "structure = 'pair'\ntraits = [" } else { "traits = [" };
        for (kind, (prefix, io)) in
            ["items", "fluids", "energy"].into_iter().flat_map(|it| [(it, ("i", "in")), (it, ("o", "out"))])
        {
            let io = if self.random.u8(..10) == 0 { "both" } else { io };
            text += &self.store(&format!("{prefix}_{kind}"), kind, io);
        }
        text + "]\n" + &block(name, 2)
    }
}

/// Each of its copies makes it likelier to be picked.
fn block(machine: &str, copies: u8) -> String {
    let one = |n| {
        format!(
            "[block.{machine}_{n}]\nmachine = '{machine}'\nitem = false\nproperties.facing.values = ['north', 'east', 'south']\n"
        )
    };
    (0..copies).map(one).collect()
}

pub(super) fn random_content(random: &mut Rng, flavour: Flavour) -> String {
    let mut author = Author { random, is_wild: flavour == Flavour::Wild, is_flowing: flavour == Flavour::Flowing };
    let mut text = format!(
        "item = {{ a = {{}}, b.max_stack = 16, c = {{ {} }} }}\nfluid = {{ water = {{}}, oil = {{}} }}\n\
         tag.item.any.values = ['a', 'b']\n[recipe_type.burning]\n\
         [recipe.fuel]\ntype = 'burning'\nduration = {}\ninputs = ['a']\n\
         [block.lever]\nitem = false\nsignal = 15\nemits_when = {{ on = true }}\nproperties.on = {{ values = [false, true], from = 'use' }}\n\
         [structure.pair]\nlayers = [['P', '@']]\nkey.P.block = ['items_store_0', 'fluids_store_0', 'energy_store_0', 'm0_0', 'lever']\n",
        if author.is_wild { author.pick(&["", "remainder = 'b'"]) } else { "" },
        author.random.u8(1..60),
    );
    (0..3).for_each(|number| text += &author.machine(&format!("m{number}"), number == 2));
    for kind in ["items", "fluids", "energy"] {
        let io = author.pick(&["none", "both", "none", "in", "out"]);
        write!(
            text,
            "[machine.{kind}_store]\ntraits = [{}]\n{}",
            author.store("all", kind, io),
            block(&format!("{kind}_store"), 1)
        )
        .unwrap();
        for number in 0..author.random.u8(if kind == "energy" { 3..12 } else { 0..5 }) {
            write!(
                text,
                "[block.{kind}_pipe_{number}]\nitem = false\npipe = {{ type = '{kind}'{} }}\n",
                author.gate(kind)
            )
            .unwrap();
        }
    }
    text
}
