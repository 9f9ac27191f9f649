use std::{
    collections::VecDeque,
    future::poll_fn,
    marker::PhantomData,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Poll, Waker},
};

use packwright_base::codec::{self, CodecError};

use crate::{Message, Request, Update};

/// The bytes that may wait unread in a [`pipe`]: the farthest view several times over.
const BACKLOG: usize = 256 << 20;
/// What a message costs in a queue, besides its bytes.
const OVERHEAD: usize = 48;

#[derive(Debug, thiserror::Error)]
pub enum PipeError {
    #[error("the other end has gone")]
    Closed,
    #[error("the other end has left too many messages unread")]
    Full,
    #[error(transparent)]
    Codec(#[from] CodecError),
}

/// The messages that go one way.
#[derive(Default)]
struct Queue {
    messages: VecDeque<Vec<u8>>,
    bytes: usize,
    limit: usize,
    has_overflowed: bool,
}

#[derive(Default)]
struct Shared {
    /// By the side that sends.
    queues: [Queue; 2],
    is_closed: bool,
    /// By side: the task that waits for the other side to do something.
    waiting: [Option<Waker>; 2],
}

impl Shared {
    fn wake_other(&mut self, side: usize) {
        self.waiting[1 - side].take().into_iter().for_each(Waker::wake);
    }

    fn take(&mut self, side: usize) -> Result<Option<Vec<u8>>, PipeError> {
        let queue = &mut self.queues[1 - side];
        let Some(bytes) = queue.messages.pop_front() else {
            return if self.is_closed { Err(PipeError::Closed) } else { Ok(None) };
        };
        queue.bytes -= bytes.len() + OVERHEAD;
        self.wake_other(side);
        Ok(Some(bytes))
    }
}

/// One end of a connection. Only bytes cross it. Sending never blocks, so a slow reader stalls nobody.
///
/// Its `async` methods are for a transport, and only one task may wait on them.
pub struct End<Out, In> {
    shared: Arc<Mutex<Shared>>,
    side: usize,
    messages: PhantomData<fn(Out) -> In>,
}

pub type ServerEnd = End<Update, Request>;
pub type ClientEnd = End<Request, Update>;

/// A connection within one process.
pub fn pipe() -> (ServerEnd, ClientEnd) {
    bounded_pipe(BACKLOG, BACKLOG)
}

/// A pipe in which only so many bytes of updates, and of requests, may wait unread.
pub fn bounded_pipe(update_bytes: usize, request_bytes: usize) -> (ServerEnd, ClientEnd) {
    let queues = [update_bytes, request_bytes].map(|limit| Queue { limit, ..Queue::default() });
    let shared = Arc::new(Mutex::new(Shared { queues, ..Shared::default() }));
    (End { shared: shared.clone(), side: 0, messages: PhantomData }, End { shared, side: 1, messages: PhantomData })
}

impl<Out: Message, In: Message> End<Out, In> {
    pub fn send(&self, message: &Out) -> Result<(), PipeError> {
        self.send_bytes(codec::encode(message, Out::LIMIT)?)
    }

    /// Passes on a message that is already encoded, as a network transport would.
    pub fn send_bytes(&self, bytes: Vec<u8>) -> Result<(), PipeError> {
        let mut shared = self.lock();
        if shared.is_closed {
            // Its last words may say why it went, so its going is not an error until they have been read.
            return if shared.queues[1 - self.side].messages.is_empty() { Err(PipeError::Closed) } else { Ok(()) };
        }
        let queue = &mut shared.queues[self.side];
        // Once a message is lost, those after it would make no sense.
        queue.has_overflowed |= queue.bytes + bytes.len() + OVERHEAD > queue.limit;
        if queue.has_overflowed {
            return Err(PipeError::Full);
        }
        queue.bytes += bytes.len() + OVERHEAD;
        queue.messages.push_back(bytes);
        shared.wake_other(self.side);
        Ok(())
    }

    /// The next message, if one has arrived.
    pub fn receive(&self) -> Result<Option<In>, PipeError> {
        let bytes = self.lock().take(self.side)?;
        Ok(bytes.map(|bytes| codec::decode(&bytes, In::LIMIT)).transpose()?)
    }

    /// The bytes that this end has sent and the other has not yet taken.
    pub fn backlog(&self) -> usize {
        self.lock().queues[self.side].bytes
    }

    /// Waits for the next message. None once the other end has gone, and all that it sent has been taken.
    pub async fn next_bytes(&self) -> Option<Vec<u8>> {
        self.until(|shared| shared.take(self.side).transpose()).await.ok()
    }

    /// Waits until the [backlog](Self::backlog) is at most `bytes`, or the other end has gone.
    pub async fn drained_to(&self, bytes: usize) {
        self.until(|shared| (shared.is_closed || shared.queues[self.side].bytes <= bytes).then_some(())).await;
    }

    /// Waits for the other end to go. It is [`PipeError::Full`] if this end had left too much unread.
    pub async fn closed(&self) -> PipeError {
        let cause = |queue: &Queue| if queue.has_overflowed { PipeError::Full } else { PipeError::Closed };
        self.until(|shared| shared.is_closed.then(|| cause(&shared.queues[1 - self.side]))).await
    }

    async fn until<T>(&self, mut look: impl FnMut(&mut Shared) -> Option<T>) -> T {
        poll_fn(|context| {
            let mut shared = self.lock();
            look(&mut shared).map(Poll::Ready).unwrap_or_else(|| {
                shared.waiting[self.side] = Some(context.waker().clone());
                Poll::Pending
            })
        })
        .await
    }
}

impl<Out, In> End<Out, In> {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Out, In> Drop for End<Out, In> {
    fn drop(&mut self) {
        let mut shared = self.lock();
        shared.is_closed = true;
        shared.wake_other(self.side);
    }
}
