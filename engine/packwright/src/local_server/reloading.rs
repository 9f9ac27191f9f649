//! Loads the packs again when one of their files is saved, or when an operator asks.

use std::{
    sync::{Arc, Mutex, PoisonError, mpsc::Receiver},
    thread,
    time::Instant,
};

use packwright_base::{Code, Diagnostic, Place};
use packwright_content::Generation;
use packwright_loader::{Loader, Outcome};
use packwright_mod_host::Mods;
use packwright_net::Library;
use packwright_sources::{Change, SourceError, Sources, Watcher};
use packwright_validator::{print_human, summary};

use super::Remote;

/// Players are sent this many of a reload's errors. The terminal gets them all.
const ERRORS_SENT: usize = 10;

pub(super) enum Errand {
    Reload,
    Stop,
}

pub(super) struct Reloader {
    sources: Sources,
    loader: Loader,
    mods: Mods,
    library: Option<Library>,
    /// Why the folders cannot be read. Until they can, a look that finds nothing new must still load, to clear it.
    unreadable: Option<String>,
    /// The last generation that was handed on, whose recipe books every later one must have.
    running: Option<Arc<Generation>>,
}

impl Reloader {
    pub(super) fn new(sources: Sources, mods: Mods, library: Option<Library>) -> Self {
        Self { sources, loader: Loader::default(), mods, library, unreadable: None, running: None }
    }

    pub(super) fn first_load(&mut self) -> Outcome {
        let outcome = self.load();
        let Some(generation) = outcome.generation.as_ref().filter(|it| it.terrain().is_none()) else { return outcome };
        self.sources.include_built_in(&generation.packs);
        self.running = None;
        self.load()
    }

    fn load(&mut self) -> Outcome {
        let (mut outcome, content) = match self.library {
            Some(_) => self.loader.load_for_guests(self.sources.packs()),
            None => (self.loader.load(self.sources.packs()), None),
        };
        // The server would refuse it too, but by then guests would have been offered it.
        if let Some((new, running)) = outcome.generation.as_ref().zip(self.running.as_ref())
            && let Err(refusal) = new.recipe_books.check_succeeds(&running.recipe_books)
        {
            outcome.generation = None;
            outcome.diagnostics.push(Diagnostic::new(Code::Conflict, Place::whole("<packs>"), refusal));
        }
        if let Some(generation) = &outcome.generation {
            self.library.iter().zip(content).for_each(|(library, content)| library.publish(generation, content));
            self.running = Some(generation.clone());
        }
        outcome
    }

    /// A watcher cannot be woken, so requests have a thread of their own.
    pub(super) fn spawn(self, remote: Remote, errands: Receiver<Errand>) -> anyhow::Result<()> {
        let mut watcher = Watcher::new(&self.sources)?;
        let shared = Arc::new(Mutex::new(self));
        let (watched, watchers_remote) = (Arc::downgrade(&shared), remote.clone());
        thread::Builder::new().name("reloader".into()).spawn(move || {
            while let Ok(Errand::Reload) = errands.recv() {
                let mut reloader = shared.lock().unwrap_or_else(PoisonError::into_inner);
                reloader.reload_if(&remote, |sources| sources.refresh(&Change::Anything).map(|_| true));
            }
        })?;
        thread::Builder::new().name("watcher".into()).spawn(move || {
            while let (change, Some(shared)) = (watcher.wait(), watched.upgrade()) {
                shared.lock().unwrap_or_else(PoisonError::into_inner).reload_if(&watchers_remote, |sources| {
                    sources.refresh(&change).and_then(|changed| watcher.follow(sources).map(|()| changed))
                });
            }
        })?;
        Ok(())
    }

    /// `refresh` says whether there is anything to load.
    fn reload_if(&mut self, remote: &Remote, refresh: impl FnOnce(&mut Sources) -> Result<bool, SourceError>) {
        let started = Instant::now();
        match refresh(&mut self.sources) {
            Ok(changed) if self.unreadable.take().is_some() || changed => self.reload(remote, started),
            Ok(_) => {}
            Err(error) => {
                let message = error.to_string();
                if self.unreadable.replace(message.clone()).as_ref() != Some(&message) {
                    tracing::error!("not reloaded: {message}");
                    remote.tell(|server| server.refuse_reload(vec![message]));
                }
            }
        }
    }

    fn reload(&mut self, remote: &Remote, started: Instant) {
        let outcome = self.load();
        let errors = outcome.diagnostics.iter().filter(|it| it.is_error());
        let errors = errors.take(ERRORS_SENT).map(ToString::to_string).collect();
        match outcome.generation.clone() {
            Some(generation) => {
                self.mods.prepare(&generation);
                remote.tell(|server| server.reload(generation));
            }
            None => remote.tell(|server| server.refuse_reload(errors)),
        }
        // The game goes on without a terminal.
        drop(print_human(self.sources.warnings()).and_then(|()| print_human(&outcome.diagnostics)));
        let verdict = if outcome.generation.is_some() { "reloaded" } else { "not reloaded" };
        tracing::info!("{verdict} in {} ms: {}", started.elapsed().as_millis(), summary(&outcome));
    }
}
