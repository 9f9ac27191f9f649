//! A server on a thread of its own, whose packs are reloaded when they are saved.

mod reloading;
mod ticking;

use std::{
    path::PathBuf,
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use anyhow::{Context, anyhow};
use packwright_actors::Mode;
use packwright_content::Generation;
use packwright_loader::Outcome;
use packwright_mod_host::Mods;
use packwright_net::Library;
use packwright_protocol::{Profile, Shelf, pipe};
use packwright_save::{Autosave, Store};
use packwright_server::{Server, Settings};
use packwright_sources::Sources;
use packwright_validator::{print_human, summary};

use self::reloading::Reloader;
pub(crate) use self::ticking::Remote;
use crate::Connection;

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

#[derive(Clone)]
pub struct ServerOptions {
    /// These two are for a new world. A saved one keeps its own.
    pub seed: u64,
    pub mode: Mode,
    /// The world's folder, which is made if need be. With none, the world lasts only as long as the server.
    pub world: Option<PathBuf>,
    /// The ticks from one save to the next.
    pub save_interval: u64,
    /// Whether a player may trade with themselves, to try the screen out.
    pub is_dev: bool,
    /// The default runs any pack's wasm. A game may add mods that it links natively.
    pub mods: Mods,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            mode: Mode::Survival,
            world: None,
            is_dev: false,
            save_interval: Autosave::INTERVAL,
            mods: packwright_wasm::mods(),
        }
    }
}

/// Runs until it is stopped or dropped. What happens on it is logged through `tracing`.
pub struct LocalServer {
    pub(crate) remote: Remote,
    thread: Option<JoinHandle<anyhow::Result<()>>>,
}

impl LocalServer {
    /// If the packs have no terrain, the built-in packs are loaded beside them.
    pub fn start(sources: Sources, options: ServerOptions) -> anyhow::Result<Self> {
        Self::with_library(sources, options, None)
    }

    /// Each generation is put in the `library`, for remote players.
    pub(crate) fn with_library(
        sources: Sources,
        options: ServerOptions,
        library: Option<Library>,
    ) -> anyhow::Result<Self> {
        let ServerOptions { seed, mode, world, save_interval, is_dev, mods } = options;
        let store = world.as_deref().map(Store::open).transpose()?;
        let mut reloader = Reloader::new(sources, mods.clone(), library);
        let generation = InvalidPacks::check(&reloader.first_load())?;
        generation.terrain().context("no pack has a [terrain.NAME] to play on")?;
        let (settings, saved) =
            (Settings { seed, mode, is_dev, ..Settings::default() }, store.as_ref().map(|it| it.load(&generation)));
        let mut server = match saved.transpose()?.flatten() {
            Some(saved) => Server::resume(saved, settings, mods),
            None => Server::with_mods(generation, settings, mods),
        };
        let autosave = store.map(|store| Autosave::start(store, save_interval)).transpose()?;
        tracing::debug!("opened the world at tick {}", server.machines().now());

        let ((orders, queue), (reloads, reload_requests)) = (mpsc::channel(), mpsc::sync_channel(1));
        let remote = Remote { orders, reloads };
        let own = remote.clone();
        let thread =
            thread::Builder::new().name("server".into()).spawn(move || ticking::run(server, autosave, &queue, &own))?;
        let started = Self { remote, thread: Some(thread) };
        reloader.spawn(started.remote.clone(), reload_requests)?;
        Ok(started)
    }

    /// Lets in a player from this process.
    pub fn connect(&self, profile: Profile) -> anyhow::Result<Connection> {
        let ((server_end, end), shelf) = (pipe(), Shelf::default());
        let stocked = shelf.clone();
        self.remote.ask(move |server| server.join(server_end, stocked, profile))?.map_err(anyhow::Error::msg)?;
        Ok(Connection { end, shelf })
    }

    /// The generation that the server is running.
    pub fn generation(&self) -> anyhow::Result<Arc<Generation>> {
        self.remote.ask(|server| server.generation().clone())
    }

    /// Says goodbye to the players, saves the world, and waits for the server to finish.
    pub fn stop(mut self) -> anyhow::Result<()> {
        self.finish()
    }

    /// Whether the server has failed. [`Self::stop`] then says how.
    pub fn has_stopped(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn finish(&mut self) -> anyhow::Result<()> {
        let Some(thread) = self.thread.take() else { return Ok(()) };
        self.remote.stop();
        thread.join().map_err(|_| anyhow!("the server crashed"))?
    }
}

impl Drop for LocalServer {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            tracing::error!("{error:#}");
        }
    }
}
