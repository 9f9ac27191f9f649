//! Carries a guest's messages, and holds each new generation's updates back until its content is on the shelf.

use std::time::Duration;

use packwright_base::codec;
use packwright_protocol::{ClientEnd, Message, ServerEnd, Update, bounded_pipe};
use quinn::{Connection, ConnectionError, RecvStream, SendStream, TransportErrorCode};
use tokio::{sync::oneshot, time::timeout};

use super::content::Content;
use crate::{
    printable,
    wire::{self, VERSION, words},
};

/// Reading pauses while the game leaves this much unread. The server then bears the backlog, and has a limit for it.
const READ_AHEAD: usize = 4 << 20;
/// Many minutes of moves, which is far longer than a stalled connection lasts.
const REQUEST_BACKLOG: usize = 8 << 20;
/// How long the last requests are given to arrive.
const FLUSH: Duration = Duration::from_secs(1);

pub(super) struct Relay {
    outgoing: SendStream,
    updates: Updates,
    end: ServerEnd,
}

struct Updates {
    connection: Connection,
    incoming: RecvStream,
    content: Content,
}

impl Relay {
    /// The game's end has the server's first update in it.
    pub(super) async fn enter(
        connection: Connection,
        name: &str,
        content: Content,
    ) -> Result<(Self, ClientEnd), String> {
        let (end, theirs) = bounded_pipe(READ_AHEAD + 2 * Update::LIMIT, REQUEST_BACKLOG);
        let enter = async {
            let (mut outgoing, incoming) = connection.open_bi().await.map_err(words)?;
            wire::write(&mut outgoing, &VERSION).await?;
            wire::write(&mut outgoing, &name).await?;
            let mut updates = Updates { connection: connection.clone(), incoming, content };
            let hash = wire::read(&mut updates.incoming, wire::SMALL).await?;
            updates.content.generation(&connection, hash).await?;
            wire::write(&mut outgoing, &()).await?;
            updates.relay_one(&end).await?;
            Ok((Self { outgoing, updates, end }, theirs))
        };
        enter.await.map_err(|cause| explain(&connection, cause))
    }

    pub(super) async fn run(mut self, stopped: oneshot::Receiver<()>) {
        let relay_requests = async {
            while let Some(bytes) = self.end.next_bytes().await {
                // If the connection is lost, the updates say why, after any that are still to be read.
                _ = wire::write_frame(&mut self.outgoing, &bytes).await;
            }
        };
        let relay_updates = async {
            loop {
                if let Err(cause) = self.updates.relay_one(&self.end).await {
                    _ = self.end.send(&Update::Goodbye(explain(&self.updates.connection, cause)));
                    break;
                }
            }
        };
        tokio::select! {
            biased;
            () = relay_requests => {}
            _ = stopped => {}
            () = relay_updates => {}
        }
        if self.outgoing.finish().is_ok() {
            _ = timeout(FLUSH, self.outgoing.stopped()).await;
        }
    }
}

impl Updates {
    async fn relay_one(&mut self, end: &ServerEnd) -> Result<(), String> {
        end.drained_to(READ_AHEAD).await;
        let bytes =
            wire::read_frame(&mut self.incoming, Update::LIMIT).await?.ok_or("the server closed the connection")?;
        // The limit spares decoding each column twice.
        if let Ok(Update::Generation(hash)) = codec::decode(&bytes, wire::SMALL) {
            self.content.shelve(&self.connection, hash).await?;
        }
        end.send_bytes(bytes).map_err(words)
    }
}

/// If the connection is closed, that is what went wrong.
fn explain(connection: &Connection, cause: String) -> String {
    connection.close_reason().map_or(cause, why_closed)
}

pub(super) fn why_closed(error: ConnectionError) -> String {
    match error {
        ConnectionError::ApplicationClosed(close) => printable(&String::from_utf8_lossy(&close.reason)),
        ConnectionError::ConnectionClosed(close) if close.error_code == TransportErrorCode::CONNECTION_REFUSED => {
            "the server is busy with others who are joining: try again in a moment".into()
        }
        ConnectionError::TimedOut => "the server stopped answering".into(),
        other => printable(&other.to_string()),
    }
}
