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
