//! The diagnostics that the loader's fixtures cannot raise, in their notation.

use packwright_loader::{Loader, PackSource};
use packwright_machines::Pace;

const TEST: &str = include_str!("failed_expectation.toml");

#[test]
fn a_failed_expectation_is_reported_on_its_line() {
    let generation = crate::load("[recipe_type.firing]\n[machine.kiln]\nrecipe_type = 'firing'", TEST);
    let failures = packwright_harness::run(&generation, &generation.tests[0], Pace::default()).failures;
    let found =
        failures.iter().map(|it| (it.place.line_and_column().0, format!("{} :: {}", it.code.as_str(), it.message)));
    let expected =
        (1..).zip(TEST.lines()).filter_map(|(number, line)| Some((number, line.split_once("#~ ")?.1.to_owned())));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
}

#[test]
fn a_mod_with_no_code_fails_the_test_at_its_declarations() {
    let declarations = include_str!("mod_fault.toml");
    let manifest = "format = 1\nid = 't'\nversion = '1.0.0'";
    let files = [("pack.toml", manifest), ("mods/heat.toml", declarations), ("tests/a.toml", "ticks = 3")];
    let generation = Loader::default().load(&[PackSource::from_files("t", files)]).generation.unwrap();
    let failures = packwright_harness::run(&generation, &generation.tests[0], Pace::default()).failures;
    let found = failures.iter().map(|it| (it.place.path(), format!("{} :: {}\n", it.code.as_str(), it.message)));
    assert_eq!(Vec::from_iter(found), [("t/mods/heat.toml", declarations.split_once("#~ ").unwrap().1.into())]);
}
