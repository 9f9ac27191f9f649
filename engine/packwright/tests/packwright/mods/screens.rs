//! What a mod gives to screens.

use packwright::{
    Loader, Mods, Sources,
    mod_api::{Answer, Mod, Press, Registrar, Value, View},
};
use packwright_harness::Run;
use packwright_machines::Pace;

use super::{game::Adapter, heat::Heat};
use crate::workspace;

fn failures(test: &str, mods: Mods) -> Vec<String> {
    let sources = Sources::read(&[workspace().join("packs/hearth")]).unwrap();
    let generation = Loader::default().load(sources.packs()).generation.unwrap();
    let test = generation.tests.iter().find(|it| it.name == test).unwrap();
    let mut run = Run::with_mods(&generation, test, Pace::Sleeping, mods).reloading_from(sources.packs());
    while run.tick() {}
    run.failures.into_iter().map(|it| it.message).collect()
}

#[test]
fn values_lists_picker_rows_and_actions_are_the_same_on_both_adapters() {
    for adapter in [Adapter::Native, Adapter::Wasm] {
        for test in ["screen_lists_the_bonuses", "screen_vents_the_heat"] {
            assert_eq!(failures(test, adapter.mods()), [""; 0], "{test} on {adapter:?}");
        }
    }
}

/// The example, but for the value of one key.
struct Spoilt(&'static str, Value);

impl Mod for Spoilt {
    fn register(&self, registrar: &Registrar) {
        Heat.register(registrar);
    }

    fn screen_value(&self, key: &str, player: &str, view: &View<'_>) -> Value {
        if key == self.0 { self.1.clone() } else { Heat.screen_value(key, player, view) }
    }

    fn screen_action(&self, _: &str, _: &Press, _: &View<'_>) -> Answer {
        Answer::yes().insert("nowhere", "core:coal", 1)
    }
}

#[test]
fn a_value_of_the_wrong_type_turns_off_only_its_own_registration_and_is_told_once() {
    let row = |item: &str| {
        Value::Table([("item".into(), item.into()), ("name".into(), "".into()), ("to_go".into(), 1.into())].into())
    };
    let cases = [
        ("stored", "hot".into(), "not a value of the type number"),
        ("bonuses", 3.into(), "a list of at most 256 tables"),
        ("bonuses", Value::List(vec![row("core:coal"); 257]), "a list of at most 256 tables"),
        ("bonuses", Value::List(vec![row("core:nothing")]), "not a value of the type item"),
    ];
    for (key, value, words) in cases {
        let mut faults =
            failures("screen_lists_the_bonuses", Mods::default().with_native("hearth:heat", Spoilt(key, value)));
        faults.retain(|it| it.contains("turned off"));
        assert!(
            faults.len() == 1 && faults[0].contains(&format!("{key:?}")) && faults[0].contains(words),
            "{faults:?}"
        );
    }
}

#[test]
fn an_action_is_checked_as_a_hook_is() {
    let faults =
        failures("screen_vents_the_heat", Mods::default().with_native("hearth:heat", Spoilt("", Value::Nothing)));
    assert!(
        faults.iter().any(|it| it.contains("\"vent\" turned off") && it.contains("no trait \"nowhere\"")),
        "{faults:?}"
    );
}
