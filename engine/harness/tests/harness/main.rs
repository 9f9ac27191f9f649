mod answers;
mod cases;
mod common_faults;
mod conditions;
mod factories;
mod failed_expectation;
mod heavy;
mod hook_effects;
mod hook_order;
mod multiblocks;
mod pipes;
mod players;
mod reload;
mod restarts;
mod routes;
mod rules;
mod runs;
mod script;
mod sleeping;
mod traits;
mod unhooked;

use std::sync::Arc;

use packwright_content::Generation;
use packwright_harness::{Run, Twin};
use packwright_loader::{Loader, PackSource};
use packwright_machines::Pace;
use rayon::prelude::*;

/// A pack `t`, from its content and its one test.
fn pack(content: &str, test: &str) -> PackSource {
    let files =
        [("pack.toml", "format = 1\nid = 't'\nversion = '1.0.0'"), ("content/a.toml", content), ("tests/a.toml", test)];
    PackSource::from_files("t", files)
}

fn load(content: &str, test: &str) -> Arc<Generation> {
    let outcome = Loader::default().load(&[pack(content, test)]);
    outcome.generation.unwrap_or_else(|| panic!("{:#?}\n{content}", outcome.diagnostics))
}

/// The messages of all that fails in the packs' tests, each run beside its twin.
fn heavy_failures(sources: &[PackSource]) -> Vec<String> {
    heavy_failures_within(u64::MAX, sources)
}

fn heavy_failures_within(most_ticks: u64, sources: &[PackSource]) -> Vec<String> {
    let outcome = Loader::default().load(sources);
    let generation = outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics));
    assert!(!generation.tests.is_empty());
    let failures = generation.tests.par_iter().filter(|test| test.ticks <= most_ticks).flat_map_iter(|test| {
        let mut run = Run::new(&generation, test, Pace::Sleeping).reloading_from(sources);
        let mut twin = Twin::of(&run);
        while run.tick() && twin.keeps_up_with(&mut run) {}
        run.failures
    });
    failures.map(|it| it.message).collect()
}

fn failures(generation: &Arc<Generation>, pace: Pace) -> Vec<String> {
    let runs = generation.tests.iter().map(|test| packwright_harness::run(generation, test, pace));
    runs.flat_map(|run| run.failures).map(|failure| failure.to_string()).collect()
}
