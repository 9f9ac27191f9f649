//! What the server makes of requests to use abilities.

use glam::IVec3;
use packwright_actors::{Kind, Offer};
use packwright_content::ReserveId;
use packwright_loader::{Loader, PackSource};
use packwright_mod_api::{Mod, Registrar, Wielder};
use packwright_mod_host::Mods;
use packwright_protocol::Action;
use packwright_server::{Server, Settings};

use crate::fixture::{Game, START, alone, join};

pub(crate) const CONTENT: &str = r#"
resource.mana = { max = 50 }
resource.luck = { max = 10, start = 2, regeneration = 0.5 }
block.rock = {}
terrain.flat = { rock = "rock", relief = 0 }
creature.dog = { tamed_by = "gem", rideable = true, orders = ["stay", "come"] }
creature.rat = { health = 5, drops = ["gem"] }

[item]
gem = {}
page.teaches = "mint"
wand.abilities = ["zap"]
hat = { worn = "head", abilities = ["hop"] }
charm = { artifact = true, abilities = ["glow"] }
staff.abilities = ["blink", "hop"]
bell.tunes = true
bag.storage = 10

[ability]
mint = { icon = "gem", cost = { mana = 20 }, cooldown = 40, effects = { give = ["gem"] } }
zap = { icon = "wand", effects = { blast = { damage = 3, radius = 4 } } }
hop = { icon = "hat", effects = { leap = 8 } }
blink = { icon = "staff", effects = { dash = 6 } }
glow = { icon = "charm", switch = true, cost = { mana = 15 }, effects = { give = ["gem"] } }
stay = { icon = "rock", effects = { order = "stay" } }
come = { icon = "bell", effects = { order = "come" } }
"#;
const MANA: ReserveId = ReserveId(0);
const LUCK: ReserveId = ReserveId(1);

fn cast(name: &str) -> Action {
    Action::UseOffer(Offer::Ability(format!("aaa:{name}")))
}

fn game_with(layout: &str) -> Game {
    let mut game = Game::new(alone(CONTENT));
    game.arrange(layout);
    game.stand(2);
    game
}

fn scholar() -> Game {
    let mut game = game_with("own0 page 2");
    game.act(Action::Consume);
    game
}

fn titles(game: &Game) -> Vec<&str> {
    game.client.sources().iter().map(|it| &*it.title).collect()
}

#[test]
fn a_forged_request_does_nothing() {
    let mut game = game_with("own1 wand 1, own2 hat 1, own3 gem 1");
    let before = game.ada().clone();
    let places = [0, 3, 41, u8::MAX].map(|place| Action::UseOffer(Offer::Storage(place)));
    for action in ["mint", "zap", "hop", "glow", "come", "none", ""].map(cast).into_iter().chain(places) {
        game.act(action);
    }
    game.ada().powers.amounts.0.remove("aaa:luck");
    assert_eq!(*game.ada(), before, "nothing grants these");

    let mut game = scholar();
    game.act(cast("mint"));
    (1..40).for_each(|_| game.act(cast("mint")));
    assert_eq!((game.count("gem"), game.client.amount(MANA)), (1, 30), "it is on cooldown");
    game.act(cast("mint"));
    assert_eq!((game.count("gem"), game.client.amount(MANA)), (2, 10), "40 ticks have passed");
    game.run(40);
    game.act(cast("mint"));
    assert_eq!((game.count("gem"), game.client.amount(MANA)), (2, 10), "it costs too much");
    assert_eq!((game.last_message().as_str(), game.ada().powers.cooldowns.len()), ("Not enough Mana", 0));
}

#[test]
fn an_ability_is_learned_once_and_outlasts_death_but_amounts_do_not() {
    let mut game = scholar();
    game.act(Action::Consume);
    assert_eq!((game.count("page"), game.client.character().powers.layout[0].as_deref()), (1, Some("aaa:mint")));
    game.act(cast("mint"));
    game.command("kill");
    assert_eq!((game.client.amount(MANA), game.client.character().powers.learned.len()), (50, 1));
}

#[test]
fn a_resource_comes_back_at_its_rate_up_to_its_maximum() {
    let mut game = game_with("");
    game.run(120);
    assert_eq!(game.client.amount(LUCK), 2 + 3);
    game.run(400);
    assert_eq!(game.client.amount(LUCK), 10);
}

#[test]
fn a_layout_is_cut_or_filled_to_twelve_cells_of_real_abilities() {
    let mut game = game_with("");
    let named = |name: &str| Some(format!("aaa:{name}"));
    game.act(Action::Arrange(vec![named("gem"), named("zap"), Some("<b>".into())]));
    assert_eq!(game.ada().powers.layout, std::array::from_fn(|nth| named("zap").filter(|_| nth == 1)));
    game.act(Action::Arrange(vec![named("hop"); 200]));
    game.act(Action::Arm(u32::MAX));
    game.client = join(&mut game.server, 0);
    game.run(1);
    let powers = &game.client.character().powers;
    assert_eq!((powers.layout.to_vec(), powers.armed), (vec![named("hop"); 12], Some(u32::MAX)));
}

#[test]
fn gear_fills_pages_from_the_hand_the_body_and_any_slot() {
    let mut game = game_with("own0 wand 1, own1 hat 1");
    assert_eq!(titles(&game), ["In hand"]);
    game.arrange("own1 wand 1, worn0 hat 1, own30 charm 1, own31 charm 1, own35 bag 1");
    assert_eq!(titles(&game), ["Worn", "Artifacts"]);
    assert_eq!(game.client.sources()[1].offers, [Offer::Ability("aaa:glow".into()), Offer::Storage(35)]);
}

