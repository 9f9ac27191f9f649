//! Pack tests with one line for each placement, act and expectation. `KEYS` are as in a pack's test.
//!
//! ```text
//! with KEYS
//! machine [NAME=]ID X,Y,Z [KEYS]        or `block`
//! TICK[/EVERY] NAME TRAIT += 2 ore      or `-=`; `50 mB water`; `10 energy`
//! TICK[/EVERY] NAME do KEYS             the NAME `world` stands for none
//! TICK NAME is KEYS
//! TICK NAME has CONTENTS
//! TICK NAME why TEXT                    the whole answer, with `; ` between its lines
//! ```

use std::{collections::BTreeMap, sync::Arc};

use glam::IVec3;
use packwright_content::{DEFAULT_LANGUAGE, Stack};
use packwright_harness::Run;
use packwright_machines::{Listener, Pace};
use packwright_menus::Wording;
use packwright_server::Server;

use crate::load;

#[derive(Default)]
struct Script<'a> {
    head: String,
    tables: String,
    last_tick: u64,
    cells: BTreeMap<&'a str, IVec3>,
    answers: Vec<(u64, IVec3, &'a str)>,
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn stack_keys(text: &str) -> String {
    match text.split(' ').collect::<Vec<_>>()[..] {
        [amount, "energy"] => format!("energy = {amount}"),
        [amount, "mB", fluid] => format!("fluid = '{fluid}', amount = {amount}"),
        [amount, item] => format!("item = '{item}', amount = {amount}"),
        _ => panic!("{text:?} is not a stack"),
    }
}

impl<'a> Script<'a> {
    fn toml(&self) -> String {
        let list = |key| {
            let rows = self.tables.lines().map(first_word).filter(|(own, _)| *own == key);
            format!("{key} = [{}]\n", rows.map(|(_, keys)| format!("\n{{ {keys} }},")).collect::<String>())
        };
        format!("ticks = {}\n{}\n{}", self.last_tick + 1, self.head, ["place", "act", "expect"].map(list).concat())
    }

    fn read(&mut self, line: &'a str) {
        let (first, rest) = first_word(line);
        let (name, (third, keys)) = (first_word(rest).0, first_word(first_word(rest).1));
        if first == "with" {
            return self.head = rest.into();
        }
        if let "machine" | "block" = first {
            let (name, id) = name.split_once('=').unwrap_or((name, name));
            let cell: Vec<i32> = third.split(',').map(|it| it.parse().unwrap()).collect();
            self.cells.insert(name, IVec3::from_slice(&cell));
            let comma = if keys.is_empty() { "" } else { ", " };
            return self.tables += &format!("place name = '{name}', {first} = '{id}', at = [{third}]{comma}{keys}\n");
        }
        let tick = first.split('/').next().unwrap().parse().unwrap();
        self.last_tick = self.last_tick.max(tick);
        let on = if name == "world" { String::new() } else { format!("on = '{name}', ") };
        let when = format!("tick = {}, {on}", first.replace('/', ", every = "));
        self.tables += &match (third, first_word(keys)) {
            (_, ("+=", stack)) => format!("act {when}insert = {{ into = '{third}', {} }}\n", stack_keys(stack)),
            (_, ("-=", stack)) => format!("act {when}extract = {{ from = '{third}', {} }}\n", stack_keys(stack)),
            ("do", _) => format!("act {when}{keys}\n"),
            ("is", _) => format!("expect {when}{keys}\n"),
            ("has", _) => format!("expect {when}contents = {{ {keys} }}\n"),
            ("why", _) => return self.answers.push((tick, self.cells[name], keys)),
            _ => panic!("{line:?} is not a line of a script"),
        };
    }
}

/// Runs a script, which must pass.
#[track_caller]
pub(crate) fn play(content: &str, text: &str, pace: Pace, listeners: &[Arc<dyn Listener>]) -> Server {
    let mut script = Script::default();
    text.lines().map(str::trim).filter(|line| !line.is_empty()).for_each(|line| script.read(line));
    let generation = load(content, &script.toml());
    let mut run = Run::new(&generation, &generation.tests[0], pace);
    listeners.iter().for_each(|listener| run.server.machines().listen(listener.clone()));
    let mut failures = Vec::new();
    while run.tick() {
        let now = run.server.machines().now();
        for (tick, cell, expected) in script.answers.iter().filter(|(tick, ..)| tick + 1 == now) {
            let actual = why(&mut run.server, *cell);
            failures.extend((actual != *expected).then(|| format!("tick {tick}: why: {expected}, actual {actual}")));
        }
    }
    failures.extend(run.failures.iter().map(|it| format!("{} {:?}", it.message, it.help)));
    assert!(failures.is_empty(), "{pace:?}:\n{}", failures.join("\n"));
    run.server
}

/// Returns the world of each pace: stepped on every tick, then sleeping.
#[track_caller]
pub(crate) fn passes(content: &str, script: &str) -> [Server; 2] {
    passes_with(content, script, &[])
}

#[track_caller]
pub(crate) fn passes_with(content: &str, script: &str, listeners: &[Arc<dyn Listener>]) -> [Server; 2] {
    [play(content, script, Pace::EveryTick, listeners), play(content, script, Pace::Sleeping, listeners)]
}

pub(crate) fn why(server: &mut Server, cell: IVec3) -> String {
    let (catalog, handle) = (server.catalog().clone(), server.machines().at(cell).unwrap());
    Wording { catalog: &catalog, language: DEFAULT_LANGUAGE }.why(handle, server.machines()).join("; ")
}

pub(crate) fn reload(server: &mut Server, content: &str) {
    server.reload(load(content, "ticks = 1"));
}

/// Runs `ticks`, and describes a machine: `working 3/10: 2 ore, 1 pick worn 4 | 5 ore`. After the bar is its overflow.
pub(crate) fn after(server: &mut Server, ticks: u32, cell: [i32; 3]) -> String {
    (0..ticks).for_each(|_| server.tick());
    let (catalog, handle) = (server.catalog().clone(), server.machines().at(cell.into()).unwrap());
    let machine = server.machines().look(handle);
    let show = |Stack { resource, amount }| {
        let wear = if resource.wear > 0 { format!(" worn {}", resource.wear) } else { String::new() };
        let name = catalog.resource_name(packwright_content::Resource { wear: 0, ..resource });
        format!(" {amount} {}{wear}", name.replace("t:", ""))
    };
    let list = |all: Vec<Stack>| Vec::from_iter(all.into_iter().filter(|it| !it.is_empty()).map(show)).join(",");
    let (slots, overflow) = (list(machine.slots().to_vec()), list(machine.overflow().collect()));
    let bar = if overflow.is_empty() { "" } else { " |" };
    format!("{} {}/{}:{slots}{bar}{overflow}", machine.status().name(), machine.progress(), machine.duration())
}
