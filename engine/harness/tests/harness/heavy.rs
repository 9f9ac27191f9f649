//! A twin must notice whatever differs.

use glam::IVec3;
use packwright_actors::PlayerKey;
use packwright_content::{Deed, Setting, Sky, Stack, Weather};
use packwright_harness::{Run, Twin};
use packwright_machines::Pace;
use packwright_server::Server;
use packwright_sources::Sources;

use crate::{heavy_failures, heavy_failures_within, load, pack};

const CONTENT: &str = r#"
item = { ore = {}, bar = {} }
block.rock = {}
recipe_type.smelting = {}
recipe.bar = { type = "smelting", duration = 10, inputs = ["ore"], outputs = ["bar"] }
[machine.m]
recipe_type = "smelting"
values.heat = { type = "int", min = 0, max = 9 }
traits = [{ name = "input", type = "items", io = "in" }, { name = "output", type = "items", io = "out" }]
"#;
const TEST: &str = r#"
ticks = 9
place = [{ name = "m", machine = "m", at = [5, 0, 0] }]
player = [{ name = "ann", at = [0, 0, 0], items = ["bar"] }]
act = [{ tick = 0, on = "m", insert = { into = "input", item = "ore", amount = 4 } }]
"#;
const MACHINE: IVec3 = IVec3::new(5, 0, 0);
const ANN: PlayerKey = PlayerKey([0; 32]);

/// What fails when the run alone is meddled with before tick 4.
fn planted(meddle: impl Fn(&mut Server)) -> String {
    let generation = load(CONTENT, TEST);
    let mut run = Run::new(&generation, &generation.tests[0], Pace::Sleeping);
    let mut twin = Twin::of(&run);
    while run.tick() && twin.keeps_up_with(&mut run) {
        if run.server.machines().now() == 4 {
            meddle(&mut run.server);
        }
    }
    Vec::from_iter(run.failures.iter().map(|it| &*it.message)).join("\n")
}

#[test]
fn a_difference_in_a_machine_is_reported_by_tick_cell_and_field() {
    assert_eq!(planted(|_| {}), "");
    let in_machine = |meddle: fn(&mut packwright_machines::Machines, _)| {
        planted(|server| {
            let handle = server.machines().at(MACHINE).unwrap();
            meddle(server.machines(), handle)
        })
    };
    assert_eq!(
        in_machine(|all, it| all.change(it, |machine| machine.slots_mut()[0].amount = 2)),
        "tick 4: slots.input.0 of the machine at [5, 0, 0] is 2 t:ore, but 3 t:ore in the twin"
    );
    assert_eq!(
        in_machine(|all, it| all.perform(it, Deed::Suspend)),
        "tick 4: status of the machine at [5, 0, 0] is Suspended, but Working in the twin"
    );
    assert_eq!(
        in_machine(|all, it| all.set_value(it, 0, Setting::Number(3))),
        "tick 4: values of the machine at [5, 0, 0] is [Number(3)], but [Number(0)] in the twin"
    );
    assert_eq!(
        in_machine(|all, _| drop(all.remove(MACHINE))),
        "tick 4: kind of the machine at [5, 0, 0] is nothing, but t:m in the twin"
    );
}

#[test]
fn so_is_one_in_the_sky_a_block_an_entity_or_a_player() {
    let rain = planted(|server| server.machines().set_sky(Sky { weather: Weather::Rain, time_of_day: 4 }));
    assert!(rain.starts_with("tick 4: sky of the world is"), "{rain}");
    assert_eq!(
        planted(|server| _ = server.console("setblock 3 2 -1 rock")),
        "tick 4: block of the cell [3, 2, -1] is t:rock, but air in the twin"
    );
    let dropped = planted(|server| server.character_mut(ANN).unwrap().drop_held(true));
    assert!(dropped.starts_with("tick 4: kind of entity 1 is 1 t:bar, dropped"), "{dropped}");
    assert_eq!(
        planted(|server| *server.character_mut(ANN).unwrap().held_mut() = Stack::EMPTY),
        "tick 4: slots.player_inventory.0 of the player \"ann\" is empty, but 1 t:bar in the twin"
    );
}

#[test]
fn joining_again_changes_no_creature_s_course() {
    let test = "ticks = 60\nplayer = [{ name = 'ann', at = [8, 0, 8] }]\n\
                act = [{ tick = 3, by = 'ann', command = 'summon hen' }]\n\
                expect = [{ tick = 3, on = 'ann', told = 'summoned' }]";
    assert_eq!(heavy_failures(&[pack("creature.hen = {}", test)]), [""; 0]);
}

#[test]
fn players_who_are_far_apart_fall_alike_in_both() {
    let players = (0..4).map(|n| format!("{{ name = 'p{n}', at = [{}, 8, 0] }},", n * 200)).collect::<String>();
    let test = format!("ticks = 30\nplayer = [{players}]\nexpect = [{{ tick = 29, on = 'p3', health = 15 }}]");
    assert_eq!(heavy_failures(&[pack("", &test)]), [""; 0]);
}

/// `./x test` runs the longer ones too.
#[test]
fn the_short_tests_of_the_built_in_packs_and_the_book_pass_beside_their_twins() {
    for folder in ["packs", "book/examples"] {
        let sources = Sources::read(&[format!("{}/../../{folder}", env!("CARGO_MANIFEST_DIR"))]).unwrap();
        assert_eq!(heavy_failures_within(400, sources.packs()), [""; 0], "{folder}");
    }
}
