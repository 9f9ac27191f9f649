//! The packs in `cases/`, whose expected values come from a separate model of the machine rules.

use std::path::Path;

use packwright_loader::Loader;
use packwright_machines::Pace;
use packwright_sources::Sources;

use crate::{failures, heavy_failures, load};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

#[test]
fn every_case_passes_asleep_and_stepped() {
    let generation = Loader::default().load(Sources::read(&[CASES]).unwrap().packs()).generation.unwrap();
    assert_eq!(generation.tests.len(), 17 + 60);
    assert_eq!(failures(&generation, Pace::EveryTick), [""; 0]);
    assert_eq!(failures(&generation, Pace::Sleeping), [""; 0]);
}

#[test]
fn every_case_passes_beside_its_twin() {
    assert_eq!(heavy_failures(Sources::read(&[CASES]).unwrap().packs()), [""; 0]);
}

#[test]
fn changing_any_one_expectation_fails_with_the_tick_and_both_values() {
    let read = |path: &str| std::fs::read_to_string(Path::new(CASES).join("lifecycle").join(path)).unwrap();
    let (content, test) = (read("content/content.toml"), read("tests/holds_outputs_that_do_not_fit.toml"));
    let changes = [
        ("status = \"waiting\"", "status = \"idle\"", "tick 3: status", "expected idle, actual waiting"),
        ("\"output\"\ncontents", "\"fuel\"\ncontents", "tick 3: waiting_for", "expected fuel, actual output"),
        ("recipe = \"ingot\"", "recipe = \"plate\"", "tick 0: recipe", "expected t:plate, actual t:ingot"),
        ("progress = 2", "progress = 7", "tick 2: progress", "expected 7, actual 2"),
        ("duration = 3", "duration = 4", "tick 0: duration", "expected 4, actual 3"),
        ("fuel_time = 2", "fuel_time = 9", "tick 1: fuel_time", "expected 9, actual 2"),
        ("output = {}", "output = { ore = 1 }", "tick 0: contents.output", "expected { \"t:ore\" = 1 }, actual {}"),
        ("{ coal = 2 }", "{}", "tick 0: contents.fuel", "expected {}, actual { \"t:coal\" = 2 }"),
    ];
    for (from, to, what, values) in changes {
        let found = failures(&load(&content, &test.replacen(from, to, 1)), Pace::Sleeping);
        assert!(matches!(&found[..], [only] if only.contains(what) && only.contains(values)), "{to}: {found:?}");
    }
}
