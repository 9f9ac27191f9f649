//! One connection, from its handshake to its end. An error is the reason to close it with.

use std::{convert::Infallible, sync::Arc, time::Duration};

use packwright_base::codec;
use packwright_protocol::{ClientEnd, Message, PipeError, PlayerKey, Profile, Request, Shelf, bounded_pipe};
use quinn::{Connection, Incoming, RecvStream, SendStream, VarInt};
use tokio::{
    sync::OwnedSemaphorePermit,
    task::spawn_blocking,
    time::{sleep, timeout},
};

use super::{GRACE, Venue, limits::Allowance};
use crate::{
    printable, transport,
    wire::{self, VERSION, words},
};

/// The bytes of requests that may wait for the server. A whole burst of ordinary ones fits.
const REQUEST_BACKLOG: usize = 1 << 20;

pub(super) async fn attend(venue: Arc<Venue>, incoming: Incoming, handshake: OwnedSemaphorePermit) {
    let Ok(Ok(connection)) = timeout(venue.limits.greeting, incoming).await else { return };
    let mut visit = Visit { venue, connection, name: None };
    let outcome = visit.run(handshake).await;
    let Visit { connection, name, .. } = visit;
    if let (Err(reason), None) = (&outcome, connection.close_reason()) {
        let (name, key) = (name.as_deref().unwrap_or("a client"), transport::peer_key(&connection).unwrap_or_default());
        tracing::warn!(
            "turned away {name} at {}, whose key is {key}: {}",
            connection.remote_address(),
            printable(reason)
        );
    }
    connection
        .close(VarInt::default(), outcome.err().as_deref().unwrap_or("the server closed the connection").as_bytes());
}

struct Visit {
    venue: Arc<Venue>,
    connection: Connection,
    name: Option<String>,
}

async fn within<T>(limit: Duration, what: &str, work: impl Future<Output = Result<T, String>>) -> Result<T, String> {
    timeout(limit, work).await.map_err(|_| format!("the client {what} in {} seconds", limit.as_secs()))?
}

impl Visit {
    async fn run(&mut self, handshake: OwnedSemaphorePermit) -> Result<(), String> {
        let (venue, key) = (self.venue.clone(), transport::peer_key(&self.connection)?);
        let (mut outgoing, mut incoming, name) = within(venue.limits.greeting, "gave no name", self.greeting()).await?;
        self.name = Some(name.clone());
        let host = venue.host.clone();
        spawn_blocking(move || host.admit(key)).await.map_err(words)??;
        let full = |_| format!("the server is full, with {} players", venue.limits.players);
        let _seat = venue.seats.try_acquire().map_err(full)?;
        drop(handshake);

        let (shelf, equip) = (Shelf::default(), "did not load the content");
        within(venue.limits.download, equip, self.equip(&mut outgoing, &mut incoming, &shelf)).await?;
        let end = self.join(shelf.clone(), key, name).await?;
        outgoing.set_priority(1).map_err(words)?;
        tokio::select! {
            // What a client sent before it left still counts.
            biased;
            result = self.relay_requests(&mut incoming, &end, &shelf) => result,
            result = self.relay_updates(&end, &mut outgoing) => result,
            result = wait_for_dismissal(&end) => result,
            Err(reason) = self.send_reloads(&shelf) => Err(reason),
        }
    }

    async fn greeting(&self) -> Result<(SendStream, RecvStream, String), String> {
        let (outgoing, mut incoming) = self.connection.accept_bi().await.map_err(words)?;
        let version: u32 = wire::read(&mut incoming, wire::SMALL).await?;
        if version != VERSION {
            let (release, older) = (env!("CARGO_PKG_VERSION"), if version < VERSION { "client" } else { "server" });
            return Err(format!(
                "the server (Packwright {release}) speaks protocol {VERSION} and the client {version}: update the {older}"
            ));
        }
        let name: String = wire::read(&mut incoming, wire::SMALL).await?;
        Profile::check_name(&name)?;
        Ok((outgoing, incoming, name))
    }

    /// A player enters the world only once they can see it.
    async fn equip(&self, outgoing: &mut SendStream, incoming: &mut RecvStream, shelf: &Shelf) -> Result<(), String> {
        let generation = self.venue.library.newest().ok_or("the server has no content yet")?;
        wire::write(outgoing, &generation.hash).await?;
        shelf.put(generation);
        self.venue.library.send_one(&self.connection, shelf).await?;
        wire::read(incoming, 0).await
    }

    async fn join(&self, shelf: Shelf, key: PlayerKey, name: String) -> Result<ClientEnd, String> {
        let (host, (theirs, ours)) =
            (self.venue.host.clone(), bounded_pipe(self.venue.limits.backlog, REQUEST_BACKLOG));
        spawn_blocking(move || host.join(theirs, shelf, key, name)).await.map_err(words)??;
        Ok(ours)
    }

    async fn relay_requests(&self, incoming: &mut RecvStream, end: &ClientEnd, shelf: &Shelf) -> Result<(), String> {
        let limits = &self.venue.limits;
        let mut allowance = Allowance::new(limits);
        while let Some(bytes) =
            within(limits.silence, "sent nothing", wire::read_frame(incoming, Request::LIMIT)).await?
        {
            allowance.spend(limits)?;
            codec::decode::<Request>(&bytes, Request::LIMIT).map_err(words)?;
            if let Err(PipeError::Full) = end.send_bytes(bytes) {
                return Err("the client sent requests faster than the server could take them".into());
            }
            if shelf.count() > limits.reloads_behind {
                return Err(format!("the client fell more than {} reloads behind", limits.reloads_behind));
            }
        }
        Ok(())
    }

    /// While a write waits for the client, updates pile up in the pipe, until it is full and the server lets go.
    async fn relay_updates(&self, end: &ClientEnd, outgoing: &mut SendStream) -> Result<(), String> {
        while let Some(bytes) = end.next_bytes().await {
            wire::write_frame(outgoing, &bytes).await?;
        }
        if let PipeError::Closed = end.closed().await {
            // Closing would throw away what has not arrived, so the client closes, once it has read to the end.
            outgoing.finish().map_err(words)?;
            self.connection.closed().await;
            return Ok(());
        }
        wait_for_dismissal(end).await
    }

    async fn send_reloads(&self, shelf: &Shelf) -> Result<Infallible, String> {
        loop {
            self.venue.library.send_one(&self.connection, shelf).await?;
        }
    }
}

async fn wait_for_dismissal(end: &ClientEnd) -> Result<(), String> {
    if let PipeError::Full = end.closed().await {
        return Err("the client fell too far behind the server's updates".into());
    }
    sleep(GRACE).await;
    Ok(())
}
