//! Taming, riding and hunting.

use glam::IVec3;
use packwright_actors::{Creature, Entity, Kind};
use packwright_protocol::Action;
use packwright_world::Intent;

use crate::fixture::{Game, NORTH, START, join, plain_and, profile};

fn beside(creature: &str, layout: &str) -> Game {
    let mut game = Game::new(plain_and(""));
    game.command(&format!("summon {creature}"));
    game.arrange(layout);
    game
}

impl Game {
    fn beast(&self) -> Option<(Entity, Creature)> {
        self.server.entities().all().find_map(|entity| match &entity.kind {
            Kind::Creature(creature) => Some((entity.clone(), creature.clone())),
            _ => None,
        })
    }

    fn to_beast(&self, action: fn(u64) -> Action) -> Action {
        action(self.beast().unwrap().0.number)
    }
}

#[test]
fn a_treat_tames_a_pony_which_then_follows_its_owner() {
    let mut game = beside("pony", "own1 apple 2");
    game.act(game.to_beast(Action::Greet));
    assert_eq!((&*game.last_message(), &game.client.character().mount), ("It is wild. Offer it: Apple", &None));
    game.ask(Action::Select(1));
    game.act(game.to_beast(Action::Greet));
    assert_eq!((game.count("apple"), game.beast().unwrap().1.owner), (1, Some(profile(0).key)));

    game.fill(START + IVec3::new(4, 0, -3), START + IVec3::new(4, 0, 3), "stone");
    game.teleport(START + IVec3::X * 14);
    game.run(120);
    let distance = game.beast().unwrap().0.body.feet.distance(game.client.body().feet);
    assert!((3.5..4.0).contains(&distance), "it jumps the wall, and stops short: {distance}");
}

#[test]
fn a_rider_goes_at_the_ponys_speed_keeps_it_over_a_visit_and_leaves_it_on_dismounting_or_dying() {
    let mut game = beside("pony", "own0 apple 1");
    (0..2).for_each(|_| game.act(game.to_beast(Action::Greet)));
    assert!(game.beast().is_none() && game.client.seen().is_empty());
    game.client = join(&mut game.server, 0);
    game.run(1);
    let from = game.client.body().feet;
    game.go(NORTH, 20);
    assert!((from.z - game.client.body().feet.z - 9.0).abs() < 1e-6);

    let stop = game.client.body().feet;
    for leave in [Action::Dismount, Action::Command("kill".into())] {
        game.act(leave);
        let (entity, pony) = game.beast().unwrap();
        assert!(entity.body.feet.distance(stop) < 0.3 && game.client.character().mount.is_none());
        assert_eq!((pony.owner, game.server.entities().all().count()), (Some(profile(0).key), 1));
        game.act(game.to_beast(Action::Greet));
    }
}

#[test]
fn a_pony_in_the_air_cannot_be_mounted() {
    let mut game = beside("pony", "own0 apple 1");
    (0..2).for_each(|_| game.act(game.to_beast(Action::Greet)));
    game.go(Intent { jump: true, ..Intent::default() }, 5);
    game.act(Action::Dismount);
    for is_mounted in [false, true] {
        game.act(game.to_beast(Action::Greet));
        assert_eq!(game.client.character().mount.is_some(), is_mounted);
        game.stand(10);
    }
}

#[test]
fn nobody_else_can_ride_or_hurt_a_tame_pony() {
    let mut game = beside("pony", "own0 apple 1");
    game.act(game.to_beast(Action::Greet));
    let (mut other, before) = (join(&mut game.server, 1), game.beast().unwrap().1);
    [Action::Strike, Action::Greet].into_iter().for_each(|action| other.act(game.to_beast(action)).unwrap());
    game.run(1);
    other.receive().unwrap();
    assert_eq!((game.beast().unwrap().1, other.take_messages()), (before, vec!["It belongs to someone else.".into()]));
}

#[test]
fn blows_take_the_weapons_attack_need_a_rest_between_and_leave_the_drops() {
    let mut game = beside("boar", "own1 iron_sword 1");
    (0..5).for_each(|_| game.act(game.to_beast(Action::Strike)));
    assert_eq!(game.beast().unwrap().1.health, 9);
    game.act(Action::Select(1));
    for health in [Some(3), None] {
        game.stand(8);
        game.act(game.to_beast(Action::Strike));
        assert_eq!(game.beast().map(|(_, boar)| boar.health), health);
    }
    assert!(game.lying("leather") == 1 && (2..=3).contains(&game.lying("raw_pork")));
    assert_eq!(game.client.character().held().resource.wear, 2);
}
