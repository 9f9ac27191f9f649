//! What no request can get out of another player's shop, and what no sum can do to a deal.

use glam::IVec3;
use packwright_client::Replica;
use packwright_content::Stack;
use packwright_menus::{Click, Gesture};
use packwright_protocol::{Action, Press};
use packwright_server::{Server, Settings};

use crate::fixture::{AHEAD, Game, join, on, onto, plain_needing, profile, slot};

const FRAGILE: &str = "patch = [{ kind = 'block', id = 'economy:trade_station', set.hardness = 0 }]";
const SHELVES: &str = "stock0 coal 9, ware0 coal 1, takings0 crown 2";

fn game_with(content: &str) -> Game {
    Game::new(plain_needing("core = '1', economy = '1'", content, &[]))
}

fn press(client: &Replica, element: &str, text: &str) -> Action {
    let terms = client.menu().map_or(0, |it| it.offer.terms);
    Action::Press(Press { element: element.into(), row: None, text: text.into(), terms })
}

fn act(server: &mut Server, client: &mut Replica, action: Action) {
    client.act(action).unwrap();
    server.tick();
    client.receive().unwrap();
}

fn menu_of(client: &Replica) -> &str {
    client.menu().map_or("none", |it| client.generation().menus.id(it.menu).name())
}

fn carried(game: &mut Game, nth: usize) -> Vec<Stack> {
    game.player(nth).stacks().filter(|it| !it.is_empty()).collect()
}

/// Ada sells coal at 5 and has her page open. Bo, who has a crown, has the customer's.
fn shop() -> (Game, Replica) {
    let mut game = game_with(FRAGILE);
    game.lay_out("own0 trade_station 1");
    game.act(onto(AHEAD - IVec3::Y));
    game.act(Action::Use(AHEAD));
    game.lay_out(SHELVES);
    game.act(press(&game.client, "set_price", "5"));
    let mut bo = join(&mut game.server, 1);
    game.server.console("as Bo give crown");
    act(&mut game.server, &mut bo, Action::Use(AHEAD));
    (game, bo)
}

fn shelves(game: &mut Game) -> Vec<Stack> {
    let machine = game.server.machines().at(AHEAD).unwrap();
    game.server.machines().look(machine).slots().into()
}

#[test]
fn a_customer_is_sent_only_the_ware_and_no_request_of_theirs_reaches_the_stock() {
    let (mut game, mut bo) = shop();
    let (before, crown) = (shelves(&mut game), game.stack("crown", 1));
    assert_eq!(menu_of(&bo), "trade_station_customer");
    assert_eq!(bo.menu().unwrap().slots.iter().map(|it| it.amount).sum::<u64>(), 1);

    let gestures = [Gesture::Whole, Gesture::Part, Gesture::Send, Gesture::Hotbar(0), Gesture::Drop { whole: true }];
    let mut requests =
        Vec::from_iter(["stock0", "ware0", "takings0"].iter().flat_map(|it| gestures.map(|how| on(it, how))));
    requests.extend([on("own0", Gesture::Whole), on("own0", Gesture::Gather), on("takings1", Gesture::Whole)]);
    requests.push(Action::Click(Click::Spread { slots: vec![slot("stock1"), slot("stock2")], one_each: true }));
    requests.extend([press(&bo, "set_price", "1"), press(&bo, "set_lot", "9"), Action::CloseMenu]);
    requests.extend([Action::Dig(Some(AHEAD)), Action::Break(AHEAD)]);
    requests.into_iter().for_each(|request| act(&mut game.server, &mut bo, request));
    assert_eq!(bo.take_messages().pop().unwrap(), "This belongs to Ada");
    assert_eq!((shelves(&mut game), carried(&mut game, 1)), (before, vec![crown]));
    assert_eq!(game.server.entities().all().count(), 0);

    act(&mut game.server, &mut bo, Action::Use(AHEAD));
    let buy = press(&bo, "buy", "");
    act(&mut game.server, &mut bo, buy);
    let bought = [("shilling", 9), ("coal", 1), ("penny", 5)].map(|(item, amount)| game.stack(item, amount));
    assert_eq!(carried(&mut game, 1), bought);
}

