//! Items that hold other items.

use packwright_actors::Offer;
use packwright_menus::{Click, Gesture::*};
use packwright_protocol::Action;

use crate::{
    abilities::CONTENT,
    fixture::{Game, alone, on},
};

fn open(place: u8) -> Action {
    Action::UseOffer(Offer::Storage(place))
}

/// Ada has the first bag open, and has put 5 gems in it.
fn with_bags() -> Game {
    let mut game = Game::new(alone(CONTENT));
    game.arrange("own0 bag 1, own1 bag 1, own2 gem 5");
    game.act(open(0));
    game.click(on("own2", Send));
    game
}

/// The slots of the open menu that hold anything, and their amounts.
fn stored(game: &Game) -> Option<Vec<(usize, u64)>> {
    Some(game.client.menu()?.slots.iter().map(|it| it.amount).enumerate().filter(|it| it.1 > 0).collect())
}

#[test]
fn each_has_whole_rows_of_its_own() {
    let mut game = with_bags();
    assert_eq!((game.client.menu().unwrap().slots.len(), stored(&game)), (18, Some(vec![(0, 5)])));
    assert_eq!(game.client.readings().values["player.storage"].to_string(), "Storage · Bag");
    game.act(open(1));
    assert_eq!(stored(&game), Some(vec![]));
    game.click(Action::CloseMenu);
    assert_eq!(game.count("gem"), 0);
    game.act(open(0));
    assert_eq!(stored(&game), Some(vec![(0, 5)]));
}

#[test]
fn no_gesture_puts_one_inside_itself_or_another() {
    for bag in 0..2 {
        let (mut game, own) = (with_bags(), format!("own{bag}"));
        let spread = Click::Spread {
            slots: vec![crate::fixture::slot("storage3"), crate::fixture::slot("storage4")],
            one_each: true,
        };
        for action in [on(&own, Send), on("storage0", Hotbar(bag)), on("storage1", Hotbar(bag)), on(&own, Whole)] {
            game.click(action);
        }
        for action in [on("storage0", Whole), on("storage1", Whole), on("storage1", Part), Action::Click(spread)] {
            game.click(action);
        }
        assert_eq!((stored(&game), game.count("bag")), (Some(vec![(0, 5)]), 2));
    }
}

#[test]
fn it_stays_open_while_it_moves_and_closes_when_it_is_dropped() {
    let mut game = with_bags();
    [on("own0", Whole), on("own20", Whole), on("storage0", Part)].into_iter().for_each(|it| game.click(it));
    assert_eq!(stored(&game), Some(vec![(0, 2)]));
    game.click(on("own5", Whole));
    game.ask(on("own20", Drop { whole: true }));
    game.act(on("storage0", Send));
    assert_eq!((stored(&game), game.count("gem"), game.lying("bag")), (None, 3, 1));

    let lies_at = |game: &Game| game.server.entities().all().next().unwrap().body.cell();
    game.run(40);
    game.teleport(lies_at(&game));
    game.run(2);
    game.act(open(0));
    assert_eq!(stored(&game), Some(vec![(0, 2)]));
}

#[test]
fn it_outlasts_its_definition_and_hands_over_what_no_longer_fits() {
    let mut game = with_bags();
    [on("storage0", Part), on("storage17", Whole)].into_iter().for_each(|it| game.click(it));
    let reload = |game: &mut Game, bag: &str| {
        game.server.reload(alone(&CONTENT.replace("bag.storage = 10", bag)));
        game.run(1);
    };
    reload(&mut game, "aa = {}\nbag.storage = 54");
    assert_eq!((stored(&game), game.client.menu().unwrap().slots.len()), (Some(vec![(0, 2), (17, 3)]), 54));
    for gone in ["", "bag = {}"] {
        reload(&mut game, gone);
        game.act(open(0));
        assert_eq!((stored(&game), game.count("gem")), (None, 0));
    }
    reload(&mut game, "bag.storage = 1");
    game.act(open(0));
    assert_eq!((stored(&game), game.count("gem")), (Some(vec![(0, 2)]), 5));
}
