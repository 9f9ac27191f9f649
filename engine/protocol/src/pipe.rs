use std::{
    marker::PhantomData,
    sync::mpsc::{Receiver, SyncSender, TryRecvError, TrySendError, sync_channel},
};

use packwright_base::codec::{self, CodecError};

use crate::{Message, Request, Update};

/// How many messages may wait unread: many minutes of play. Sending never blocks, so a slow reader stalls nobody.
const BACKLOG: usize = 1 << 15;

#[derive(Debug, thiserror::Error)]
pub enum PipeError {
    #[error("the other end has gone")]
    Closed,
    #[error("the other end has left {BACKLOG} messages unread")]
    Full,
    #[error(transparent)]
    Codec(#[from] CodecError),
}

/// One end of a connection. Only bytes cross it.
pub struct End<Out, In> {
    outgoing: SyncSender<Vec<u8>>,
    incoming: Receiver<Vec<u8>>,
    messages: PhantomData<fn(Out) -> In>,
}

pub type ServerEnd = End<Update, Request>;
pub type ClientEnd = End<Request, Update>;

/// A connection within one process.
pub fn pipe() -> (ServerEnd, ClientEnd) {
    let ((to_client, from_server), (to_server, from_client)) = (sync_channel(BACKLOG), sync_channel(BACKLOG));
    (
        End { outgoing: to_client, incoming: from_client, messages: PhantomData },
        End { outgoing: to_server, incoming: from_server, messages: PhantomData },
    )
}

impl<Out: Message, In: Message> End<Out, In> {
    pub fn send(&self, message: &Out) -> Result<(), PipeError> {
        self.send_bytes(codec::encode(message, Out::LIMIT)?)
    }

    /// Passes on a message that is already encoded, as a network transport would.
    pub fn send_bytes(&self, bytes: Vec<u8>) -> Result<(), PipeError> {
        self.outgoing.try_send(bytes).map_err(|error| match error {
            TrySendError::Full(_) => PipeError::Full,
            TrySendError::Disconnected(_) => PipeError::Closed,
        })
    }

    /// The next message, if one has arrived.
    pub fn receive(&self) -> Result<Option<In>, PipeError> {
        match self.incoming.try_recv() {
            Ok(bytes) => Ok(Some(codec::decode(&bytes, In::LIMIT)?)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(PipeError::Closed),
        }
    }
}
