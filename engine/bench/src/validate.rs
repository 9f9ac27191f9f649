//! The whole `validate` command, beside two TOML linters that check the same files against our schema.

mod checker;

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use packwright_loader::Loader;
use packwright_sources::Sources;
use serde_json::{Value, json};

use self::checker::Checker;
use crate::{
    Options, Programs, Row,
    packs::Pack,
    process::{Run, highest_peak},
    row::{median, median_ratio},
};

/// Good TOML, which only the schema can reject.
const PLANTED_FAULT: &str = "[recipe.planted]\ntype = \"core:smelting\"\npriority = \"high\"\n";

pub(crate) fn run(options: &Options, programs: &Programs) -> Result<Vec<Row>> {
    let (ours, peers) = (Checker::ours(programs)?, Checker::peers(programs, options)?);
    let pack = Pack::new(options.seed)?.only_recipes(if options.tiny { 20 } else { usize::MAX })?;
    let copies_and_rounds: &[_] = if options.tiny { &[(2, 1)] } else { &[(1, 11), (10, 5)] };
    let mut rows = Vec::new();
    for &(copies, rounds) in copies_and_rounds {
        let scratch = tempfile::tempdir()?;
        let folder = &scratch.path().canonicalize()?;
        let ids = pack.write(copies, &folder.join("packs"))?;
        checker::configure_peers(folder)?;
        let checkers: Vec<_> = ours.iter().chain(&peers).collect();
        check_that_all_reject_a_fault(&checkers, folder, &ids[copies - 1])?;

        // Taking turns exposes them all to the same noise.
        let mut runs: Vec<Vec<Run>> = checkers.iter().map(|_| Vec::new()).collect();
        for _ in 0..rounds {
            for (checker, runs) in checkers.iter().zip(&mut runs) {
                runs.push(checker.run(folder)?.or_error(checker.name)?);
            }
        }
        let (our_runs, peer_runs) = runs.split_at(ours.len());
        let recipes = copies * pack.recipes().count();
        check_our_verdict(our_runs, folder, recipes)?;

        let input = format!("{recipes} {} recipes", pack.origin);
        for (peer, peer_runs) in peers.iter().zip(peer_runs) {
            let ratio = |runs: &[Run]| median_ratio(seconds(peer_runs), seconds(runs));
            let mut details = json!({ peer.name: measures(peer_runs) });
            for (checker, runs) in ours.iter().zip(our_runs) {
                details[checker.name] = measures(runs);
                details[checker.name]["ratio"] = ratio(runs).into();
            }
            let case = format!("{input}, beside {}", peer.name);
            rows.push(Row { name: "validate", case, ratio: ratio(&our_runs[0]), details });
        }
        if peers.is_empty() {
            rows.push(Row { name: "validate", case: input, ratio: f64::NAN, details: Value::Null });
        }
    }
    Ok(rows)
}

/// A checker that cannot find the schema or the files would pass everything, and quickly.
fn check_that_all_reject_a_fault(checkers: &[&Checker], folder: &Path, pack_id: &str) -> Result<()> {
    let name = "planted_fault.toml";
    let file = folder.join("packs").join(pack_id).join("content/recipes").join(name);
    fs::write(&file, PLANTED_FAULT)?;
    for checker in checkers {
        let Run { succeeded, stdout, stderr, .. } = checker.run(folder)?;
        let report = stdout + &stderr;
        ensure!(!succeeded && report.contains(name), "{} missed a planted fault:\n{report:.2000}", checker.name);
    }
    Ok(fs::remove_file(file)?)
}

/// Each run must have reached the generation that holds every recipe.
fn check_our_verdict(runs: &[Vec<Run>], folder: &Path, recipes: usize) -> Result<()> {
    let outcome = Loader::default().load(Sources::read(&[folder.join("packs")])?.packs());
    let generation = outcome.generation.context("the recipes do not load")?;
    let loaded = generation.recipes.values().iter().filter(|recipe| recipe.id.namespace() != "core").count();
    ensure!(loaded == recipes, "{loaded} recipes were loaded, of {recipes}");
    for Run { stdout, .. } in runs.iter().flatten() {
        ensure!(stdout.contains(&generation.hash.to_string()), "expected generation {}: {stdout}", generation.hash);
    }
    Ok(())
}

fn seconds(runs: &[Run]) -> impl Iterator<Item = f64> {
    runs.iter().map(|run| run.seconds)
}

fn measures(runs: &[Run]) -> Value {
    json!({ "milliseconds": median(seconds(runs)) * 1e3, "peak_bytes": highest_peak(runs) })
}
