//! Who a player is.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The hash of a player's public key. A world knows its players by these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerKey(pub [u8; 32]);

impl fmt::Display for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl FromStr for PlayerKey {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.chars().map(|digit| digit.to_digit(16).map(|value| value as u8));
        let digits = digits.collect::<Option<Vec<u8>>>().filter(|digits| digits.len() == 64);
        let digits = digits.ok_or_else(|| format!("{text:?} is not a key, which is 64 hexadecimal digits"))?;
        Ok(Self(std::array::from_fn(|byte| digits[2 * byte] << 4 | digits[2 * byte + 1])))
    }
}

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
