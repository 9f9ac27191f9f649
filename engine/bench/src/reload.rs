//! From the event for one recipe file to a frozen generation, beside a cold load of the same packs.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use packwright::{LocalServer, ServerOptions};
use packwright_content::Generation;
use packwright_loader::Loader;
use packwright_sources::{Change, Sources};
use serde_json::json;

use crate::{
    Options, Row,
    packs::Pack,
    process::own_peak_bytes,
    row::{median, median_ratio},
};

const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (copies, rounds) = if options.tiny { (1, 1) } else { (10, 11) };
    let scratch = tempfile::tempdir()?;
    // The watcher reports real paths.
    let folder = &scratch.path().canonicalize()?;
    let pack = Pack::new(options.seed)?;
    let mut edit = Edit::choose(&pack, &pack.write(copies, folder)?, folder, options.seed)?;

    let mut loaded = Loaded::cold(folder)?;
    edit.save()?;
    loaded.reload(&edit.file)?;
    // Taken now, before the cold loads add a second copy of everything.
    let peak_bytes = own_peak_bytes()?;
    let (mut reloads, mut cold_loads) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        edit.save()?;
        let _outgoing = timed(&mut reloads, || loaded.reload(&edit.file))?;
        let cold = timed(&mut cold_loads, || Loaded::cold(folder))?;
        ensure!(edit.shows_in(&loaded.generation), "the reload missed the edit");
        ensure!(loaded.generation.hash == cold.generation.hash, "the reload differs from a cold load");
    }
    let files: usize = loaded.sources.packs().iter().map(|pack| pack.files().len()).sum();
    drop(loaded);

    let details = json!({
        "reload": { "milliseconds": median(reloads.iter().copied()), "peak_bytes": peak_bytes },
        "cold_load": { "milliseconds": median(cold_loads.iter().copied()), "files": files },
        "save_to_running_game": { "milliseconds": save_to_running_game(folder, &mut edit, rounds, options.seed)? },
    });
    let case = format!("one recipe, with the {} pack loaded {copies}x", pack.origin);
    Ok(vec![Row { name: "reload", case, ratio: median_ratio(cold_loads, reloads), details }])
}

/// Adds the watcher's settling time, and the server's change of generation.
fn save_to_running_game(folder: &Path, edit: &mut Edit, rounds: usize, seed: u64) -> Result<f64> {
    let server = LocalServer::start(Sources::read(&[folder])?, ServerOptions { seed, ..ServerOptions::default() })?;
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut times = Vec::new();
    for _ in 0..rounds {
        // A save comes at any point of a tick.
        thread::sleep(Duration::from_millis(rng.u64(200..250)));
        timed(&mut times, || {
            let deadline = Instant::now() + PATIENCE;
            edit.save()?;
            while !edit.shows_in(&*server.generation()?) {
                ensure!(Instant::now() < deadline, "the running game never took the edit");
                thread::sleep(Duration::from_millis(1));
            }
            Ok(())
        })?;
    }
    Ok(median(times))
}

fn timed<T>(milliseconds: &mut Vec<f64>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    let result = work();
    milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
    result
}

struct Loaded {
    sources: Sources,
    loader: Loader,
    generation: Arc<Generation>,
}

impl Loaded {
    fn cold(folder: &Path) -> Result<Self> {
        let (sources, mut loader) = (Sources::read(&[folder])?, Loader::default());
        Ok(Self { generation: load(&mut loader, &sources)?, sources, loader })
    }

    /// Returns the generation that it replaces.
    fn reload(&mut self, file: &Path) -> Result<Arc<Generation>> {
        self.sources.refresh(&Change::Paths(vec![file.into()]))?;
        Ok(std::mem::replace(&mut self.generation, load(&mut self.loader, &self.sources)?))
    }
}

fn load(loader: &mut Loader, sources: &Sources) -> Result<Arc<Generation>> {
    let outcome = loader.load(sources.packs());
    if let Some(error) = outcome.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        bail!("the packs do not load: {}: {}", error.place, error.message);
    }
    outcome.generation.context("the packs do not load")
}

/// Raises one recipe's priority on each save, so that the loader has never seen the file before.
struct Edit {
    recipe: String,
    file: PathBuf,
    original: String,
    priority: i32,
}

impl Edit {
    fn choose(pack: &Pack, pack_ids: &[String], folder: &Path, seed: u64) -> Result<Self> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let pack_id = rng.choice(pack_ids).context("there are no packs")?;
        let (name, path) = rng.choice(pack.recipes().collect::<Vec<_>>()).context("there are no recipes")?;
        let file = folder.join(pack_id).join(path);
        Ok(Self { recipe: format!("{pack_id}:{name}"), original: fs::read_to_string(&file)?, file, priority: 0 })
    }

    fn save(&mut self) -> Result<()> {
        self.priority += 1;
        Ok(fs::write(&self.file, format!("{}priority = {}\n", self.original, self.priority))?)
    }

    fn shows_in(&self, generation: &Generation) -> bool {
        generation.recipes.find(&self.recipe).is_some_and(|key| generation.recipes[key].priority == self.priority)
    }
}
