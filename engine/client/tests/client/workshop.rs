//! What a new player does first, among the built-in packs' start blocks and with their start items.

use glam::IVec3;
use packwright_content::{Deed, StateId};
use packwright_inventory::totals;
use packwright_menus::Gesture;
use packwright_protocol::Action;
use packwright_world::Intent;

use crate::fixture::{Game, built_in_and, on, onto};

pub(crate) const FURNACE: IVec3 = IVec3::new(0, 40, -3);
pub(crate) const GROUND: IVec3 = IVec3::new(0, 39, 2);

impl Game {
    fn place_on(&mut self, cell: IVec3, slot: u8) {
        self.ask(Action::Select(slot));
        self.ask(onto(cell));
    }

    pub(crate) fn load_furnace(&mut self) {
        self.act(Action::Use(FURNACE));
        self.ask(on("own0", Gesture::Send));
        self.act(on("own1", Gesture::Send));
    }
}

#[test]
fn moves_and_edits_show_before_the_server_answers_and_are_then_confirmed() {
    let mut game = Game::new(built_in_and(""));
    game.command("mode creative");
    game.run(20);
    (0..5).for_each(|_| game.ask(Action::Move(Intent { right: 1, ..Intent::default() })));
    game.place_on(GROUND, 2);
    game.ask(Action::Break(GROUND + IVec3::X));
    let view = |game: &Game| (*game.client.body(), game.client.inventory().clone(), game.seen_at(GROUND + IVec3::Y));
    let predicted = view(&game);
    assert!(predicted.0.feet.x > 1.0 && predicted.2 == "furnace[facing=south]", "{predicted:?}");
    assert_eq!(game.client.take_changes().1.len(), 2);
    game.run(1);
    assert_eq!(view(&game), predicted);
    assert_eq!(game.client.take_changes().1, [], "a right guess needs no second remesh");
    assert_eq!(game.server.world().get(GROUND + IVec3::X), Some(StateId::AIR));
}

#[test]
fn a_refused_edit_is_taken_back() {
    let mut game = Game::new(built_in_and(""));
    game.place_on(GROUND, 3);
    assert_eq!((game.seen_at(GROUND + IVec3::Y).as_str(), game.count("planks")), ("planks", 63));
    game.server.console("setblock 0 40 2 stone");
    game.run(1);
    assert_eq!((game.seen_at(GROUND + IVec3::Y).as_str(), game.count("planks")), ("stone", 64));
}

#[test]
fn fences_join_and_part_and_nobody_is_built_into() {
    let mut game = Game::new(built_in_and(""));
    game.place_on(GROUND, 5);
    game.run(1);
    game.place_on(GROUND + IVec3::X, 5);
    game.run(1);
    assert!(game.seen_at(GROUND + IVec3::Y).contains("east=true,north=false"));
    game.mine(GROUND + IVec3::X + IVec3::Y);
    assert!(game.seen_at(GROUND + IVec3::Y).contains("east=false"));
    game.place_on(IVec3::new(0, 39, 0), 3);
    game.run(1);
    assert_eq!((game.seen_at(IVec3::new(0, 40, 0)).as_str(), game.count("planks")), ("air", 64));
}

#[test]
fn the_furnace_smelts_and_gives_everything_back_when_broken() {
    let mut game = Game::new(built_in_and(""));
    game.load_furnace();
    game.run(230);
    assert_eq!(["iron_ingot", "raw_iron", "coal"].map(|item| game.count(item)), [1, 14, 15]);
    game.command("mode creative");
    game.act(Action::Break(FURNACE));
    assert_eq!(game.client.menu(), None);
    game.command("tp 0 40 -3");
    game.run(10);
    assert_eq!(["iron_ingot", "raw_iron", "coal", "furnace"].map(|item| game.count(item)), [1, 15, 15, 4]);
}

#[test]
fn random_clicks_are_predicted_exactly_and_lose_nothing() {
    let (mut game, mut random) = (Game::new(built_in_and("")), fastrand::Rng::with_seed(3));
    game.act(Action::Use(FURNACE));
    let furnace = game.server.machines().at(FURNACE).unwrap();
    game.server.machines().perform(furnace, Deed::Suspend);
    let stacks = |game: &Game| game.client.character().stacks().collect::<Vec<_>>();
    let before = totals(stacks(&game));
    for _ in 0..500 {
        for _ in 0..random.u8(1..8) {
            let gesture =
                [Gesture::Whole, Gesture::Part, Gesture::Send, Gesture::Hotbar(random.u8(..10))][random.usize(..4)];
            let (container, slots) =
                [("own", 37), ("input", 1), ("fuel", 2), ("output", 1), ("?", 1)][random.usize(..5)];
            game.ask(on(&format!("{container}{}", random.usize(..slots)), gesture));
        }
        let predicted = stacks(&game);
        game.run(1);
        assert_eq!(stacks(&game), predicted);
        assert_eq!(totals(predicted.iter().copied()), before);
        assert!(predicted.iter().all(|stack| stack.amount <= 64));
        assert!(predicted.last().unwrap().is_empty(), "nothing enters the output");
    }
}
