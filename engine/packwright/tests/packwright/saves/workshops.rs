//! Players work `arcane`'s furnace and forge table at random, through reloads, saves and kills.

use std::{path::Path, sync::Arc};

use fastrand::Rng;
use glam::IVec3;
use packwright::{Generation, Sources};
use packwright_client::Replica;
use packwright_content::Side;
use packwright_menus::{Click, Gesture, SlotRef};
use packwright_protocol::{Action, Press};
use packwright_save::Store;
use packwright_server::{Server, Settings};
use packwright_world::Hit;

use super::{MANIFEST, block_at, census, generation_of, join, put};
use crate::write;

/// Each recipe gives as much metal as it takes. Only the furnace makes bars, and only the forge blades.
const CONTENT: &str = r#"
item = { ore = {}, bar = {}, blade = {} }
block.rock.hardness = 1000000
patch = [{ kind = "block", id = "arcane:main_bin", set = { hardness = 0 } }]

[recipe."smelt_{{ metal }}"]
each = { metal = ["ore", "blade"] }
type = "arcane:alchemy"
duration = 7
inputs = [{ item = "{{ metal }}", slot = "main" }, { item = "ore", slot = "auxiliary" }]
outputs = [{ item = "bar", amount = 2 }]
conditions = [{ type = "value", name = "temperature", max = 60 }]

[recipe."forge_{{ metal }}"]
each = { metal = ["ore", "bar"] }
type = "arcane:forging"
inputs = ["{{ metal }}"]
outputs = ["blade"]
conditions = [{ type = "value", name = "meter", min = 9, max = 45 }]

[terrain.flat]
rock = "rock"
relief = 0
start_items = [{ item = "arcane:main_bin", amount = 9 }, { item = "ore", amount = 500 }]
"#;
const CORE: IVec3 = IVec3::new(0, 41, -2);
const MAIN_BIN: IVec3 = IVec3::new(-1, 41, -2);
const FORGE: IVec3 = IVec3::new(2, 40, 0);
/// The ore that the forge and each bin that feeds the furnace begin with.
const STOCK: u64 = 100;
const NAMES: [&str; 3] = ["Ada", "Bo", "Cy"];

/// As the pack `p` of `folder`.
fn write_and_load(folder: &Path, content: &str) -> Arc<Generation> {
    write(folder.join("p/pack.toml"), format!("{MANIFEST}dependencies = {{ arcane = '1' }}"));
    write(folder.join("p/content/a.toml"), content);
    generation_of(Sources::read(&[folder.join("p")]).unwrap().packs())
}

fn build(generation: &Arc<Generation>) -> Server {
    let mut server = Server::with_mods(generation.clone(), Settings::default(), packwright::mods());
    let _builder = join(&mut server, NAMES[0]);
    for (y, layer) in (40..).zip([["WWW", "W.W", "WHW"], ["WWW", "W.W", "M@A"], [".W.", "W.W", ".O."]]) {
        for (z, x, key) in (-4..).zip(layer).flat_map(|(z, row)| (-1..).zip(row.chars()).map(move |(x, it)| (z, x, it)))
        {
            let block = match key {
                'W' => "furnace_wall",
                'H' => "ember_brazier",
                '@' => "furnace_core[facing=south]",
                'M' => "main_bin",
                'A' => "auxiliary_bin",
                'O' => "output_bin",
                _ => continue,
            };
            let stock = Vec::from_iter("MA".contains(key).then_some(("machine", "p:ore", STOCK)));
            put(&mut server, IVec3::new(x, y, z), &format!("arcane:{block}"), &stock);
        }
    }
    put(&mut server, FORGE, "arcane:forge_table", &[("stock", "p:ore", STOCK)]);
    server
}

fn any_actions(replica: &Replica, random: &mut Rng) -> Vec<Action> {
    let generation = replica.generation();
    let menu = replica.menu().map(|it| &generation.menus[it.menu]);
    let controls = menu.map_or(&[][..], |it| &generation.screens[it.screen].actions);
    let own = Vec::from_iter(menu.iter().flat_map(|it| it.item_containers()).map(|it| (&*it.name, it.slots.len())));
    let stations = [CORE, MAIN_BIN, CORE + IVec3::X, CORE + IVec3::Y, FORGE, FORGE];
    let on_the_wall = Hit { cell: MAIN_BIN - IVec3::Y, side: Side::Up, upper_half: true };
    match (random.u8(..100), random.choice(controls)) {
        (0, _) if random.u8(..4) == 0 => vec![Action::CloseMenu, Action::Break(MAIN_BIN)],
        (1..8, _) => vec![Action::CloseMenu, Action::Place { hit: on_the_wall, yaw: 0.0 }],
        (roll, _) if roll < 18 || menu.is_none() => vec![Action::Use(random.choice(stations).unwrap())],
        (..70, Some(control)) => {
            let (row, text) = (control.list.as_ref().map(|_| random.u32(..2)), random.u8(..80).to_string());
            vec![Action::Press(Press { element: control.element.clone(), row, text, terms: 0 })]
        }
        _ => {
            // The first slot keeps the spare bins.
            let (container, slots) = match random.choice(own).filter(|_| random.u8(..3) == 0) {
                Some((name, size)) => (name, 0..size),
                None => ("player_inventory", 1..9),
            };
            let gestures =
                [Gesture::Whole, Gesture::Part, Gesture::Send, Gesture::Send, Gesture::Drop { whole: false }];
            let slot = SlotRef { container: container.into(), index: random.usize(slots) };
            vec![Action::Click(Click::On(slot, random.choice(gestures).unwrap()))]
        }
    }
}

