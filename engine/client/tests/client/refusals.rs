//! What a server does with clients that break the rules.

use glam::IVec3;
use packwright_actors::Mode;
use packwright_client::ClientError;
use packwright_menus::Gesture;
use packwright_protocol::{Action, ClientEnd, Message, Profile, Request, Shelf, Update, bounded_pipe, pipe};
use packwright_world::Intent;

use crate::fixture::{AHEAD, Game, NORTH, START, connect, join, on, onto, plain_and, profile};

fn goodbye(end: &ClientEnd) -> Option<String> {
    let mut updates = std::iter::from_fn(|| end.receive().ok()?);
    updates.find_map(|update| if let Update::Goodbye(reason) = update { Some(reason) } else { None })
}

/// Ada's move of this tick is answered in it.
#[track_caller]
fn play_goes_on(game: &mut Game) {
    let from = game.ada().stance.body.feet;
    game.go(NORTH, 1);
    assert!(game.ada().stance.body.feet.z < from.z);
}

#[test]
fn bytes_that_are_no_request_cost_only_their_sender() {
    let mut game = Game::new(plain_and(""));
    let endless_text = vec![1, 1, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f];
    let cases = [
        (vec![], "malformed"),
        (vec![0xff; 40], "malformed"),
        (vec![1, 120], "malformed"),
        (endless_text, "malformed"),
        (vec![1, 0, 1, 0], "after its end"),
        (vec![0; Request::LIMIT + 1], "over the limit"),
    ];
    for (bytes, reason) in cases {
        let (end, _) = connect(&mut game.server, 1);
        end.send_bytes(bytes).unwrap();
        play_goes_on(&mut game);
        assert!(goodbye(&end).unwrap().contains(reason), "{reason}");
        assert_eq!(game.server.online(), [profile(0)]);
    }
}

#[test]
fn a_request_that_is_replayed_or_out_of_turn_is_not_carried_out() {
    let mut game = Game::new(plain_and(""));
    for (dropped, second) in [(1, 1), (2, 0), (3, 3), (4, u64::MAX)] {
        let (end, _) = connect(&mut game.server, 1);
        game.player(1).inventory.slots[0] = game.stack("coal", 9);
        [1, second, 2]
            .into_iter()
            .for_each(|number| end.send(&Request { number, action: Action::Drop { whole: false } }).unwrap());
        play_goes_on(&mut game);
        assert_eq!(goodbye(&end).unwrap(), format!("request {second} came where 2 was due"));
        assert_eq!(game.lying("coal"), dropped);
    }
}

#[test]
fn a_flood_is_served_a_little_at_a_time() {
    let mut game = Game::new(plain_and(""));
    let [mut dropper, mut talker] = [1, 2].map(|nth| join(&mut game.server, nth));
    game.player(1).inventory.slots[0] = game.stack("coal", 10_000);
    for _ in 0..10_000 {
        dropper.act(Action::Drop { whole: false }).unwrap();
        talker.act(Action::Command("say hello".into())).unwrap();
    }
    (0..3).for_each(|_| play_goes_on(&mut game));
    assert_eq!(game.lying("coal"), 3 * 128);
    assert_eq!(game.client.take_messages().iter().filter(|it| *it == "Cy: hello").count(), 3);
}

#[test]
fn a_client_that_reads_nothing_is_sent_away_and_keeps_its_things() {
    let mut game = Game::new(plain_and(""));
    let (server_end, _deaf) = bounded_pipe(1 << 20, 1 << 20);
    game.server.join(server_end, Shelf::default(), profile(1)).unwrap();
    game.player(1).inventory.slots[0] = game.stack("coal", 9);
    for _ in 0..40 {
        (0..1000).for_each(|_| game.server.say("hello"));
        play_goes_on(&mut game);
    }
    assert_eq!(game.server.online(), [profile(0)]);
    let _back = connect(&mut game.server, 1);
    assert_eq!(game.player(1).inventory.slots[0].amount, 9);
}

#[test]
fn nothing_out_of_reach_can_be_broken_built_on_used_or_struck() {
    let mut game = Game::new(plain_and(""));
    game.command("mode creative");
    game.command("summon pony");
    game.set_block(AHEAD + IVec3::X, "lever");
    game.open("chest");
    game.arrange("items0 coal 5, own0 planks 5, own1 apple 1");
    let (pony, lever) = (game.server.entities().all().next().unwrap().clone(), game.block_at(AHEAD + IVec3::X));
    game.ask(Action::Command("tp 0 40 9".into()));
    let far = [
        on("items0", Gesture::Send),
        Action::Use(AHEAD),
        Action::Use(AHEAD + IVec3::X),
        Action::Break(AHEAD),
        onto(AHEAD),
    ];
    far.into_iter().for_each(|action| game.ask(action));
    [Action::Select(1), Action::Strike(pony.number), Action::Greet(pony.number)]
        .into_iter()
        .for_each(|it| game.ask(it));
    game.run(2);
    assert_eq!(game.layout(), "own0 planks 5, own1 apple 1");
    let blocks = [IVec3::ZERO, IVec3::Y, IVec3::X].map(|offset| game.seen_at(AHEAD + offset));
    assert_eq!(blocks, ["chest[facing=north]", "air", &lever]);
    assert_eq!(game.server.entities().all().map(|it| &it.kind).collect::<Vec<_>>(), [&pony.kind]);
}