#[test]
fn a_switch_is_paid_for_each_second_until_it_is_turned_off_or_cannot_be() {
    let state =
        |game: &Game| (game.count("gem"), game.client.amount(MANA), game.client.character().powers.switches.len());
    let mut game = game_with("own9 charm 1");
    game.act(cast("glow"));
    game.run(19);
    assert_eq!(state(&game), (1, 35, 1));
    game.run(1);
    assert_eq!(state(&game), (2, 20, 1));
    game.run(40);
    assert_eq!(state(&game), (3, 5, 0));

    for stop in [cast("glow"), Action::Drop { whole: true }] {
        let mut game = game_with("own0 charm 1");
        [cast("glow"), stop].into_iter().for_each(|action| game.act(action));
        game.run(25);
        assert_eq!(state(&game), (1, 35, 0));
    }
}

#[test]
fn a_leap_is_as_high_as_it_says_and_a_dash_stops_at_a_wall() {
    let mut game = game_with("own0 staff 1");
    game.act(cast("hop"));
    let heights = (0..40).map(|_| (game.stand(1), game.client.body().feet.y - 40.0).1);
    assert!((heights.fold(0.0, f64::max) - 8.0).abs() < 0.1);
    assert_eq!((game.client.body().feet.y, game.ada().stance.vitals.health), (40.0, 20));

    game.act(cast("blink"));
    assert_eq!(game.client.body().cell(), START - IVec3::Z * 6);
    game.set_block(START - IVec3::Z * 9, "rock");
    game.act(cast("blink"));
    assert_eq!(game.client.body().cell(), START - IVec3::Z * 8);
}

fn creatures(game: &Game) -> Vec<(u64, IVec3)> {
    let all = game.server.entities().all().filter(|it| matches!(it.kind, Kind::Creature(_)));
    all.map(|it| (it.number, it.body.cell())).collect()
}

/// Returns its number.
fn tame_dog(game: &mut Game) -> u64 {
    game.command("summon dog");
    let number = creatures(game)[0].0;
    game.act(Action::Greet(number));
    number
}

#[test]
fn a_blast_hurts_only_wild_creatures_within_its_radius() {
    let mut game = game_with("own0 gem 1, own1 wand 1");
    tame_dog(&mut game);
    for line in ["tp 0 40 9", "summon rat", "tp 0 40 2", "summon rat", "tp 0 40 0"] {
        game.command(line);
    }
    [Action::Select(1), cast("zap")].into_iter().for_each(|action| game.act(action));
    assert_eq!((creatures(&game).len(), game.lying("gem")), (3, 0));
    (0..3).for_each(|_| game.act(cast("zap")));
    assert_eq!((creatures(&game).len(), game.lying("gem") + game.count("gem")), (2, 1));
}

#[test]
fn a_tuned_bell_gives_orders_to_its_owners_beast_even_after_a_ride() {
    let mut game = game_with("own0 gem 1, own1 bell 1, own2 bell 1");
    let dog = tame_dog(&mut game);
    game.act(Action::Select(1));
    assert!(titles(&game).is_empty());
    game.act(Action::Greet(dog));
    assert_eq!(titles(&game), ["Beast"]);
    [Action::Select(2), Action::Greet(dog), Action::Select(0), Action::Greet(dog)]
        .into_iter()
        .for_each(|it| game.act(it));
    assert!(game.ada().mount.is_some());
    [Action::Dismount, Action::Select(1), cast("stay")].into_iter().for_each(|it| game.act(it));

    game.teleport(START + IVec3::X * 12);
    game.run(100);
    assert_eq!(creatures(&game)[0].1, START);
    game.act(cast("come"));
    assert_eq!(creatures(&game)[0].1, START + IVec3::X * 12);
    game.teleport(START);
    game.run(100);
    assert!(creatures(&game)[0].1.x < 6, "it follows again");

    let (mut bo, bell) = (join(&mut game.server, 1), game.ada().held());
    game.player(1).inventory.slots[0] = bell;
    game.run(1);
    bo.receive().unwrap();
    assert!(bo.sources().is_empty(), "it is not Bo's beast");
}

/// It grants `mint` to whoever carries a wand, and what is no ability to whoever carries a hat.
struct Omens;

impl Mod for Omens {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.wheel_source("good_omens");
    }

    fn wheel_source(&self, _: &str, player: &Wielder) -> Vec<String> {
        let offers = [("aaa:wand", "mint"), ("aaa:hat", "nonsense")].into_iter();
        offers.filter(|(item, _)| player.carried.iter().any(|it| it == item)).map(|it| it.1.into()).collect()
    }
}

#[test]
fn a_mods_source_grants_what_it_offers_until_it_offers_nonsense() {
    let manifest = "format = 1\nid = 'aaa'\nversion = '1.0.0'";
    let files =
        [("pack.toml", manifest), ("content/a.toml", CONTENT), ("mods/omens.toml", "wheel_sources = ['good_omens']")];
    let generation = Loader::default().load(&[PackSource::from_files("aaa", files)]).generation.unwrap();
    let mut server =
        Server::with_mods(generation, Settings::default(), Mods::default().with_native("aaa:omens", Omens));
    let mut game = Game { client: join(&mut server, 0), server };
    game.arrange("own0 wand 1");
    game.act(cast("mint"));
    assert_eq!((titles(&game), game.count("gem")), (vec!["In hand", "Good Omens"], 1));

    game.arrange("own0 wand 1, own1 hat 1");
    game.run(40);
    game.act(cast("mint"));
    assert_eq!((titles(&game), game.count("gem")), (vec!["In hand"], 0));
    let faults = game.server.take_mod_faults();
    assert!(faults.len() == 1 && faults[0].message.contains("\"aaa:nonsense\", which is not an ability"), "{faults:?}");
}
