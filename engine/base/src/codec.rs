//! Postcard with a cap on size. It is meant for types that do not nest recursively, so their depth is fixed.

use serde::{Serialize, de::DeserializeOwned};

#[derive(Debug, thiserror::Error)]
pub enum CodecError {
    #[error("a message of {size} bytes is over the limit of {limit}")]
    TooLarge { size: usize, limit: usize },
    #[error("a message has {0} bytes after its end")]
    Trailing(usize),
    #[error("a message is malformed: {0}")]
    Malformed(#[from] postcard::Error),
}

pub fn encode<T: Serialize>(value: &T, limit: usize) -> Result<Vec<u8>, CodecError> {
    let bytes = postcard::to_stdvec(value)?;
    check_size(&bytes, limit)?;
    Ok(bytes)
}

/// Checks the size before anything is allocated.
pub fn decode<T: DeserializeOwned>(bytes: &[u8], limit: usize) -> Result<T, CodecError> {
    check_size(bytes, limit)?;
    match postcard::take_from_bytes(bytes)? {
        (value, []) => Ok(value),
        (_, rest) => Err(CodecError::Trailing(rest.len())),
    }
}

fn check_size(bytes: &[u8], limit: usize) -> Result<(), CodecError> {
    if bytes.len() > limit { Err(CodecError::TooLarge { size: bytes.len(), limit }) } else { Ok(()) }
}
