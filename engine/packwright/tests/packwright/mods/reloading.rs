//! What a reload keeps of a mod, and what it renews.

use super::{
    game::{Adapter, BRICK, Game, MODULE, PROBE, Pack, on_both, registrations, rule, soundly_on_both},
    probe::Probe,
};

#[test]
fn states_survive_and_new_definitions_take_effect() {
    soundly_on_both(&[BRICK, &rule("recipe_finish", &["count"])].concat(), |game| {
        game.insert("input", "clay_ball", 2);
        game.tick(4);
        let before = (game.state(), game.world());
        game.pack.set_content(&[BRICK, &rule("recipe_finish", &["count", "give_stick"])].concat());
        game.reload();
        assert_eq!((game.state(), game.world()), before);
        game.tick(1);
        assert_eq!((game.log("recipe_finish").len(), game.world()["count"].int()), (2, Some(2)));
        assert_eq!(game.amounts(), [0, 0, 2, 1]);
    });
}

#[test]
fn a_registration_that_failed_runs_again() {
    on_both(&rule("tick", &["panic"]), |game| {
        game.tick(3);
        game.pack.set_content(&rule("tick", &["count"]));
        game.reload();
        game.tick(2);
        game.assert_one_fault(PROBE, &["\"tick\""]);
        assert_eq!(game.world()["count"].int(), Some(2));
    });
}

#[test]
fn a_changed_module_takes_over_the_states() {
    let mut game = Game::new(Pack::new(&rule("tick", &["count", "note_edition"])), Adapter::Wasm.mods());
    game.tick(2);
    assert_eq!(game.world()["edition"].text(), Some("first edition"));

    let mut module = MODULE.clone();
    let start = module.windows(13).position(|it| it == b"first edition").unwrap();
    module[start..][..5].copy_from_slice(b"later");
    game.pack.set_mod("probe", &registrations(Probe::default()).unwrap(), Some(&module));
    game.reload();
    game.tick(1);
    assert_eq!(game.world()["edition"].text(), Some("later edition"));
    assert_eq!((game.log("tick").len(), game.world()["count"].int()), (3, Some(3)));
    assert_eq!(game.faults, [""; 0]);
}
