//! The same for the `economy` pack: players buy, change coins, write cheques and trade, all at random.

use std::sync::Arc;

use fastrand::Rng;
use glam::IVec3;
use packwright_client::Replica;
use packwright_content::{Generation, Stack};
use packwright_menus::{Click, Gesture};
use packwright_protocol::{Action, Press};
use packwright_save::Store;
use packwright_server::{Server, Settings};

use super::{Counts, PLAYERS, any_click, compare, stations};
use crate::fixture::{join, onto, plain_and, plain_needing, profile, slot};

const BLOCKS: [&str; 3] = ["trade_station", "exchange_station", "cheque_table"];
const KIT: [&str; 6] = ["penny 70", "shilling 40", "crown 9", "blank_cheque 64", "core:coal 100", "trade_station 2"];

/// So that the shop changes hands.
const FRAGILE: &str = "patch = [{ kind = 'block', id = 'economy:trade_station', set.hardness = 0 }]";
/// Each changes something that players may be using.
const EDITS: [&str; 4] = [
    "",
    "patch = [{ kind = 'item', id = 'economy:penny', set.max_stack = 5 }]",
    "patch = [{ kind = 'menu', id = 'economy:player_trade', set.containers = [{ name = 'offer', slots = 13 }] }]",
    "menu.barter = { screen = 'blank', shared = true, containers = [{ name = 'offer' }] }\nscreen.blank.page = 'blank.html'",
];

/// Money is counted by its worth. Paper is used up, so it is not counted.
fn count_everything(server: &mut Server) -> Counts {
    let mut stacks: Vec<Stack> = server.residents().flat_map(|(_, _, character)| character.stacks()).collect();
    stacks.extend(server.entities().all().filter_map(|it| it.kind.stack()));
    let standing = server.machines().handles();
    standing.iter().for_each(|handle| stacks.extend(server.machines().look(*handle).belongings()));
    let mut counts = Counts::from([("economy:trade_station".into(), standing.len() as u64)]);
    for stack in stacks.into_iter().filter(|it| !it.is_empty()) {
        let (name, each) = match &*server.catalog().resource_name(stack.resource) {
            "economy:penny" => ("money".into(), 1),
            "economy:shilling" => ("money".into(), 10),
            "economy:crown" => ("money".into(), 100),
            "economy:cheque" => ("money".into(), stack.resource.wear.into()),
            "economy:blank_cheque" => continue,
            other => (String::from(other), 1),
        };
        *counts.entry(name).or_default() += each * stack.amount;
    }
    counts
}

/// Most are of the open screen. The rest are another screen's, or have the wrong terms.
fn any_press(client: &Replica, random: &mut Rng) -> Action {
    let screen = client.menu().map(|it| client.generation().screen_of(it.menu));
    let own = random.choice(screen.map_or(&[][..], |it| &it.actions)).map(|it| &*it.element);
    let others = ["buy", "set_price", "set_lot", "confirm", "write", "cash", "change"];
    let element = own.filter(|_| random.u8(..8) > 0).or(random.choice(others)).unwrap_or_default();
    let text = random.choice(["1", "2", "3", "7", "19", "0", "-1", "1000000000", "18446744073709551617", ""]).unwrap();
    let terms = client.menu().filter(|_| random.u8(..10) > 0).map_or(1, |it| it.offer.terms);
    let row = (element == "change").then(|| random.u32(..4));
    Action::Press(Press { element: element.into(), row, text: text.into(), terms })
}

fn any_actions(client: &Replica, random: &mut Rng) -> Vec<Action> {
    let (shop, cell) = (stations().next().unwrap(), stations().nth(random.usize(..3)).unwrap());
    let is_block = |slot: &u8| client.generation().placed_by(client.inventory().slots[usize::from(*slot)]).is_some();
    let filled = (0..36).filter(|it| !client.inventory().slots[*it].is_empty()).collect::<Vec<_>>();
    let carried = slot(&format!("own{}", random.choice(filled).unwrap_or(0)));
    match random.u16(..if client.menu().is_some() { 300 } else { 14 }) {
        0 if random.u8(..20) == 0 => vec![Action::Dig(Some(shop)), Action::Break(shop)],
        0 | 1 => vec![Action::Select((0..9).find(is_block).unwrap_or(0)), onto(shop - IVec3::Y)],
        2..8 => vec![Action::Use(cell)],
        8..14 => vec![Action::Command(format!("trade {}", profile(random.usize(..PLAYERS)).name))],
        14 => vec![Action::CloseMenu],
        15..130 => vec![any_press(client, random)],
        130..170 => vec![Action::Click(Click::On(carried, Gesture::Send))],
        170..175 => {
            [carried, slot("ware0"), slot("stock0")].map(|it| Action::Click(Click::On(it, Gesture::Whole))).into()
        }
        175..180 => vec![Action::Click(Click::On(slot(&format!("partner{}", random.u8(..3))), Gesture::Whole))],
        180..220 => vec![Action::Click(any_click(client, random))],
        _ => Vec::new(),
    }
}

