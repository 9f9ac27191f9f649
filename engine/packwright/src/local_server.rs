//! A server on a thread of its own, with a second thread that reloads its packs when they are saved.

use std::{
    sync::{
        Arc, Weak,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::Context;
use packwright_content::Generation;
use packwright_loader::{Loader, Outcome};
use packwright_mod_host::Mods;
use packwright_protocol::{ClientEnd, Shelf, TICK_RATE, pipe};
use packwright_server::{Server, Settings};
use packwright_sources::{Sources, Watcher};
use packwright_validator::{print_human, summary};

const TICK: Duration = Duration::from_millis(1000 / TICK_RATE as u64);
/// Players are sent this many of a reload's errors. The terminal gets them all.
const ERRORS_SENT: usize = 10;

/// The packs have errors, which have been printed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidPacks(String);

impl InvalidPacks {
    /// Prints an outcome's diagnostics, and returns its generation.
    pub fn check(outcome: &Outcome) -> anyhow::Result<Arc<Generation>> {
        print_human(&outcome.diagnostics)?;
        Ok(outcome.generation.clone().ok_or_else(|| Self(summary(outcome)))?)
    }
}

/// Something for the server to do between two ticks.
type Job = Box<dyn FnOnce(&mut Server) + Send>;

/// Runs until it is dropped.
pub struct LocalServer {
    jobs: Arc<Sender<Job>>,
}

impl LocalServer {
    /// If the packs have no terrain, the built-in packs are loaded beside them.
    pub fn start(sources: Sources, seed: u64) -> anyhow::Result<Self> {
        Self::with_mods(sources, seed, packwright_wasm::mods())
    }

    /// For a game that links mods natively.
    pub fn with_mods(mut sources: Sources, seed: u64, mods: Mods) -> anyhow::Result<Self> {
        let mut loader = Loader::default();
        let mut outcome = loader.load(sources.packs());
        if let Some(generation) = outcome.generation.as_ref().filter(|generation| generation.terrain().is_none()) {
            sources.include_built_in(&generation.packs);
            outcome = loader.load(sources.packs());
        }
        let generation = InvalidPacks::check(&outcome)?;
        generation.terrain().context("no pack has a [terrain.NAME] to play on")?;

        let (jobs, queue) = mpsc::channel();
        let server = Server::with_mods(generation, Settings { seed, ..Settings::default() }, mods.clone());
        let jobs = Arc::new(jobs);
        thread::Builder::new().name("server".into()).spawn(move || keep_time(server, &queue))?;
        let (watcher, weak) = (Watcher::new(&sources)?, Arc::downgrade(&jobs));
        thread::Builder::new()
            .name("reloader".into())
            .spawn(move || reload_on_save(sources, loader, watcher, &mods, &weak))?;
        Ok(Self { jobs })
    }

    /// Lets in a player from this process.
    pub fn connect(&self) -> (ClientEnd, Shelf) {
        let ((server_end, client_end), shelf) = (pipe(), Shelf::default());
        let stocked = shelf.clone();
        let profile =
            packwright_protocol::Profile { key: Default::default(), name: "Player".into(), is_operator: true };
        drop(self.between_ticks(move |server| server.join(server_end, stocked, profile)));
        (client_end, shelf)
    }

    /// The generation that the server is running.
    pub fn generation(&self) -> Arc<Generation> {
        self.between_ticks(|server| server.generation().clone())
    }

    fn between_ticks<T: Send + 'static>(&self, job: impl FnOnce(&mut Server) -> T + Send + 'static) -> T {
        let (reply, answer) = mpsc::channel();
        let sent = self.jobs.send(Box::new(move |server| drop(reply.send(job(server)))));
        sent.ok().and_then(|()| answer.recv().ok()).expect("the server's thread runs for as long as this handle lives")
    }
}

fn keep_time(mut server: Server, jobs: &mpsc::Receiver<Job>) {
    let mut due = Instant::now();
    loop {
        if Instant::now() >= due {
            server.tick();
            // Players have been told, even if there is no terminal.
            drop(print_human(&server.take_mod_faults()));
            // A server that has fallen far behind slows the game down, rather than racing to catch up.
            due = (due + TICK).max(Instant::now() - TICK * TICK_RATE);
        }
        match jobs.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(job) => job(&mut server),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn reload_on_save(
    mut sources: Sources,
    mut loader: Loader,
    mut watcher: Watcher,
    mods: &Mods,
    jobs: &Weak<Sender<Job>>,
) {
    // While the folders cannot be read, a look that finds nothing new must still load, to clear the error.
    let mut unreadable = None;
    loop {
        let change = watcher.wait();
        let Some(jobs) = jobs.upgrade() else { return };
        // If the server has stopped, there is nobody left to tell.
        let tell = |job: Job| drop(jobs.send(job));
        let started = Instant::now();
        match sources.refresh(&change).and_then(|changed| watcher.follow(&sources).map(|()| changed)) {
            Ok(changed) if unreadable.take().is_some() || changed => {
                let outcome = loader.load(sources.packs());
                let errors = outcome
                    .diagnostics
                    .iter()
                    .filter(|it| it.is_error())
                    .take(ERRORS_SENT)
                    .map(ToString::to_string)
                    .collect();
                match outcome.generation.clone() {
                    Some(generation) => {
                        mods.prepare(&generation);
                        tell(Box::new(|server| server.reload(generation)));
                    }
                    None => tell(Box::new(|server| server.refuse_reload(errors))),
                }
                let verdict = if outcome.generation.is_some() { "reloaded" } else { "not reloaded" };
                if print_human(sources.warnings()).and_then(|()| print_human(&outcome.diagnostics)).is_ok() {
                    eprintln!("{verdict} in {} ms: {}", started.elapsed().as_millis(), summary(&outcome));
                }
            }
            Ok(_) => {}
            Err(error) => {
                let message = error.to_string();
                if unreadable.replace(message.clone()).as_ref() != Some(&message) {
                    eprintln!("not reloaded: {message}");
                    tell(Box::new(|server| server.refuse_reload(vec![message])));
                }
            }
        }
    }
}
