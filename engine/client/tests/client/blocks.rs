//! What blocks drop, how they grow, and what using them does.

use glam::IVec3;
use packwright_actors::Kind;
use packwright_protocol::Action;

use crate::fixture::{AHEAD, Game, onto, plain_and};

/// Within reach, but too far for what drops there to be picked up.
const FAR: IVec3 = IVec3::new(0, 40, -4);

#[test]
fn the_tool_decides_how_long_a_block_takes_what_it_drops_and_what_wears() {
    let generation = plain_and("");
    let cases = [
        ("stone", "", 90, ""),
        ("stone", "own0 iron_axe 1", 90, "own0 iron_axe 1"),
        ("stone", "own0 wooden_pickaxe 1", 30, "own0 wooden_pickaxe~1 1, ground cobblestone 1"),
        ("stone", "own0 wooden_pickaxe~59 1", 30, "ground cobblestone 1"),
        ("stone", "own0 chisel 1", 45, "own0 chisel~1 1, ground stone 1"),
        ("iron_ore", "own0 wooden_pickaxe 1", 40, "own0 wooden_pickaxe~1 1"),
        ("iron_ore", "own0 stone_pickaxe 1", 24, "own0 stone_pickaxe~1 1, ground raw_iron 1"),
        ("clay", "", 16, "ground clay_ball 4"),
        ("potato_crop[age=2]", "", 0, "ground potato 1"),
        ("berry_bush[age=2]", "", 6, "ground berries 3"),
    ];
    for (block, held, ticks, after) in cases {
        let mut game = Game::new(generation.clone());
        game.set_block(FAR, block);
        game.arrange(held);
        assert_eq!((game.mine(FAR), &*game.layout(), &*game.block_at(FAR)), (ticks, after, "air"), "{block}, {held}");
    }
}

#[test]
fn each_drop_comes_as_often_as_its_chance_says() {
    let drops = "[{ item = 'core:coal', chance = 0.25 }, { item = 'core:stick', chance = 0.8 }]";
    let mut game = Game::new(plain_and(&format!("block.pot = {{ hardness = 0, drops = {drops} }}")));
    for _ in 0..1000 {
        game.set_block(FAR, "pot");
        game.act(Action::Break(FAR));
    }
    // Four standard deviations.
    assert!(game.lying("coal").abs_diff(250) < 55 && game.lying("stick").abs_diff(800) < 51, "{}", game.layout());
    game.run(20);
    assert_eq!(game.server.entities().all().count(), 2, "like items make one heap");
}

#[test]
fn a_dropped_item_falls_when_its_ground_goes_and_is_picked_up_as_far_as_there_is_room() {
    let mut game = Game::new(plain_and(""));
    game.arrange("own0 coal 10");
    game.act(Action::Drop { whole: true });
    game.run(60);
    let cell = |game: &Game| game.server.entities().all().next().unwrap().body.cell();
    assert_eq!((cell(&game), game.count("coal")), (AHEAD, 0));
    game.set_block(AHEAD - IVec3::Y, "air");
    game.run(20);
    assert_eq!(cell(&game), AHEAD - IVec3::Y);
    game.arrange("own9 coal 60, own* bricks 1");
    game.teleport(AHEAD - IVec3::Y);
    game.run(1);
    assert_eq!(game.layout(), "own9 coal 64, ground coal 6");
}

#[test]
fn a_crop_needs_tilled_ground_and_comes_down_with_it() {
    let (mut game, soil) = (Game::new(plain_and("")), FAR - IVec3::Y);
    game.arrange("own0 potato 2, own1 wooden_hoe 1");
    game.act(onto(soil));
    assert_eq!(game.block_at(FAR), "air");
    [Action::Select(1), Action::Use(soil), Action::Select(0), onto(soil)].into_iter().for_each(|it| game.click(it));
    assert_eq!([soil, FAR].map(|cell| game.block_at(cell)), ["farmland", "potato_crop[age=0]"]);
    assert_eq!(game.layout(), "own0 potato 1, own1 wooden_hoe~1 1");

    game.act(Action::Dig(Some(soil)));
    game.stand(12);
    game.ask(Action::Break(soil));
    assert_eq!([soil, FAR].map(|cell| game.seen_at(cell)), ["air", "air"], "the client foresees both");
    game.run(1);
    assert_eq!((&*game.block_at(FAR), game.lying("dirt"), game.lying("potato")), ("air", 1, 1));
}

#[test]
fn a_plant_takes_a_step_in_each_period_through_a_reload_and_then_turns_into_another_block() {
    let content = "block.shoot = { properties.age.values = [0, 1, 2], grows = { ticks = 30, property = 'age', into = 'core:log' } }";
    let mut game = Game::new(plain_and(content));
    game.set_block(FAR, "shoot");
    for expected in ["shoot[age=1]", "shoot[age=2]", "log[axis=y]", "log[axis=y]"] {
        game.run(30);
        assert_eq!(game.seen_at(FAR), expected);
        game.server.reload(plain_and(&format!("{content}\nblock.acorn = {{}}")));
    }
}

#[test]
fn an_interaction_takes_gives_and_sets_a_state_only_when_it_applies() {
    let fill = "{ item = 'core:apple', takes = 3, when.full = false, state.full = true }";
    let empty = "{ when.full = true, gives = [{ item = 'core:dirt', amount = 2 }], state.full = false }";
    let content = format!("block.bin = {{ properties.full.values = [false, true], interactions = [{fill}, {empty}] }}");
    let mut game = Game::new(plain_and(&content));
    game.set_block(AHEAD, "bin");
    game.arrange("own0 apple 5");
    let emptied = ("bin[full=false]", "own0 apple 2, own1 dirt 2");
    for expected in [("bin[full=true]", "own0 apple 2"), emptied, emptied] {
        game.click(Action::Use(AHEAD));
        assert_eq!((&*game.seen_at(AHEAD), &*game.layout()), expected);
    }
}

#[test]
fn a_frame_shows_one_item_and_gives_it_back_when_used_or_broken() {
    let mut game = Game::new(plain_and(""));
    game.set_block(FAR, "item_frame");
    game.arrange("own0 apple 5");
    let framed = |game: &Game| game.server.entities().all().filter(|it| matches!(it.kind, Kind::Framed(_))).count();
    for (apples, shown) in [(4, 1), (5, 0), (4, 1)] {
        game.act(Action::Use(FAR));
        game.run(20);
        assert_eq!((game.count("apple"), framed(&game), game.client.seen().len()), (apples, shown, shown));
    }
    game.mine(FAR);
    assert_eq!((framed(&game), game.lying("apple"), game.lying("item_frame")), (0, 1, 1));
}

#[test]
fn water_fills_a_hole_from_above_or_from_two_sides_and_gives_way_to_a_block() {
    let mut game = Game::new(plain_and(""));
    let [first, second, third] = [-2, 0, 2].map(|x| AHEAD + IVec3::new(x, -1, 0));
    for cell in [first + IVec3::Y, second - IVec3::Z, third + IVec3::Z, third - IVec3::Z] {
        game.set_block(cell, "water");
    }
    game.arrange("own0 planks 1");
    [first, second, third].into_iter().for_each(|cell| _ = game.mine(cell));
    assert_eq!([first, second, third].map(|cell| game.block_at(cell)), ["water", "air", "water"]);
    game.act(onto(third - IVec3::Y));
    assert_eq!(game.block_at(third), "planks");
}
