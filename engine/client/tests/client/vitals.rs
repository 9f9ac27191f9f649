//! Health, food and air, death, and creative mode.

use glam::IVec3;
use packwright_actors::Vitals;
use packwright_protocol::Action;
use packwright_world::Intent;

use crate::fixture::{AHEAD, Game, NORTH, START, onto, plain_and};

const SWIM: Intent = Intent { jump: true, forward: 0, ..NORTH };

impl Game {
    fn vitals(&self) -> Vitals {
        self.client.character().stance.vitals
    }

    /// From full health, and too hungry to heal.
    fn harm_of_fall(&mut self, height: i32) -> u8 {
        self.stand(1);
        self.ada().stance.vitals = Vitals { food: 10, ..Vitals::default() };
        self.teleport(START + IVec3::Y * height);
        self.run(1);
        self.stand(40);
        20 - self.vitals().health
    }
}

/// Three cells square around the start, with its surface level with the ground.
fn pool(depth: i32) -> Game {
    let mut game = Game::new(plain_and(""));
    game.fill(START - IVec3::new(1, depth, 1), START + IVec3::new(1, -1, 1), "air");
    game.fill(START - IVec3::new(1, depth, 1), START + IVec3::new(1, -1, 1), "water");
    game
}

#[test]
fn a_fall_costs_a_point_for_each_block_past_three_less_what_armour_takes_off() {
    let mut game = Game::new(plain_and(""));
    assert_eq!([1, 3, 4, 10, 22].map(|height| game.harm_of_fall(height)), [0, 0, 1, 7, 19]);
    game.arrange("worn0 iron_helmet 1, worn1 iron_chestplate 1, worn2 iron_leggings 1, worn3 iron_boots 1");
    assert_eq!(game.harm_of_fall(28), 9, "25 less 64%");
    game.arrange("own0 iron_boots 1");
    assert_eq!(game.harm_of_fall(13), 10, "what is only carried does nothing");
}

#[test]
fn water_one_block_deep_breaks_any_fall() {
    let mut game = pool(1);
    for height in 20..30 {
        assert_eq!((game.harm_of_fall(height), game.client.body().feet.y), (0, 39.0), "{height}");
    }
}

#[test]
fn a_swimmer_sinks_rises_stays_afloat_and_climbs_out() {
    let mut game = pool(4);
    game.stand(80);
    assert_eq!(game.client.body().feet.y, 36.0);
    game.go(SWIM, 40);
    for _ in 0..100 {
        game.go(SWIM, 1);
        assert!(game.client.body().eye().y > 40.0);
    }
    assert_eq!(game.vitals().air, Vitals::BREATH);
    game.go(Intent { jump: true, ..NORTH }, 30);
    game.stand(20);
    assert!(game.client.body().feet.y == 40.0 && game.client.body().feet.z < -1.0, "{:?}", game.client.body());
    assert_eq!(game.vitals().health, 20);
}

#[test]
fn breath_lasts_fifteen_seconds_and_then_each_second_costs_two_points_even_for_a_silent_client() {
    let mut game = pool(4);
    game.ada().stance.vitals.food = 10;
    game.teleport(START - IVec3::Y * 4);
    game.stand(299);
    assert_eq!((game.vitals().air, game.vitals().health), (1, 20));
    game.stand(100);
    assert_eq!((game.vitals().air, game.vitals().health), (0, 10));
    game.run(150);
    assert!(game.client.take_messages().iter().any(|it| it.starts_with("You died")));
}

#[test]
fn standing_costs_a_point_of_food_in_four_minutes_and_walking_three_times_that() {
    for (intent, food) in [(Intent::default(), 19), (NORTH, 17)] {
        let mut game = Game::new(plain_and(""));
        game.fill(AHEAD, AHEAD + IVec3::Y, "stone");
        game.go(intent, 4800);
        assert_eq!((game.vitals().food, game.vitals().health), (food, 20));
    }
}

#[test]
fn every_four_seconds_the_well_fed_heal_and_the_starving_suffer() {
    let mut game = Game::new(plain_and(""));
    for (food, health) in [(16, 15), (15, 10), (1, 10), (0, 5)] {
        game.ada().stance.vitals = Vitals { food, health: 10, ..Vitals::default() };
        game.stand(400);
        assert_eq!(game.vitals().health, health, "{food}");
    }
}

#[test]
fn what_is_eaten_or_put_on_leaves_its_bowl_or_the_old_piece_in_hand() {
    let mut game = Game::new(plain_and("item = { bowl = {}, stew = { food = 6, remainder = 'bowl' } }"));
    game.act(Action::Select(4));
    let cases = [
        (10, "own4 apple 2", 14, "own4 apple 1"),
        (19, "own4 apple 2", 20, "own4 apple 1"),
        (20, "own4 apple 2", 20, "own4 apple 2"),
        (10, "own4 coal 2", 10, "own4 coal 2"),
        (10, "own4 stew 2", 16, "own0 bowl 1, own4 stew 1"),
        (10, "own4 stew 1", 16, "own4 bowl 1"),
        (10, "own4 iron_boots 1, worn3 leather_boots 1", 10, "own4 leather_boots 1, worn3 iron_boots 1"),
    ];
    for (food, before, fed, after) in cases {
        game.ada().stance.vitals.food = food;
        game.arrange(before);
        game.click(Action::Consume);
        assert_eq!((game.vitals().food, &*game.layout()), (fed, after));
    }
}

#[test]
fn death_leaves_everything_where_it_happened_and_starts_the_player_afresh() {
    let (mut game, grave) = (Game::new(plain_and("")), START + IVec3::X * 9);
    game.act(Action::OpenInventory);
    game.arrange("grid0 coal 1, own7 coal 2, cursor coal 4, worn3 leather_boots 1");
    game.teleport(grave + IVec3::Y * 40);
    game.stand(60);
    assert!(game.last_message().contains("lies at [9, 40, 0]"));
    assert_eq!((game.client.body().cell(), game.vitals().health, game.client.menu()), (START, 20, None));
    assert_eq!(game.layout(), "ground leather_boots 1, ground coal 7");
    game.teleport(grave);
    game.run(2);
    assert_eq!(game.layout(), "own0 coal 7, own1 leather_boots 1");
}

#[test]
fn a_shaft_at_the_start_does_not_kill_over_and_over() {
    let mut game = Game::new(plain_and(""));
    game.fill(START.with_y(2), START, "air");
    game.command("kill");
    game.client.take_messages();
    game.stand(100);
    assert_eq!((game.client.body().feet.y, game.vitals().health, game.client.take_messages()), (2.0, 20, vec![]));
}

#[test]
fn creative_flies_builds_for_free_breaks_at_a_touch_and_takes_no_harm() {
    let mut game = Game::new(plain_and(""));
    game.command("mode creative");
    game.arrange("own0 iron_block 1");
    game.act(onto(AHEAD - IVec3::Y));
    assert_eq!((game.block_at(AHEAD), game.mine(AHEAD)), ("iron_block".into(), 0));
    assert_eq!((game.block_at(AHEAD), game.layout()), ("air".into(), "own0 iron_block 1".into()));
    game.go(Intent { fly: true, ..SWIM }, 100);
    game.run(100);
    assert!((game.client.body().feet.y - 75.0).abs() < 1e-6, "it climbs 7 blocks a second, and hovers");
    assert_eq!(game.harm_of_fall(30), 0);
}
