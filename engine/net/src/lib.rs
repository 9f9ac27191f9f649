//! Remote play over QUIC. It carries bytes between two [pipes](packwright_protocol::pipe), so a server and a client
//! cannot tell it from play in one process.
//!
//! A [`Listener`] proves each player's key, sends them the content in its [`Library`], and hands them to a [`Host`].
//! A [`Guest`] is the other side.
//!
//! ```no_run
//! use packwright_net::{Guest, Identity, JoinOptions};
//!
//! let identity = Identity::load_or_create("data/player.key".as_ref())?;
//! let options = JoinOptions::new("data/known_servers.toml".into(), "data/pieces".into());
//! let Guest { end, shelf, link } = Guest::join("localhost", &identity, "Ada", &options)?;
//! # Ok::<(), packwright_net::NetError>(())
//! ```

mod address;
mod files;
mod guest;
mod identity;
mod listener;
mod roster;
mod transport;
mod wire;

use std::{fmt::Display, path::PathBuf};

pub use address::{DEFAULT_PORT, resolve};
pub use guest::{Guest, JoinOptions, Link};
pub use identity::Identity;
pub use listener::{Host, Library, Limits, Listener};
use packwright_protocol::PlayerKey;
pub use roster::{Access, Listing, Roster};

#[derive(Debug, thiserror::Error)]
pub enum NetError {
    #[error("cannot {verb} {}: {cause}", path.display())]
    File { verb: &'static str, path: PathBuf, cause: String },
    #[error("cannot {verb} {address}: {cause}")]
    Address { verb: &'static str, address: String, cause: String },
    #[error(
        "the server at {address} has a different key than before, so it may be an impostor\n  \
         before: {known}\n  now:    {offered}\n\
         If its operator confirms the new key, delete its line from {} and join again.",
        file.display()
    )]
    KeyChanged { address: String, known: PlayerKey, offered: PlayerKey, file: PathBuf },
}

impl NetError {
    fn file<E: Display>(verb: &'static str, path: impl Into<PathBuf>) -> impl FnOnce(E) -> Self {
        move |cause| Self::File { verb, path: path.into(), cause: cause.to_string() }
    }

    fn address<E: Display>(verb: &'static str, address: impl Display) -> impl FnOnce(E) -> Self {
        move |cause| Self::Address { verb, address: address.to_string(), cause: cause.to_string() }
    }
}

/// A peer's text with its control characters escaped, so that it cannot forge a line of a log or steer a terminal.
///
/// ```
/// assert_eq!(packwright_net::printable("héllo\n\u{1b}[2J"), r"héllo\n\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let steers = |it: char| it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|it| if steers(it) { it.escape_default().to_string() } else { it.to_string() }).collect()
}
