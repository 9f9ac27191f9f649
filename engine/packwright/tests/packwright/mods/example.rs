//! The built-in example's committed module is what its source says.

use glam::IVec3;
use packwright::{Loader, Sources};
use packwright_harness::Run;
use packwright_machines::Pace;

use super::game::Adapter;
use crate::{run, workspace};

#[test]
fn the_module_is_built_from_the_present_source() {
    let (report, _) = run(0, &[&"mod", &"build", &"--check", &workspace().join("packs/hearth")]);
    assert_eq!(report, "mods/heat: up to date\n");
}

#[test]
fn the_source_and_the_module_agree() {
    let sources = Sources::read(&[workspace().join("packs/hearth")]).unwrap();
    let generation = Loader::default().load(sources.packs()).generation.unwrap();
    let test = generation.tests.iter().find(|test| test.name == "every_fourth_brick_gives_a_spare").unwrap();
    let [native, wasm] = [Adapter::Native, Adapter::Wasm].map(|adapter| {
        let (mut run, mut history) = (Run::with_mods(&generation, test, Pace::Sleeping, adapter.mods()), Vec::new());
        while run.tick() {
            let machines = run.server.machines();
            history.push(machines.look(machines.at(IVec3::ZERO).unwrap()).clone());
        }
        assert_eq!(Vec::from_iter(run.failures.iter().map(|it| &*it.message)), [""; 0]);
        history
    });
    assert_eq!(native, wasm);
    // One coal gives 800, and each of the four bricks takes 100.
    let state = wasm.last().unwrap().mod_state("hearth:heat").unwrap();
    assert_eq!((state["heat"].int(), state["hearth:brick"].int()), (Some(400), Some(4)));
}
