//! A real server that is killed while its players buy, change coins, write cheques and trade.

use std::time::Duration;

use glam::IVec3;
use packwright_client::Replica;
use packwright_content::Stack;
use packwright_menus::{Click, Gesture, SlotRef};
use packwright_protocol::{Action, Press};
use packwright_server::{Server, Settings};
use packwright_sources::Sources;

use super::{MANIFEST, act, generation_of, join, open, put, save};
use crate::served::Served;

const SAVED: &str = "saved the world at tick ";
const CONTENT: &str = r#"
block.rock = {}
[terrain.flat]
rock = "rock"
relief = 0
start_items = [{ item = "economy:shilling", amount = 50 }, { item = "rock", amount = 30 }, { item = "economy:blank_cheque", amount = 64 }]
"#;
/// The shop, the exchange and the cheque table.
const CELLS: [IVec3; 3] = [IVec3::new(-1, 40, -2), IVec3::new(0, 40, -2), IVec3::new(1, 40, -2)];
const NAMES: [&str; 2] = ["ada", "bo"];

/// Money by its worth, and rocks.
fn totals(server: &mut Server) -> [u64; 2] {
    let mut stacks: Vec<Stack> = server.residents().flat_map(|(.., character)| character.stacks()).collect();
    stacks.extend(server.entities().all().filter_map(|entity| entity.kind.stack()));
    server.machines().handles().into_iter().for_each(|it| stacks.extend(server.machines().look(it).belongings()));
    stacks.iter().fold([0, 0], |[money, rocks], it| match &*server.catalog().resource_name(it.resource) {
        "economy:penny" => [money + it.amount, rocks],
        "economy:shilling" => [money + 10 * it.amount, rocks],
        "economy:crown" => [money + 100 * it.amount, rocks],
        "economy:cheque" => [money + u64::from(it.resource.wear) * it.amount, rocks],
        "p:rock" => [money, rocks + it.amount],
        _ => [money, rocks],
    })
}

/// Fills the slots of the open menu, or presses one of its buttons.
fn act_at_random(replica: &mut Replica, random: &mut fastrand::Rng) {
    let (session, index) = (replica.menu(), random.usize(..6));
    let control = session.and_then(|it| random.choice(&replica.generation().screen_of(it.menu).actions));
    let action = match control.zip(session).filter(|_| random.u8(..3) > 0) {
        Some((control, session)) => Action::Press(Press {
            element: control.element.clone(),
            row: control.list.as_ref().map(|_| random.u32(..3)),
            text: random.u8(1..30).to_string(),
            terms: session.offer.terms,
        }),
        None => Action::Click(Click::On(SlotRef { container: "player_inventory".into(), index }, Gesture::Send)),
    };
    replica.act(action).and_then(|()| replica.receive()).unwrap();
}

#[test]
fn after_each_kill_the_world_opens_with_all_its_money_and_its_owners() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(8));
    crate::write(folder.path().join("p/pack.toml"), format!("{MANIFEST}dependencies.economy = '1'"));
    crate::write(folder.path().join("p/content/a.toml"), CONTENT);
    let (world, generation) =
        (folder.path().join("world"), generation_of(Sources::read(&[folder.path().join("p")]).unwrap().packs()));
    let mut server = Server::new(generation.clone(), Settings::default());
    let mut keeper = join(&mut server, "Keeper");
    put(&mut server, CELLS[0], "trade_station", &[("ware", "p:rock", 1), ("stock", "p:rock", 99)]);
    put(&mut server, CELLS[1], "exchange_station", &[]);
    put(&mut server, CELLS[2], "cheque_table", &[]);
    let price = Press { text: "3".into(), ..Press::from("set_price") };
    act(&mut server, &mut keeper, [Action::Use(CELLS[0]), Action::Press(price), Action::CloseMenu]);
    let owner = server.owner(CELLS[0]).unwrap();
    save(&mut server, &world);

    for round in 0..8 {
        let mut served = Served::in_folder(folder.path(), &["--listen", "127.0.0.1:0", "--save-every", "1"]);
        let mut guests = NAMES.map(|name| served.join(name).unwrap());
        for ((replica, _), other) in guests.iter_mut().zip(NAMES.iter().rev()) {
            let start = CELLS.get(round % 4).map_or(Action::Command(format!("trade {other}")), |it| Action::Use(*it));
            replica.act(start).unwrap();
        }
        // The last few are after a save, so that there is something to lose however slow the machine is.
        for turn in 0..random.u32(17..25) {
            guests.iter_mut().for_each(|(replica, _)| act_at_random(replica, &mut random));
            std::thread::sleep(Duration::from_millis(40));
            if turn == 15 {
                served.log.try_iter().for_each(drop);
                served.logged(SAVED);
            }
        }
        served.process.kill().and_then(|()| served.process.wait()).unwrap();
        // Saying goodbye to a dead server would take a while.
        std::thread::spawn(move || drop(guests));

        let mut server = open(&world, &generation);
        let players = server.residents().count() as u64;
        assert_eq!(totals(&mut server), [500 * players, 100 + 30 * players], "round {round}");
        assert_eq!(server.owner(CELLS[0]), Some(owner), "round {round}");
    }
}