/// What shows that a simulation did what it is for.
#[derive(Debug, Default)]
struct Tally {
    trades: usize,
    ticks_with_cheques: u32,
    ticks_with_takings: u32,
}

impl Tally {
    fn note(&mut self, server: &mut Server) {
        self.trades += server.take_log().iter().filter(|line| line.contains(" traded with ")).count();
        let is_cheque = |it: Stack| it.resource.wear > 0;
        self.ticks_with_cheques += u32::from(server.residents().any(|(.., it)| it.stacks().any(is_cheque)));
        for handle in server.machines().handles() {
            let mut takings = server.machines().look(handle).slots().iter().skip(11);
            self.ticks_with_takings += u32::from(takings.any(|it| !it.is_empty()));
        }
    }
}

fn simulate(generations: &[Arc<Generation>], seed: u64, tally: &mut Tally) {
    let (settings, mut random) =
        (Settings { is_dev: seed.is_multiple_of(2), ..Settings::default() }, Rng::with_seed(seed));
    let (mut server, mut store) = (Server::new(generations[0].clone(), settings), Store::in_memory());
    let mut clients: Vec<Option<Replica>> = (0..PLAYERS).map(|nth| Some(join(&mut server, nth))).collect();
    server.tick();
    for (cell, name) in stations().zip(BLOCKS) {
        assert!(server.console(&format!("setblock {} {} {} {name}", cell.x, cell.y, cell.z)).starts_with("Set"));
    }
    for (nth, kit) in (0..PLAYERS).flat_map(|nth| KIT.map(|kit| (nth, kit))) {
        assert!(server.console(&format!("as {} give {kit}", profile(nth).name)).starts_with("Gave"));
    }
    // One starts with no room at all.
    server.console("as Bo give core:stick 9999");
    let expected = count_everything(&mut server);
    for step in 1..=6000 {
        let (nth, roll) = (random.usize(..PLAYERS), random.u32(..2000));
        match (roll, &mut clients[nth]) {
            (..200, None) | (0, Some(_)) => clients[nth] = Some(join(&mut server, nth)),
            (_, None) => {}
            (1, _) => _ = server.console(&format!("as {} kill", profile(nth).name)),
            (2..5, _) => clients[nth] = None,
            (5..12, _) => server.reload(random.choice(generations).unwrap().clone()),
            (12..20, _) => server.reload(generations[0].clone()),
            (20..23, _) => {
                store.save(&mut server).unwrap();
                server = Server::resume(store.load(server.generation()).unwrap().unwrap(), settings, <_>::default());
                clients = (0..PLAYERS).map(|nth| (random.u8(..4) > 0).then(|| join(&mut server, nth))).collect();
            }
            (23..700, _) => {
                server.tick();
                tally.note(&mut server);
            }
            (_, Some(client)) => {
                if random.u8(..4) > 0 {
                    client.receive().unwrap();
                }
                any_actions(client, &mut random).into_iter().for_each(|it| client.act(it).unwrap());
            }
        }
        if roll < 700 {
            assert_eq!(count_everything(&mut server), expected, "seed {seed}, step {step}, roll {roll}");
        }
        if step % 500 == 0 {
            // Each press and each command takes a tick of its own.
            (0..30).for_each(|_| server.tick());
            for (nth, client) in clients.iter_mut().enumerate() {
                client.iter_mut().for_each(|client| compare(client, &mut server, nth));
            }
        }
    }
}

#[test]
fn no_item_and_no_money_is_lost_or_doubled() {
    let with_economy = EDITS.map(|edit| plain_needing("economy = '1'", edit, &[("content/b.toml", FRAGILE)]));
    let generations = [&with_economy[..], &[plain_and("")]].concat();
    let mut tally = Tally::default();
    (0..12).for_each(|seed| simulate(&generations, seed, &mut tally));
    assert!(tally.trades > 10 && tally.ticks_with_cheques > 100 && tally.ticks_with_takings > 100, "{tally:?}");
}
