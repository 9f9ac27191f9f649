//! What a server and a client say to each other, as bytes. Content crosses by name, never by a generation's numbers.
//!
//! ```
//! use packwright_protocol::{Action, Request, pipe};
//!
//! let (server_end, client_end) = pipe();
//! client_end.send(&Request { number: 1, action: Action::CloseMenu })?;
//! assert_eq!(server_end.receive()?.map(|request| request.action), Some(Action::CloseMenu));
//! # Ok::<(), packwright_protocol::PipeError>(())
//! ```

mod message;
mod named;
mod pipe;
mod profile;
mod shelf;

pub use message::*;
pub use named::{NamedSection, NamedStack};
pub use pipe::{ClientEnd, End, PipeError, ServerEnd, bounded_pipe, pipe};
pub use profile::{PlayerKey, Profile};
pub use shelf::Shelf;
