//! Keeps a client's view of the custom books' settings in step with the server's.
//!
//! The client offers its keys, and the server answers with a snapshot of those that both have. Each snapshot starts an
//! epoch, within which changes are numbered. Whenever the two may differ, the client hides its view until a new snapshot.

mod allowance;
mod authority;
mod mirror;
mod payload;

pub use allowance::{Allowance, SECOND};
pub use authority::Authority;
pub use mirror::Mirror;
pub use payload::{PAYLOAD_BYTES, Payload};
