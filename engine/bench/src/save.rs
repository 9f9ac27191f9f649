//! The worst tick of a million machines that are saved every five seconds, against that of the same left unsaved.

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use packwright_content::{Generation, Test};
use packwright_harness::Run;
use packwright_loader::{Loader, PackSource};
use packwright_machines::Pace;
use packwright_protocol::TICK_RATE;
use packwright_save::{Autosave, Store};
use packwright_server::{Server, Settings};
use serde_json::json;

use crate::{
    Options, Row,
    process::own_peak_bytes,
    row::{median, median_ratio},
    ticks::load_pack,
};

/// The first ticks place and fill the machines, and are far slower than any later one. They would hide a slow save.
const SETTING_UP: u64 = 70;

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let outcome = Loader::default().load(&[PackSource::from_files("load", load_pack(options))]);
    let generation = outcome.generation.context("the pack does not load")?;
    generation.tests.iter().map(|test| row(&generation, test, options)).collect()
}

fn row(generation: &Arc<Generation>, test: &Test, options: &Options) -> Result<Row> {
    let (mut plain, mut saved, mut last) = (Vec::new(), Vec::new(), json!(null));
    for _ in 0..if options.tiny { 1 } else { 3 } {
        let folder = tempfile::tempdir()?;
        plain.push(play(generation, test, None, options)?.worst_tick);
        let Played { worst_tick, saves, machines } = play(generation, test, Some(folder.path()), options)?;
        saved.push(worst_tick);

        let started = Instant::now();
        let loaded = Store::open(folder.path())?.load(generation)?.context("nothing was saved")?;
        let mut server = Server::resume(loaded, Settings::default(), Default::default());
        let (load_seconds, bytes) =
            (started.elapsed().as_secs_f64(), folder.path().join(Store::FILE).metadata()?.len());
        ensure!(fingerprint(&mut server) == machines, "the world that was loaded is not the one that was saved");
        last = json!({ "saves": saves, "machines": machines.0, "file_bytes": bytes, "load_seconds": load_seconds });
    }
    let milliseconds = |seconds: &[f64]| median(seconds.iter().copied()) * 1e3;
    let details = json!({
        "saving": { "worst_tick_milliseconds": milliseconds(&saved), "peak_bytes": own_peak_bytes()? },
        "not_saving": { "worst_tick_milliseconds": milliseconds(&plain) },
        "world": last,
    });
    let case = format!("the worst tick of the {} machines while saving, over that without", test.name);
    Ok(Row { name: "save", case, ratio: median_ratio(saved, plain), details })
}

struct Played {
    worst_tick: f64,
    saves: u32,
    machines: (usize, u64),
}

/// In real time, so that the saver has the share of each tick that it would have on a server.
fn play(generation: &Arc<Generation>, test: &Test, world: Option<&Path>, options: &Options) -> Result<Played> {
    let start = |folder| anyhow::Ok(Autosave::start(Store::open(folder)?, Autosave::INTERVAL)?);
    let (mut run, mut autosave) = (Run::new(generation, test, Pace::Sleeping), world.map(start).transpose()?);
    let (tick, ticks) = if options.tiny { (Duration::ZERO, 150) } else { (Duration::from_secs(1) / TICK_RATE, 500) };
    let (mut worst_tick, mut saves) = (0f64, 0);
    for number in 0..ticks {
        let started = Instant::now();
        run.tick();
        saves += autosave.as_mut().and_then(|it| it.after_tick(&mut run.server)).transpose()?.map_or(0, |_| 1);
        if number >= SETTING_UP {
            worst_tick = worst_tick.max(started.elapsed().as_secs_f64());
            std::thread::sleep(tick.saturating_sub(started.elapsed()));
        }
    }
    autosave.map(|autosave| autosave.finish(&mut run.server)).transpose()?;
    Ok(Played { worst_tick, saves, machines: fingerprint(&mut run.server) })
}

/// The number of machines, and a sum over all that they hold and where they are in their runs.
fn fingerprint(server: &mut Server) -> (usize, u64) {
    let machines = server.machines();
    let sum = machines.handles().into_iter().fold(0u64, |sum, handle| {
        let machine = machines.look(handle);
        let numbers =
            machine.slots().iter().map(|it| it.amount).chain([machine.progress().into(), machine.fuel_time().into()]);
        sum.wrapping_add(numbers.fold(0, |hash, number| packwright_content::hash_cell(machine.cell(), hash ^ number)))
    });
    (machines.count(), sum)
}
