//! A real server that is killed, or whose disk fills up.

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use glam::IVec3;
use packwright_actors::Offer;
use packwright_client::Replica;
use packwright_content::Side;
use packwright_menus::{Click, Gesture, SlotRef};
use packwright_protocol::Action;
use packwright_server::{Server, Settings};
use packwright_world::{Hit, Intent};

use super::{
    CONTENT, KILN, MANIFEST, census, generation, generation_of, join, open, pack, put, save, small_world, write_pack,
};
use crate::served::{Served, eventually, signal};

const SAVED: &str = "saved the world at tick ";
const OPTIONS: [&str; 4] = ["--listen", "127.0.0.1:0", "--save-every", "1"];
/// More than one region of them, so that each save is copied over several ticks.
const KILNS: i32 = 4200;
const ORE_EACH: u64 = 20;

/// Each player also starts with a bag.
fn with_bags() -> String {
    CONTENT.replace("bar = {}", "bar = {}, bag.storage = 9").replace("amount = 5 }]", "amount = 5 }, \"bag\"]")
}

/// Kilns that pass metal to each other for ever.
fn busy_world(world: &Path) {
    let mut server = Server::new(generation_of(&[pack(MANIFEST, &with_bags())]), Settings::default());
    let mut builder = join(&mut server, "Builder");
    builder.act(Action::SetViewDistance(3)).unwrap();
    (0..5).for_each(|_| server.tick());
    let cells = (1..KILNS).map(|n| IVec3::new(10 + n / 20 % 20, 40 + n / 400, n % 20 - 10));
    cells.chain([KILN]).for_each(|cell| put(&mut server, cell, "kiln", &[("input", "p:ore", ORE_EACH)]));
    save(&mut server, world);
}

fn act_at_random(replica: &mut Replica, random: &mut fastrand::Rng) {
    let spot = IVec3::new(random.i32(-1..=1) * 2, 40, 2);
    let is_in_bag = replica.character().shown_storage(replica.generation()).is_some();
    let of_block = [("input", 1), ("output", 1), ("items", 3)][random.usize(..3)];
    let of_menu = if is_in_bag { ("storage", 3) } else { of_block };
    let (container, slots) = if random.u8(..4) == 0 { ("player_inventory", 4) } else { of_menu };
    let bag = replica.inventory().on_player().position(|it| replica.generation().storage_menu(it).is_some());
    let index = random.usize(..slots);
    let is_on_bag = container == "player_inventory" && bag == Some(index);
    let gesture = [Gesture::Whole, Gesture::Part, Gesture::Send, Gesture::Drop { whole: false }][random.usize(..4)];
    let action = match random.u8(..24) {
        0 => Action::Use(KILN),
        1 => Action::Use(spot),
        2 => Action::OpenInventory,
        3 => Action::Select(random.u8(..4)),
        4 | 5 => Action::Place { hit: Hit { cell: spot - IVec3::Y, side: Side::Up, upper_half: true }, yaw: 0.0 },
        6 => Action::Break(spot),
        7 => Action::Move(Intent { pitch: -1.0, yaw: random.f32() * 6.0, ..Intent::default() }),
        8 if random.u8(..20) == 0 => Action::Command("kill".into()),
        9 => Action::UseOffer(Offer::Storage(bag.unwrap_or(0) as u8)),
        // Nobody walks over to a dropped bag, so that is rare.
        _ if is_on_bag && matches!(gesture, Gesture::Drop { .. }) && random.u8(..40) > 0 => Action::CloseMenu,
        _ => Action::Click(Click::On(SlotRef { container: container.into(), index }, gesture)),
    };
    replica.act(action).and_then(|()| replica.receive()).unwrap();
}

