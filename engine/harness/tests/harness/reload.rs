//! A reload in the middle of a run.

use glam::IVec3;
use packwright_machines::Pace;
use packwright_server::Server;

use crate::load;

const CONTENT: &str = r#"
item = { ore = {}, bar = {}, slag = {} }
recipe_type.smelting = {}
recipe.bar = { type = "smelting", duration = 10, inputs = ["ore"], outputs = ["bar"] }
[machine.m]
recipe_type = "smelting"
traits = [{ name = "input", type = "items", io = "in", slots = 2 }, { name = "output", type = "items", io = "out" }]
"#;

/// A machine four ticks into its first run, with 99 ore still to smelt.
fn busy_server() -> Server {
    let test = "ticks = 5\nplace = [{ name = 'm', machine = 'm', at = [0, 0, 0] }]\n\
                act = [{ tick = 0, on = 'm', insert = { into = 'input', item = 'ore', amount = 100 } }]";
    let generation = load(CONTENT, test);
    packwright_harness::run(&generation, &generation.tests[0], Pace::Sleeping).server
}

/// Reloads, runs, and returns the slots and the overflow.
fn after(server: &mut Server, content: &str, ticks: u32) -> String {
    server.reload(load(content, "ticks = 1"));
    (0..ticks).for_each(|_| server.tick());
    let catalog = server.catalog().clone();
    let handle = server.machines().at(IVec3::ZERO).unwrap();
    let machine = server.machines().look(handle);
    let show = |it: packwright_content::Stack| match it.amount {
        0 => "- ".into(),
        amount => format!("{amount} {} ", catalog.resource_name(it.resource)),
    };
    format!(
        "{}| {}",
        machine.slots().iter().copied().map(show).collect::<String>(),
        machine.overflow().map(show).collect::<String>()
    )
}

#[test]
fn a_run_finishes_as_it_began_and_the_next_follows_the_edit() {
    let edited =
        CONTENT.replace("duration = 10", "duration = 2").replace("[\"bar\"]", "[{ item = 'bar', amount = 5 }]");
    let (server, edited) = (&mut busy_server(), edited.replace("item = { ", "item = { aaa = {}, "));
    assert_eq!(after(server, &edited, 5), "63 t:ore 36 t:ore - | ");
    assert_eq!(after(server, &edited, 1), "63 t:ore 36 t:ore 1 t:bar | ");
    assert_eq!(after(server, &edited, 3), "61 t:ore 36 t:ore 6 t:bar | ");
}

#[test]
fn a_run_with_nowhere_to_deliver_is_refunded_and_the_excess_overflows() {
    let edited = CONTENT.replace(", slots = 2", "").replace("io = \"out\"", "io = \"none\"");
    assert_eq!(after(&mut busy_server(), &edited, 20), "64 t:ore - | 36 t:ore ");
}

#[test]
fn contents_outlast_the_loss_of_their_pack_and_come_back_with_it() {
    let server = &mut busy_server();
    assert_eq!(after(server, "", 50), "63 t:ore 36 t:ore - | ");
    assert_eq!(after(server, CONTENT, 5), "63 t:ore 36 t:ore - | ");
    assert_eq!(after(server, CONTENT, 1), "63 t:ore 36 t:ore 1 t:bar | ", "its run had six ticks left");
}