#[test]
fn a_price_that_changes_under_a_click_is_not_paid() {
    let (mut game, mut bo) = shop();
    let buy = press(&bo, "buy", "");
    game.ask(press(&game.client, "set_price", "100"));
    act(&mut game.server, &mut bo, buy);
    assert!(bo.take_messages().pop().unwrap().contains("just changed"));
    assert_eq!(carried(&mut game, 1), [game.stack("crown", 1)]);
}

#[test]
fn an_owners_open_page_does_not_carry_over_to_the_next_shop_in_that_cell() {
    let (mut game, mut bo) = shop();
    game.server.console("as Bo give trade_station");
    game.ask(Action::Break(AHEAD));
    [Action::CloseMenu, Action::Select(1)].into_iter().for_each(|it| bo.act(it).unwrap());
    act(&mut game.server, &mut bo, onto(AHEAD - IVec3::Y));
    game.run(1);
    assert_eq!((game.server.owner(AHEAD), menu_of(&game.client)), (Some(profile(1).key), "none"));
    assert_eq!((game.lying("coal"), game.lying("crown")), (10, 2));

    // An operator is a customer like any other, but may clear it away in creative mode.
    game.act(Action::Break(AHEAD));
    assert_eq!(game.last_message(), "This belongs to Bo");
    game.command("mode creative");
    game.act(Action::Break(AHEAD));
    assert_eq!((&*game.block_at(AHEAD), game.server.owner(AHEAD)), ("air", None));
}

#[test]
fn the_largest_sums_neither_wrap_nor_vanish() {
    let rich = "patch = [{ kind = 'currency', id = 'economy:coinage', append.coins = [{ item = 'core:coal', worth = 1000000000 }] }]";
    let mut game = game_with(rich);
    game.open("cheque_table");
    game.lay_out("blank0 blank_cheque 9, own0 coal 64");
    for sum in ["0", "-1", "1000000001", "4294967297", "1e3", "1.5", ""] {
        game.act(press(&game.client, "write", sum));
        assert!(game.last_message().contains("from 1 to 1000000000"), "{sum}");
    }
    game.act(press(&game.client, "write", "1"));
    assert_eq!(game.last_message(), "There is no room for the change");
    game.act(press(&game.client, "write", "1000000000"));
    let written =
        [("coal", 63), ("cheque~1000000000", 1), ("blank_cheque", 8)].map(|(it, amount)| game.stack(it, amount));
    assert_eq!(carried(&mut game, 0), written);

    game.act(on("own1", Gesture::Send));
    (0..2).for_each(|_| game.act(press(&game.client, "cash", "")));
    assert_eq!(carried(&mut game, 0), [game.stack("coal", 64), game.stack("blank_cheque", 8)]);
}

#[test]
fn only_in_development_does_a_player_trade_with_themselves_and_then_one_confirmation_is_enough() {
    let mut game = game_with("");
    game.command("trade Ada");
    assert_eq!((&*game.last_message(), menu_of(&game.client)), ("You cannot trade with yourself", "none"));

    game.server = Server::new(game.server.generation().clone(), Settings { is_dev: true, ..Settings::default() });
    game.client = join(&mut game.server, 0);
    game.command("trade Ada");
    game.lay_out("offer3 crown 2");
    game.run(1);
    assert_eq!(game.client.menu().unwrap().offer.slots[3].amount, 2);
    game.act(press(&game.client, "confirm", ""));
    assert_eq!((&*game.last_message(), menu_of(&game.client)), ("The trade is done", "none"));
    assert_eq!(carried(&mut game, 0), [game.stack("crown", 2)]);
}

#[test]
fn a_request_to_trade_lapses_after_a_minute() {
    let mut game = game_with("");
    let mut bo = join(&mut game.server, 1);
    game.command("trade Bo");
    game.run(1200);
    act(&mut game.server, &mut bo, Action::Command("trade Ada".into()));
    assert_eq!((&*bo.take_messages().pop().unwrap(), menu_of(&bo)), ("Asked Ada to trade", "none"));
}