#[test]
fn a_guest_cannot_act_as_an_operator_or_as_another_player() {
    let mut game = Game::new(plain_and(""));
    let mut guest = join(&mut game.server, 1);
    let lines = ["give coal", "setblock 0 40 -2 stone", "summon pony", "tp 5 50 5", "mode creative", "weather rain"];
    for line in
        lines.into_iter().chain(["time 5", "reload", "save", "as Ada kill", "as Bo give coal", " as  Ada say hi"])
    {
        guest.act(Action::Command(line.into())).unwrap();
        game.run(1);
        guest.receive().unwrap();
        assert!(guest.take_messages().pop().unwrap().starts_with("Only an operator"), "{line}");
    }
    assert!(!game.server.take_reload_request() && !game.server.take_save_request());
    assert_eq!((guest.character().stacks().count(), guest.character().stance), (41, game.ada().stance));
    assert!(guest.character().stacks().all(|it| it.is_empty()));

    guest.act(Action::Command("say hi\nAda: I give up".into())).unwrap();
    game.run(1);
    assert_eq!(game.last_message(), "Bo: hi Ada: I give up");
    game.server.set_operator(profile(1).key, true);
    guest.act(Action::Command("mode creative".into())).unwrap();
    game.run(1);
    assert_eq!((game.player(1).stance.mode, game.ada().stance.mode), (Mode::Creative, Mode::Survival));
}

#[test]
fn a_name_cannot_be_borrowed_and_a_key_plays_in_one_place() {
    let mut game = Game::new(plain_and(""));
    drop(connect(&mut game.server, 1));
    game.arrange("own0 coal 9");
    for name in ["Ada", "aDA", "Bo"] {
        let refusal = game.server.join(pipe().0, Shelf::default(), Profile { name: name.into(), ..profile(2) });
        assert!(refusal.unwrap_err().contains("belongs to another player"));
    }
    let _again = join(&mut game.server, 0);
    assert!(matches!(game.client.receive(), Err(ClientError::Dismissed(reason)) if reason.contains("elsewhere")));
    assert_eq!((game.server.online(), &*game.layout()), (vec![profile(0)], "own0 coal 9"));
}

#[test]
fn a_client_cannot_outrun_the_clock() {
    let mut game = Game::new(plain_and(""));
    (0..100).for_each(|_| game.ask(Action::Move(Intent { forward: i8::MIN, ..Intent::default() })));
    game.run(1);
    assert!((game.client.body().feet.z - 0.5 - 6.0 * 0.22).abs() < 1e-9, "two ticks, and a head start of four");
}

#[test]
fn digging_cannot_be_hurried() {
    let mut game = Game::new(plain_and(""));
    game.set_block(AHEAD, "stone");
    game.ask(Action::Dig(Some(AHEAD)));
    let ticks = (1..200).find(|_| {
        (0..20).for_each(|_| {
            [Action::Move(Intent::default()), Action::Break(AHEAD)].into_iter().for_each(|it| game.ask(it))
        });
        game.run(1);
        game.block_at(AHEAD) == "air"
    });
    assert_eq!(ticks, Some(85), "stone takes 90 moves, and five were in hand");

    game.set_block(AHEAD, "stone");
    for (dug, from) in [(START - IVec3::Y, START), (AHEAD, START + IVec3::Z * 12)] {
        game.teleport(from);
        game.act(Action::Dig(Some(dug)));
        game.stand(100);
        game.teleport(START);
        game.act(Action::Break(AHEAD));
        assert_eq!(game.block_at(AHEAD), "stone", "time counts only for that block, and within reach of it");
    }
}

#[test]
fn survival_cannot_fly_by_asking_or_hover_by_keeping_silent() {
    let mut game = Game::new(plain_and(""));
    for _ in 0..60 {
        game.go(Intent { fly: true, jump: true, ..Intent::default() }, 1);
        assert!(game.ada().stance.body.feet.y < 41.3);
    }
    game.teleport(START + IVec3::Y * 10);
    game.run(100);
    assert_eq!((game.client.body().feet.y, game.client.character().stance.vitals.health), (40.0, 13));
}
