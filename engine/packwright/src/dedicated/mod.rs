//! A server for remote players.

mod console;

use std::{
    net::SocketAddr,
    path::Path,
    sync::{Arc, Mutex},
};

use anyhow::Context;
use packwright_net::{Host, Identity, Library, Limits, Listener, Roster};
use packwright_protocol::{PlayerKey, Profile, ServerEnd, Shelf};
use packwright_sources::Sources;

pub use self::console::Console;
use crate::{LocalServer, ServerOptions, local_server::Remote};

/// Runs until it is stopped or dropped.
pub struct DedicatedServer {
    // The server goes first, so that the listener delivers its goodbyes.
    server: LocalServer,
    listener: Listener,
    door: Arc<Door>,
    key: PlayerKey,
}

/// Lets in those whom the roster admits.
struct Door {
    roster: Roster,
    remote: Remote,
    /// Held from reading or changing the roster until the server has acted on that.
    turn: Mutex<()>,
}

impl DedicatedServer {
    /// Unless it `is_open` or on loopback, it admits only those in its world's `players.toml`.
    pub fn start(sources: Sources, options: ServerOptions, address: SocketAddr, is_open: bool) -> anyhow::Result<Self> {
        let (world, library) = (options.world.clone().context("a server needs a world folder")?, Library::default());
        let server = LocalServer::with_library(sources, options, Some(library.clone()))?;
        let identity = Self::identity(&world)?;
        let roster = Roster::load_or_create(world.join("players.toml"), is_open || address.ip().is_loopback())?;
        let door = Arc::new(Door { roster, remote: server.remote.clone(), turn: Mutex::default() });
        let listener = Listener::bind(address, &identity, door.clone(), library, Limits::default())?;
        Ok(Self { server, listener, door, key: identity.key() })
    }

    /// The key pair of a world's server, which is made if there is none.
    pub fn identity(world: &Path) -> anyhow::Result<Identity> {
        Ok(Identity::load_or_create(&world.join("server.key"))?)
    }

    pub fn address(&self) -> SocketAddr {
        self.listener.address()
    }

    pub fn key(&self) -> PlayerKey {
        self.key
    }

    pub fn console(&self) -> Console {
        Console(self.door.clone())
    }

    /// Whether the server has failed. [`Self::stop`] then says how.
    pub fn has_stopped(&self) -> bool {
        self.server.has_stopped()
    }

    /// Returns once the players have had their goodbyes, or a few seconds in which to take them.
    pub fn stop(self) -> anyhow::Result<()> {
        self.server.stop()
    }
}

impl Host for Door {
    fn admit(&self, key: PlayerKey) -> Result<(), String> {
        self.roster.admit(key).map(drop)
    }

    fn join(&self, end: ServerEnd, shelf: Shelf, key: PlayerKey, name: String) -> Result<(), String> {
        // The roster may have changed during the download.
        let _turn = self.turn.lock();
        let profile = Profile { key, name, is_operator: self.roster.admit(key)? };
        self.remote.ask(|server| server.join(end, shelf, profile)).map_err(|error| error.to_string())?
    }
}
