//! When hooks and conditions are called, and what cancelling or replacing does.

use packwright::mod_api::Hook;
use packwright_content::{Status, WaitingFor};

use super::game::{BRICK, rule, soundly_on_both};

const FUELLED: &str = r#"
[recipe_type.burn]
[recipe_type.work]
fuel = ["burn"]
[recipe.coal]
type = "burn"
duration = 2
inputs = [{ item = "core:coal", slot = "fuel" }]
"#;

#[test]
fn all_twelve_hooks_come_in_order() {
    let ticks: [&[&str]; 6] = [
        &[
            "tick",
            "before_recipe_modify probe:brick 2",
            "after_recipe_modify probe:brick 2",
            "fuel_recipe_modify probe:coal 2",
            "before_recipe_working probe:brick 2",
            "recipe_status_changed Idle Working",
        ],
        &["tick", "recipe_working 0", "fuel_burning_finish probe:coal 2"],
        &["tick", "recipe_status_changed Working Waiting", "recipe_waiting Fuel"],
        // The wait has damped its progress away.
        &["tick", "fuel_recipe_modify probe:coal 2", "recipe_status_changed Waiting Working", "recipe_working 0"],
        &[
            "tick",
            "recipe_working 1",
            "after_recipe_working done",
            "consume_inputs_after_working probe:brick 2",
            "recipe_finish probe:brick 2",
            "recipe_status_changed Working Idle",
            "fuel_burning_finish probe:coal 2",
        ],
        &["tick"],
    ];
    let expected = ticks.concat();
    assert!(Hook::ALL.iter().all(|hook| expected.iter().any(|line| line.split(' ').next() == Some(hook.name()))));
    soundly_on_both(&["consume_inputs_after_working = true", FUELLED, BRICK].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        for _ in 0..2 {
            game.insert("fuel", "coal", 1);
            game.tick(3);
        }
        assert_eq!(game.log(""), expected);
        assert_eq!((game.amounts(), game.calls()), ([0, 0, 1, 0], expected.len() as u64));
    });
}

#[test]
fn a_cancel_before_the_run_keeps_it_from_starting() {
    // Only the last comes after the fuel is lit.
    for (hook, coal) in
        [("tick", 1), ("before_recipe_modify", 1), ("fuel_recipe_modify", 1), ("before_recipe_working", 0)]
    {
        soundly_on_both(&[FUELLED, BRICK, &rule(hook, &["refuse"])].concat(), |game| {
            game.insert("input", "clay_ball", 1);
            game.insert("fuel", "coal", 1);
            game.tick(1);
            assert!(game.log("").last().unwrap().starts_with(hook), "{hook}");
            assert_eq!((game.machine().status(), game.amounts()), (Status::Idle, [1, coal, 0, 0]), "{hook}");
        });
    }
}

#[test]
fn a_cancel_while_working_interrupts_and_refunds() {
    soundly_on_both(&[BRICK, &rule("recipe_working 1", &["refuse"])].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        game.tick(2);
        assert_eq!(game.amounts(), [0; 4]);
        game.tick(1);
        assert_eq!((game.machine().status(), game.amounts()), (Status::Idle, [1, 0, 0, 0]));
        assert_eq!(game.log("after_recipe_working"), ["after_recipe_working interrupted"]);
    });
}

#[test]
fn replacements_come_on_either_side_of_the_modifiers() {
    let rules = rule("before_recipe_modify", &["double"]) + &rule("after_recipe_modify", &["double"]);
    soundly_on_both(&["modifiers = [{ duration = { add = 1 } }]", BRICK, &rules].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        // (2 × 2 + 1) × 2 ticks of work follow the one that starts it.
        game.tick(10);
        assert_eq!(game.amounts(), [0; 4]);
        game.tick(1);
        assert_eq!(game.amounts(), [0, 0, 4, 0]);
        assert_eq!(game.log("after_recipe_modify"), ["after_recipe_modify probe:brick 5"]);
    });
}

#[test]
fn a_replaced_fuel_burns_for_its_new_time() {
    soundly_on_both(&[FUELLED, BRICK, &rule("fuel_recipe_modify", &["double"])].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        game.insert("fuel", "coal", 2);
        game.tick(3);
        assert_eq!((game.machine().fuel_time(), game.amounts()), (1, [0, 1, 1, 0]));
    });
}

#[test]
fn a_finish_that_waits_for_room_gives_its_bonus_once() {
    for (machine, hook) in [("traced", "after_recipe_working"), ("traced", "recipe_finish"), ("sleeper", "sleeper")] {
        soundly_on_both(&[BRICK, &rule(hook, &["give_stick", "count"])].concat(), |game| {
            game.swap_machine_for(machine);
            game.insert("input", "clay_ball", 1);
            game.tick(1);
            game.insert("output", "cobblestone", 5);
            game.tick(12);
            assert_eq!(game.machine().waiting_for(), Some(WaitingFor::Output));
            game.empty("output");
            game.tick(6);
            assert_eq!((game.amounts(), game.world()["count"].int()), ([0, 0, 1, 1], Some(1)), "{hook}");
        });
    }
}

#[test]
fn a_condition_holds_back_a_start_and_a_run() {
    let content = [BRICK, "conditions = [{ type = 'mod', name = 'dial_reaches', data = { n = 3 } }]"].concat();
    soundly_on_both(&content, |game| {
        game.swap_machine_for("plain");
        game.insert("input", "clay_ball", 1);
        game.set("dial", 2);
        game.tick(10);
        assert_eq!(game.amounts(), [1, 0, 0, 0]);
        game.set("dial", 3);
        game.tick(1);
        assert_eq!(game.machine().status(), Status::Working);
        game.set("dial", 0);
        game.tick(5);
        assert_eq!(game.machine().waiting_for(), Some(WaitingFor::Condition));
        game.set("dial", 9);
        game.tick(2);
        assert_eq!(game.amounts(), [0, 0, 1, 0]);
    });
}

#[test]
fn a_condition_on_the_tick_is_asked_with_no_change_to_wake_it() {
    let content = [BRICK, "conditions = [{ type = 'mod', name = 'tick_divides_by', data = { n = 7 } }]"].concat();
    soundly_on_both(&content, |game| {
        game.swap_machine_for("plain");
        game.tick(1);
        game.insert("input", "clay_ball", 1);
        // Tick 35 is the next that both searches and divides by 7.
        game.tick(34);
        assert_eq!(game.machine().status(), Status::Idle);
        game.tick(1);
        assert_eq!(game.machine().status(), Status::Working);
    });
}

#[test]
fn an_unhooked_machine_calls_no_mod() {
    soundly_on_both(BRICK, |game| {
        for (machine, calls) in [("plain", 0), ("sleeper", 4)] {
            game.swap_machine_for(machine);
            game.insert("input", "clay_ball", 4);
            game.tick(10);
            assert_eq!((game.amounts(), game.calls()), ([0, 0, 4, 0], calls));
        }
    });
}
