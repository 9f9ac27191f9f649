//! A call that fails is reported once and has no effect, and the mod's other registrations go on.

use glam::IVec3;
use packwright::mod_api::Value;

use super::game::{Adapter, BRICK, Game, PROBE, Pack, on_both, rule};

/// The failing call first asks for one of every kind of effect.
fn content(deed: &str) -> String {
    let deeds = ["give_stick", "take_2_clay", "set_dial_to_7", "build_above", "count", deed];
    [BRICK, &rule("recipe_finish", &deeds)].concat()
}

fn survives(game: &mut Game, words: &str) {
    game.insert("input", "clay_ball", 3);
    game.tick(8);
    game.assert_one_fault(PROBE, &["\"recipe_finish\"", words]);
    assert_eq!((game.amounts(), game.dial(), &*game.block_above()), ([0, 0, 3, 0], 0, "air"));
    assert_eq!((game.world(), game.log("recipe_finish").len()), (Value::Nothing, 0));
    assert_eq!((game.log("after_recipe_working").len(), game.log("tick").len()), (3, 8));
    // Every call is in the log but the one that failed.
    assert_eq!(game.calls(), game.log("").len() as u64 + 1);
}

fn both_survive(deed: &str, words: &str) {
    on_both(&content(deed), |game| survives(game, words));
}

fn wasm_survives(deed: &str, words: &str) {
    survives(&mut Game::new(Pack::new(&content(deed)), Adapter::Wasm.mods()), words);
}

#[test]
fn a_panic() {
    both_survive("panic", "it panicked: the probe gives up");
}

#[test]
fn an_oversized_answer_or_state() {
    both_survive("say_too_much", "the limit is 262144");
    both_survive("keep_too_much", "the limit is 16384");
}

#[test]
fn a_value_that_is_too_deep_or_not_finite() {
    both_survive("nest_33", "nested more than 32 deep");
    both_survive("keep_nan", "a value is NaN");
}

#[test]
fn an_unknown_item_or_trait() {
    both_survive("give_unknown_item", "core:unobtainium");
    both_survive("give_to_unknown_trait", "attic");
}

#[test]
fn a_cancel_or_a_replacement_where_there_can_be_none() {
    both_survive("refuse", "cannot be cancelled");
    both_survive("double", "replace");
}

#[test]
fn a_late_registration_whose_refusal_is_ignored() {
    both_survive("register_late", "\"latecomer\" is registered late");
}

#[test]
fn a_trap() {
    wasm_survives("trap", "wasm trap");
}

#[test]
fn an_endless_loop() {
    wasm_survives("spin", "ran out of fuel");
}

#[test]
fn a_loop_of_big_fills_or_copies() {
    wasm_survives("fill", "ran out of fuel");
    wasm_survives("copy", "ran out of fuel");
}

#[test]
fn a_memory_bomb() {
    wasm_survives("hoard", "more than 64 MiB");
}

#[test]
fn a_condition_that_fails_does_not_hold() {
    let condition = "conditions = [{ type = 'mod', name = 'dial_reaches', data = { n = 0 } }]\n";
    on_both(&[BRICK, condition, &rule("dial_reaches", &["panic"])].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        game.tick(12);
        game.assert_one_fault(PROBE, &["\"dial_reaches\""]);
        assert_eq!(game.amounts(), [1, 0, 0, 0]);
    });
}

#[test]
fn a_fault_in_many_machines_is_one_message() {
    on_both(&rule("tick", &["count", "panic"]), |game| {
        let kind = game.machine().kind().unwrap();
        (1..100).for_each(|x| _ = game.server.machines().place(kind, IVec3::X * x, None));
        game.tick(1);
        let calls = game.calls();
        game.tick(3);
        game.assert_one_fault(PROBE, &["\"tick\""]);
        assert!(calls < 100, "each further call could have cost an endless loop's time");
        assert_eq!((game.calls(), game.world()), (calls, Value::Nothing));
    });
}