fn act_at_random(replica: &mut Replica, random: &mut Rng) {
    any_actions(replica, random).into_iter().for_each(|action| replica.act(action).unwrap());
    replica.receive().unwrap();
}

/// Checks that nothing is lost or doubled, and returns how many bars and blades there are.
#[track_caller]
fn take_stock(server: &mut Server, when: &str) -> [u64; 2] {
    let (totals, players) = (census(server), server.residents().count() as u64);
    let [ore, bars, blades, bins] =
        ["p:ore", "p:bar", "p:blade", "arcane:main_bin"].map(|name| totals.get(name).copied().unwrap_or(0));
    assert_eq!(ore + bars + blades, 500 * players + 3 * STOCK, "{when}");
    assert_eq!(bins + u64::from(block_at(server, MAIN_BIN) != "air"), 9 * players + 1, "{when}");
    [bars, blades]
}

#[test]
fn the_count_of_every_item_holds_through_clicks_reloads_and_saves() {
    let (folder, mods) = (tempfile::tempdir().unwrap(), packwright::mods());
    let contents = [CONTENT.into(), CONTENT.replace("smelt_", "melt_").replace("forge_", "beat_")];
    let generations = contents.map(|content: String| write_and_load(folder.path(), &content));
    let (mut bars, mut blades) = (0, 0);
    for seed in 0..12 {
        let (mut server, mut random) = (build(&generations[0]), Rng::with_seed(seed));
        let mut store = Store::open(&folder.path().join(format!("world{seed}"))).unwrap();
        let mut clients = NAMES.map(|name| join(&mut server, name));
        for step in 0..6000 {
            let nth = random.usize(..NAMES.len());
            match random.u16(..1000) {
                0 => server.reload(random.choice(&generations).unwrap().clone()),
                1 => {
                    store.save(&mut server).unwrap();
                    let saved = store.load(server.generation()).unwrap().unwrap();
                    server = Server::resume(saved, Settings::default(), mods.clone());
                    clients = NAMES.map(|name| join(&mut server, name));
                }
                2..5 => clients[nth] = join(&mut server, NAMES[nth]),
                5..300 => server.tick(),
                _ => {
                    act_at_random(&mut clients[nth], &mut random);
                    continue;
                }
            }
            take_stock(&mut server, &format!("seed {seed}, step {step}"));
        }
        let made = take_stock(&mut server, "at the end");
        (bars, blades) = (bars + made[0], blades + made[1]);
        assert!(server.take_mod_faults().is_empty());
    }
    assert!(bars > 50 && blades > 10, "{bars} bars and {blades} blades");
}

#[cfg(unix)]
#[test]
fn after_each_kill_the_world_opens_with_every_item() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Rng::with_seed(8));
    let (generation, world) = (write_and_load(folder.path(), CONTENT), folder.path().join("world"));
    super::save(&mut build(&generation), &world);
    for round in 0..6 {
        let options = ["--listen", "127.0.0.1:0", "--save-every", "1"];
        let served = crate::served::Served::in_folder(folder.path(), &options);
        let mut guests = ["di", "ed"].map(|name| served.join(name).unwrap());
        for waits_for_a_save in [true, false] {
            for _ in 0..random.u8(100..200) {
                guests.iter_mut().for_each(|(replica, _)| act_at_random(replica, &mut random));
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            if waits_for_a_save {
                served.log.try_iter().for_each(drop);
                served.logged("saved the world at tick ");
            }
        }
        drop(served);
        // Saying goodbye to a dead server would take a while.
        std::thread::spawn(move || drop(guests));
        take_stock(&mut super::open(&world, &generation), &format!("round {round}"));
    }
    assert_eq!(super::open(&world, &generation).residents().count(), 3, "the guests were saved");
}
