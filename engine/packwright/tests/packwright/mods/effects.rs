//! What a hook sees, and what it can do to its machine and the world.

use super::{
    game::{BRICK, PROBE, rule, soundly_on_both},
    probe::nested,
};

#[test]
fn a_hook_moves_items_and_sets_a_value_and_a_block() {
    let deeds = ["give_stick", "take_2_clay", "set_dial_to_7", "build_above"];
    soundly_on_both(&[BRICK, &rule("recipe_finish", &deeds)].concat(), |game| {
        game.insert("input", "clay_ball", 5);
        game.tick(2);
        assert_eq!((game.amounts(), game.dial(), &*game.block_above()), ([4, 0, 0, 0], 0, "air"));
        // The hook takes two, and then the next run takes one.
        game.tick(1);
        assert_eq!((game.amounts(), game.dial(), &*game.block_above()), ([1, 0, 1, 1], 7, "core:bricks"));
        game.tick(4);
        assert_eq!(game.amounts(), [0, 0, 2, 2]);
    });
}

#[test]
fn what_has_no_room_goes_to_the_overflow() {
    soundly_on_both(&[BRICK, &rule("recipe_finish", &["give_70_sticks"])].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        game.tick(3);
        assert_eq!(game.amounts(), [0, 0, 1, 64]);
        assert_eq!(Vec::from_iter(game.machine().overflow().map(|it| it.amount)), [6]);
    });
}

#[test]
fn a_run_does_not_start_on_inputs_that_a_hook_has_taken() {
    soundly_on_both(&[BRICK, &rule("before_recipe_working", &["take_2_clay"])].concat(), |game| {
        game.insert("input", "clay_ball", 2);
        game.tick(4);
        assert_eq!(game.amounts(), [0; 4]);
    });
}

#[test]
fn a_hook_sees_its_machine() {
    soundly_on_both(&[BRICK, &rule("recipe_working", &["note_view"])].concat(), |game| {
        game.insert("input", "clay_ball", 5);
        game.tick(5);
        assert_eq!(game.world()["view"].text(), Some("probe:traced at 4: Working 1, 3 clay"));
    });
}

#[test]
fn the_world_is_seen_as_the_tick_began() {
    let rules = rule("tick", &["count"]) + &rule("recipe_finish", &["note_count"]);
    soundly_on_both(&[BRICK, &rules].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        game.tick(3);
        assert_eq!((game.world()["count"].int(), game.world()["seen"].int()), (Some(3), Some(2)));
    });
}

#[test]
fn a_state_may_be_nested_32_deep() {
    soundly_on_both(&rule("tick", &["nest_32"]), |game| {
        // The second call is shown it.
        game.tick(2);
        assert_eq!(game.machine().mod_state(PROBE), Some(&nested(32)));
    });
}
