//! The one diagnostic that the loader's fixtures cannot raise, in their notation.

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
