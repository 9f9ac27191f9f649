//! The server's side. One thread serves every connection, so none of this runs on the thread that ticks.

mod library;
mod limits;
mod visit;

use std::{
    io,
    net::SocketAddr,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

pub use library::Library;
pub use limits::Limits;
use packwright_protocol::{PlayerKey, ServerEnd, Shelf};
use quinn::Endpoint;
use tokio::{
    sync::{Semaphore, oneshot},
    task::JoinSet,
};

use crate::{Identity, NetError, transport};

/// How long a client is given to take the server's last words.
const GRACE: Duration = Duration::from_secs(3);

/// The game that a listener lets players into. Its methods may block, and their errors are shown to the player.
pub trait Host: Send + Sync {
    /// Asked before a player is sent anything.
    fn admit(&self, key: PlayerKey) -> Result<(), String>;

    /// Called once the player has the content. Dropping `end` ends the connection.
    fn join(&self, end: ServerEnd, shelf: Shelf, key: PlayerKey, name: String) -> Result<(), String>;
}

/// Takes players until it is dropped. What the host has sent by then is still delivered.
pub struct Listener {
    address: SocketAddr,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

/// What all connections share.
struct Venue {
    host: Arc<dyn Host>,
    library: Library,
    limits: Limits,
    seats: Semaphore,
}

impl Listener {
    pub fn bind(
        address: SocketAddr,
        identity: &Identity,
        host: Arc<dyn Host>,
        library: Library,
        limits: Limits,
    ) -> Result<Self, NetError> {
        let venue = Arc::new(Venue { host, library, limits, seats: Semaphore::new(limits.players) });
        let start = || -> io::Result<Self> {
            let runtime = transport::runtime()?;
            let endpoint =
                runtime.block_on(async { Endpoint::server(transport::server_config(identity)?, address) })?;
            let (address, (stop, stopped)) = (endpoint.local_addr()?, oneshot::channel());
            let run = move || runtime.block_on(accept(endpoint, venue, stopped));
            Ok(Self { address, thread: Some((stop, thread::Builder::new().name("listener".into()).spawn(run)?)) })
        };
        start().map_err(NetError::address("listen on", address))
    }

    /// With the real port, if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

async fn accept(endpoint: Endpoint, venue: Arc<Venue>, mut stopped: oneshot::Receiver<()>) {
    let (handshakes, mut visits) = (Arc::new(Semaphore::new(venue.limits.handshakes)), JoinSet::new());
    loop {
        let incoming = tokio::select! {
            Some(incoming) = endpoint.accept() => incoming,
            Some(_) = visits.join_next() => continue,
            _ = &mut stopped => break,
        };
        // One more round trip shows that the address is the sender's own, so forged packets take up no handshakes.
        if !incoming.remote_address_validated() {
            _ = incoming.retry();
        } else if let Ok(handshake) = handshakes.clone().try_acquire_owned() {
            visits.spawn(visit::attend(venue.clone(), incoming, handshake));
        } else {
            incoming.refuse();
        }
    }
    endpoint.set_server_config(None);
    _ = tokio::time::timeout(GRACE, async { while visits.join_next().await.is_some() {} }).await;
    transport::shut(&endpoint, "the server is stopping").await;
}