#[test]
fn after_each_of_200_kills_the_world_opens_at_its_last_save_with_every_item() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(200));
    let (world, generation) = (folder.path().join("world"), generation_of(&[pack(MANIFEST, &with_bags())]));
    write_pack(folder.path());
    crate::write(folder.path().join("p/content/a.toml"), with_bags());
    let mut with_stores = 0;
    busy_world(&world);
    let (mut last_tick, mut with_cursors, mut with_ground, mut advances) = (0, 0, 0, 0);
    for round in 0..200 {
        let mut served = Served::in_folder(folder.path(), &OPTIONS);
        let mut guests = ["ada", "bo"].map(|name| served.join(name).unwrap());
        // Most rounds wait for a save, so that there is something to lose however slow the machine is.
        let mut reported = if round % 4 > 0 { served.logged(SAVED).parse().unwrap() } else { last_tick };
        let end = Instant::now() + Duration::from_millis(random.u64(..250));
        while Instant::now() < end {
            guests.iter_mut().for_each(|(replica, _)| act_at_random(replica, &mut random));
            std::thread::sleep(Duration::from_millis(5));
        }
        served.process.kill().and_then(|()| served.process.wait()).unwrap();
        reported = served.log.iter().filter_map(|line| line.split_once(SAVED)?.1.parse().ok()).fold(reported, u64::max);
        // Saying goodbye to a dead server would take a while.
        std::thread::spawn(move || drop(guests));

        let mut server = open(&world, &generation);
        let (totals, players, tick) = (census(&mut server), server.residents().count() as u64, server.machines().now());
        let total = |name: &str| totals.get(name).copied().unwrap_or(0);
        let standing_chests = (server.machines().count() - KILNS as usize) as u64;
        assert!(tick >= reported, "round {round}: opened at tick {tick}, but {reported} was reported");
        assert_eq!(total("p:ore") + total("p:bar"), KILNS as u64 * ORE_EACH + 100 * players, "round {round}");
        assert_eq!(total("p:chest") + standing_chests, 5 * players, "round {round}");
        assert_eq!(total("p:bag"), players, "round {round}");
        with_stores += u32::from(server.storages().all().flat_map(|it| it.1).any(|it| !it.is_empty()));
        with_cursors += u32::from(server.residents().any(|(.., it)| !it.inventory.cursor.is_empty()));
        with_ground += u32::from(server.entities().all().next().is_some());
        advances += u32::from(std::mem::replace(&mut last_tick, tick) < tick);
    }
    assert!(with_stores > 0, "no save had anything in a bag");
    assert!(advances >= 150 && with_cursors >= 5 && with_ground >= 5, "{advances}, {with_cursors}, {with_ground}");
}

#[test]
fn a_clean_stop_saves_what_happened_last() {
    let folder = tempfile::tempdir().unwrap();
    write_pack(folder.path());
    let mut served = Served::in_folder(folder.path(), &["--listen", "127.0.0.1:0", "--save-every", "1000000"]);
    let _guest = served.join("ada").unwrap();
    served.console("save", SAVED);
    served.console("as ada give bar 7", "Gave 7");
    signal(&served.process, "TERM");
    assert_eq!(served.process.wait().unwrap().code(), Some(0));
    assert_eq!(census(&mut open(&folder.path().join("world"), &generation()))["p:bar"], 7);
}

/// A limit on the size of files stands in for a full disk: past it, every write fails.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_the_last_save_stands_until_there_is_room() {
    let folder = tempfile::tempdir().unwrap();
    let (world, generation) = (folder.path().join("world"), generation());
    write_pack(folder.path());
    small_world(&world, 0);
    let start = || {
        let mut shell = Command::new("sh");
        shell.args(["-c", "trap '' XFSZ; ulimit -S -f 8; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_packwright")]);
        // Its errors go to a file that has no room either.
        let errors = folder.path().join("errors.log");
        std::fs::write(&errors, [b'\n'; 1 << 14]).unwrap();
        shell.stderr(std::fs::File::options().append(true).open(errors).unwrap());
        let mut served = Served::through(shell, folder.path(), &OPTIONS);
        let (mut replica, link) = served.join("bo").unwrap();
        served.console("as bo give bar 60", "Gave 60");
        assert!(served.logged("cannot save to ").contains("world.redb, so the last save stands: "));
        eventually(|| replica.receive().map(|()| replica.take_messages().concat().find("cannot be saved")).unwrap());
        (served, link)
    };
    let mut before = open(&world, &generation);

    let (mut served, _link) = start();
    signal(&served.process, "TERM");
    assert_eq!(served.process.wait().unwrap().code(), Some(2));
    let mut after = open(&world, &generation);
    assert_eq!((census(&mut after), after.machines().now()), (census(&mut before), before.machines().now()));

    let (mut served, _link) = start();
    let id = served.process.id().to_string();
    assert!(Command::new("prlimit").args(["--fsize=unlimited", "--pid", &id]).status().unwrap().success());
    served.logged(SAVED);
    served.process.kill().and_then(|()| served.process.wait()).unwrap();
    let totals = census(&mut open(&world, &generation));
    assert_eq!(totals["p:ore"] + totals["p:bar"], 9 + 100 + 100 + 60);
}
