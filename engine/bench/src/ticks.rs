//! `packwright test` on a million machines, in CPU time per machine-second, beside Luanti's furnaces.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::{
    Options, Programs, Row,
    packs::write_file,
    process::{Run, highest_peak},
    row::{median, median_ratio},
};

const TESTS: [&str; 2] = ["fuelled", "powered"];
const PACK: [(&str, &str); 4] = [
    ("pack.toml", include_str!("../cases/load/pack.toml")),
    ("content/content.toml", include_str!("../cases/load/content/content.toml")),
    ("tests/fuelled.toml", include_str!("../cases/load/tests/fuelled.toml")),
    ("tests/powered.toml", include_str!("../cases/load/tests/powered.toml")),
];
/// How the tests place each of their twenty groups of machines.
const GROUP: &str = "count = [1000, 1, 50]";
const TINY_GROUP: &str = "count = [2, 1, 2]";
const TICKS_PER_SECOND: f64 = 20.0;

const LUANTI_SCRIPT: &str = include_str!("../peers/luanti-furnaces");
const LUANTI_SERVER: &str = "/usr/games/minetestserver";

/// The files of the pack whose tests place the machines.
pub(crate) fn load_pack(options: &Options) -> [(&'static str, String); 4] {
    PACK.map(|(name, text)| (name, text.replace(GROUP, if options.tiny { TINY_GROUP } else { GROUP })))
}

pub(crate) fn run(options: &Options, programs: &Programs) -> Result<Vec<Row>> {
    let packwright = programs.packwright()?;
    let has_luanti = programs.peer(LUANTI_SERVER, "apt-get install minetest-server", options)?.is_some();
    let rounds = if options.tiny { 1 } else { 3 };
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    for (name, text) in load_pack(options) {
        write_file(&folder.join("load").join(name), text)?;
    }

    let (mut luanti, mut ours) = (Vec::new(), TESTS.map(|_| Vec::new()));
    for _ in 0..rounds {
        if has_luanti {
            luanti.push(LuantiRun::new(options, folder)?);
        }
        for (test, runs) in TESTS.iter().zip(&mut ours) {
            runs.push(TestRun::new(packwright, test, folder)?);
        }
    }
    Ok(TESTS.iter().zip(&ours).map(|(test, runs)| row(test, runs, &luanti)).collect())
}

fn row(test: &str, ours: &[TestRun], luanti: &[LuantiRun]) -> Row {
    let machines = ours[0].machines;
    let case = format!("{machines} {test} machines");
    if luanti.is_empty() {
        return Row { name: "ticks", case, ratio: f64::NAN, details: json!(null) };
    }
    let our_costs = || ours.iter().map(TestRun::microseconds_per_machine_second);
    let luanti_costs = || luanti.iter().map(|it| it.microseconds_per_furnace_second);
    let peak_bytes = highest_peak(ours.iter().map(|it| &it.run));
    let details = json!({
        "packwright": {
            "cpu_microseconds_per_machine_second": median(our_costs()),
            "worst_tick_milliseconds": median(ours.iter().map(|it| it.worst_tick_milliseconds)),
            "peak_bytes": peak_bytes,
            "bytes_per_machine": peak_bytes / machines,
        },
        "luanti": {
            "cpu_microseconds_per_machine_second": median(luanti_costs()),
            "peak_bytes": highest_peak(luanti.iter().map(|it| &it.run)),
            "machines": luanti[0].furnaces,
        },
    });
    let case = format!("{case}, beside Luanti");
    Row { name: "ticks", case, ratio: median_ratio(luanti_costs(), our_costs()), details }
}

struct TestRun {
    run: Run,
    ticks: u64,
    machines: u64,
    worst_tick_milliseconds: f64,
}

impl TestRun {
    /// The test itself checks every machine's state at the last tick.
    fn new(packwright: &Path, test: &str, folder: &Path) -> Result<Self> {
        let run = Run::of(packwright, &["test", "load", "--filter", test], folder)?.or_error("packwright test")?;
        ensure!(run.stdout.lines().last() == Some("1 passed, 0 failed"), "expected one test to pass:\n{}", run.stdout);
        let figures = figures(&run.stdout).with_context(|| format!("cannot read the figures in:\n{}", run.stdout))?;
        let (ticks, machines, worst_tick_milliseconds) = figures;
        Ok(Self { run, ticks, machines, worst_tick_milliseconds })
    }

    /// Of the whole command: loading, placing and checking count too.
    fn microseconds_per_machine_second(&self) -> f64 {
        self.run.cpu_seconds * 1e6 * TICKS_PER_SECOND / (self.ticks * self.machines) as f64
    }
}

/// Reads `ok NAME (T ticks, M machines, worst tick X ms)`.
fn figures(output: &str) -> Option<(u64, u64, f64)> {
    let (_, rest) = output.lines().find(|line| line.starts_with("ok "))?.split_once('(')?;
    let (ticks, rest) = rest.split_once(" ticks, ")?;
    let (machines, rest) = rest.split_once(" machines, worst tick ")?;
    Some((ticks.parse().ok()?, machines.parse().ok()?, rest.strip_suffix(" ms)")?.parse().ok()?))
}

struct LuantiRun {
    run: Run,
    furnaces: u32,
    microseconds_per_furnace_second: f64,
}

impl LuantiRun {
    fn new(options: &Options, folder: &Path) -> Result<Self> {
        let (furnaces, seconds) = if options.tiny { (8, "6") } else { (10_000, "12") };
        let script = "luanti-furnaces";
        write_file(&folder.join(script), LUANTI_SCRIPT)?;
        let run = Run::of("bash".as_ref(), &[script, &furnaces.to_string(), seconds], folder)?.or_error(script)?;
        let cost = run.stdout.trim().parse().with_context(|| format!("{script} printed {:?}", run.stdout))?;
        Ok(Self { run, furnaces, microseconds_per_furnace_second: cost })
    }
}
