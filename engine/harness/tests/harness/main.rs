mod answers;
mod cases;
mod common_faults;
mod conditions;
mod factories;
mod failed_expectation;
mod hook_effects;
mod hook_order;
mod multiblocks;
mod pipes;
mod reload;
mod routes;
mod rules;
mod runs;
mod script;
mod sleeping;
mod traits;
mod unhooked;

use std::sync::Arc;

use packwright_content::Generation;
use packwright_loader::{Loader, PackSource};

/// Loads a pack `t` from its content and its one test.
fn load(content: &str, test: &str) -> Arc<Generation> {
    let files =
        [("pack.toml", "format = 1\nid = 't'\nversion = '1.0.0'"), ("content/a.toml", content), ("tests/a.toml", test)];
    let outcome = Loader::default().load(&[PackSource::from_files("t", files)]);
    outcome.generation.unwrap_or_else(|| panic!("{:#?}\n{content}", outcome.diagnostics))
}

fn failures(generation: &Arc<Generation>, pace: packwright_machines::Pace) -> Vec<String> {
    let runs = generation.tests.iter().map(|test| packwright_harness::run(generation, test, pace));
    runs.flat_map(|run| run.failures).map(|failure| failure.to_string()).collect()
}
