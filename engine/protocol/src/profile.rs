//! Who a player is.

pub use packwright_actors::PlayerKey;

/// A player whose key has been proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub key: PlayerKey,
    pub name: String,
    pub is_operator: bool,
}

impl Profile {
    /// Says what is wrong with a name, if anything. Names are ASCII, so that none can pass for another.
    pub fn check_name(name: &str) -> Result<(), String> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        match (1..=16).contains(&name.len()) && name.bytes().all(is_allowed) {
            true => Ok(()),
            false => Err(format!("{name:?} is not a name: use 1 to 16 letters, digits, `_` and `-`")),
        }
    }
}
