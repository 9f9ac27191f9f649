//! Recipes that take and give a mod's own resources. A machine starts with 20 of each, and holds up to 100.

use packwright_content::{Deed, Status, WaitingFor};

use super::game::{Game, PROBE, on_both, rule, soundly_on_both};

const SPELL: &str = r#"
[recipe.spell]
type = "work"
duration = 2
inputs = ["core:clay_ball", { resource = "mana", amount = 3 }]
tick_inputs = [{ resource = "mana", amount = 1 }]
outputs = ["core:brick", { resource = "aura", amount = 5 }]
"#;

fn held(game: &mut Game) -> [i64; 2] {
    ["mana", "aura"].map(|key| game.state()[key].int().unwrap_or(20))
}

#[test]
fn a_handler_is_told_of_each_step_of_a_run() {
    soundly_on_both(SPELL, |game| {
        game.swap_machine_for("plain");
        game.insert("input", "clay_ball", 1);
        game.tick(3);
        let expected = [
            "mana pre_working",
            "aura pre_working",
            "mana commit Inputs 3",
            "mana commit TickInputs 1",
            "mana commit TickInputs 1",
            "mana post_working",
            "aura post_working",
            "aura commit Outputs 5",
        ];
        assert_eq!(game.log(""), expected);
        assert_eq!((held(game), game.amounts()), ([15, 25], [0, 0, 1, 0]));
    });
}

#[test]
fn a_run_does_not_start_without_the_resource_or_room_for_it() {
    for (charge, status) in [(2, Status::Idle), (3, Status::Working), (95, Status::Working), (96, Status::Idle)] {
        soundly_on_both(SPELL, |game| {
            game.set("charge", charge);
            game.insert("input", "clay_ball", 1);
            game.tick(1);
            assert_eq!(game.machine().status(), status, "{charge}");
        });
    }
}

#[test]
fn two_entries_cannot_spend_the_same_resource() {
    let recipe = SPELL.replace("\"core:clay_ball\",", "'core:clay_ball', { resource = 'mana', amount = 18 },");
    soundly_on_both(&recipe, |game| {
        game.insert("input", "clay_ball", 1);
        game.tick(6);
        assert_eq!((held(game), game.amounts()), ([20, 20], [1, 0, 0, 0]));
    });
}

#[test]
fn a_run_waits_when_a_per_tick_resource_runs_out() {
    soundly_on_both(SPELL, |game| {
        game.set("charge", 4);
        game.insert("input", "clay_ball", 1);
        game.tick(6);
        assert_eq!(game.machine().waiting_for(), Some(WaitingFor::Input));
        let expected = ["mana pre_working", "mana commit Inputs 3", "mana commit TickInputs 1", "mana post_working"];
        assert_eq!(game.log("mana"), expected);
    });
}

#[test]
fn an_interrupted_run_refunds_what_it_took_at_its_start() {
    soundly_on_both(SPELL, |game| {
        game.insert("input", "clay_ball", 1);
        game.tick(2);
        game.server.machines().perform(game.handle, Deed::Interrupt);
        assert_eq!(game.log("mana")[3..], ["mana post_working", "mana refund 3"]);
        assert_eq!((held(game), game.amounts()), ([19, 20], [1, 0, 0, 0]));
    });
}

#[test]
fn a_run_that_has_given_on_a_tick_gets_no_refund() {
    soundly_on_both(&[SPELL, "tick_outputs = [{ resource = 'aura', amount = 2 }]"].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        game.tick(2);
        game.server.machines().perform(game.handle, Deed::Interrupt);
        assert_eq!((held(game), game.amounts()), ([16, 22], [0; 4]));
    });
}

#[test]
fn deferred_inputs_are_paid_at_the_finish() {
    soundly_on_both(&["consume_inputs_after_working = true", SPELL].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        game.tick(2);
        assert_eq!((held(game), game.amounts()), ([19, 20], [1, 0, 0, 0]));
        game.tick(1);
        assert_eq!((held(game), game.amounts()), ([15, 25], [0, 0, 1, 0]));
    });
}

#[test]
fn a_batch_is_as_large_as_the_resource_allows() {
    let recipe = SPELL.replace("tick_inputs", "# tick_inputs");
    soundly_on_both(&["modifiers = [{ parallel = { multiply = 8 } }]", &recipe].concat(), |game| {
        game.insert("input", "clay_ball", 10);
        game.tick(3);
        // 20 mana pays for six runs of 3.
        assert_eq!((held(game), game.amounts()), ([2, 50], [4, 0, 6, 0]));
    });
}

/// Each list has an item, then an honest handler, then one that may go back on its word.
const PACT: &str = r#"
[recipe.pact]
type = "work"
duration = 1
inputs = ["core:clay_ball", { resource = "mana", amount = 3 }, { resource = "aura", amount = 3 }]
tick_inputs = ["core:coal", { resource = "mana", amount = 1 }, { resource = "aura", amount = 1 }]
outputs = ["core:brick", { resource = "mana", amount = 9 }, { resource = "aura", amount = 9 }]
"#;

#[test]
fn a_commit_that_disagrees_with_its_simulation_leaves_nothing_half_paid() {
    for (list, resources, items) in
        [("Inputs", 20, [1, 1, 0, 0]), ("TickInputs", 17, [0, 1, 0, 0]), ("Outputs", 16, [0, 0, 0, 0])]
    {
        for (deed, words) in [("refuse", "its simulation had allowed"), ("panic", "the probe gives up")] {
            on_both(&[PACT, &rule(&format!("aura commit {list}"), &[deed])].concat(), |game| {
                game.insert("input", "clay_ball", 1);
                game.insert("fuel", "coal", 1);
                game.tick(12);
                game.assert_one_fault(PROBE, &["\"aura\"", words]);
                assert_eq!((held(game), game.amounts()), ([resources; 2], items), "{list}");
                game.server.machines().perform(game.handle, Deed::Interrupt);
                assert_eq!(game.amounts()[0], 1, "{list}");
            });
        }
    }
}

#[test]
fn a_simulation_may_have_no_effect() {
    on_both(&[SPELL, &rule("mana simulate", &["give_stick"])].concat(), |game| {
        game.insert("input", "clay_ball", 1);
        game.tick(6);
        game.assert_one_fault(PROBE, &["\"mana\"", "only say yes or no"]);
        assert_eq!(game.amounts(), [1, 0, 0, 0]);
    });
}
