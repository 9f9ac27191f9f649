//! The client's side.

mod cache;
mod content;
mod known_servers;
mod relay;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use packwright_protocol::{ClientEnd, Shelf};
use quinn::{Connection, Endpoint};
use tokio::sync::oneshot;

use self::{content::Content, relay::Relay};
use crate::{Identity, NetError, address, transport, wire::words};

/// Nothing answers at a UDP port that nobody listens on, so only waiting can tell.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct JoinOptions {
    /// The file of the key that each server had when it was first joined.
    pub known_servers: PathBuf,
    /// A folder for pieces of content, which all servers share.
    pub cache: PathBuf,
    pub cache_bytes: u64,
    /// The most content to take from a server, cached or not.
    pub content_bytes: u64,
}

impl JoinOptions {
    pub fn new(known_servers: PathBuf, cache: PathBuf) -> Self {
        Self { known_servers, cache, cache_bytes: 2 << 30, content_bytes: 1 << 30 }
    }
}

/// A player whom a remote server has let in. If the connection fails, the last update is a goodbye that says why.
pub struct Guest {
    pub end: ClientEnd,
    pub shelf: Shelf,
    pub link: Link,
}

/// The thread that carries a guest's messages. Dropping it takes leave of the server.
pub struct Link {
    downloaded: Arc<AtomicU64>,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Guest {
    /// Returns once the server's content is linked and its first update has come. `address` is `HOST` or `HOST:PORT`.
    pub fn join(address: &str, identity: &Identity, name: &str, options: &JoinOptions) -> Result<Self, NetError> {
        let failure = |cause: String| NetError::address("join", address)(cause);
        let (server, runtime) = (address::resolve(address)?, transport::runtime().map_err(words).map_err(failure)?);
        let endpoint = runtime.block_on(async { endpoint_for(server, identity) }).map_err(words).map_err(failure)?;
        let (shelf, downloaded) = (Shelf::default(), Arc::default());
        let entered = runtime.block_on(async {
            let connection = connect(&endpoint, server).await.map_err(failure)?;
            let key = transport::peer_key(&connection).map_err(failure)?;
            known_servers::check(&options.known_servers, address::in_full(address), key)?;
            let content = Content::new(options, shelf.clone(), Arc::clone(&downloaded));
            Relay::enter(connection, name, content).await.map_err(failure)
        });
        let (relay, end) = entered.inspect_err(|_| runtime.block_on(transport::shut(&endpoint, "")))?;

        let (stop, stopped) = oneshot::channel();
        let run = move || {
            runtime.block_on(relay.run(stopped));
            runtime.block_on(transport::shut(&endpoint, ""));
            // Content that is still being linked is of no more use.
            runtime.shutdown_background();
        };
        let thread = thread::Builder::new().name("link".into()).spawn(run).map_err(words).map_err(failure)?;
        Ok(Self { end, shelf, link: Link { downloaded, thread: Some((stop, thread)) } })
    }
}

fn endpoint_for(server: SocketAddr, identity: &Identity) -> io::Result<Endpoint> {
    let own: IpAddr = match server.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let mut endpoint = Endpoint::client(SocketAddr::new(own, 0))?;
    endpoint.set_default_client_config(transport::client_config(identity)?);
    Ok(endpoint)
}

async fn connect(endpoint: &Endpoint, server: SocketAddr) -> Result<Connection, String> {
    let connecting = endpoint.connect(server, transport::PROTOCOL_NAME).map_err(words)?;
    let no_answer =
        |_| format!("no answer in {} seconds: is a server running there, with its UDP port open?", PATIENCE.as_secs());
    tokio::time::timeout(PATIENCE, connecting).await.map_err(no_answer)?.map_err(relay::why_closed)
}

impl Link {
    /// The bytes of content that were not in the cache, so far.
    pub fn downloaded(&self) -> u64 {
        self.downloaded.load(Ordering::Relaxed)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}
