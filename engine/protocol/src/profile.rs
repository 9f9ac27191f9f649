//! Who a player is.

pub use packwright_actors::PlayerKey;

/// A player whose key has been proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub key: PlayerKey,
    pub name: String,
    pub is_operator: bool,
}
