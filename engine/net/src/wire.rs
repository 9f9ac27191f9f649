//! What crosses a connection. A frame is its length in four bytes, little-endian, and then postcard.
//!
//! | The game's stream | |
//! |---|---|
//! | Client | [`VERSION`], then its name |
//! | Server | The hash of its generation |
//! | Client | An empty frame, once it has linked that generation |
//! | Both | Requests and updates |
//!
//! | A stream for each generation | |
//! |---|---|
//! | Client | The generation's hash |
//! | Server | Its [`Index`] |
//! | Client | For each piece, whether it is wanted |
//! | Server | The wanted pieces, unframed |
//!
//! A refusal is the reason with which the connection is closed. Errors here are such reasons.

use packwright_base::codec::{self, CodecError};
use packwright_content::Digest;
use packwright_loader::Resolved;
use quinn::{ReadExactError, RecvStream, SendStream};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Raise it with any change to the messages, to the pack format or to this file.
pub(crate) const VERSION: u32 = 2;
/// Of a version, a name or a hash.
pub(crate) const SMALL: usize = 64;
pub(crate) const INDEX_BYTES: usize = 32 << 20;

pub(crate) type Index = Resolved<Piece>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub digest: Digest,
    pub size: u32,
}

impl Piece {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self { digest: Digest(blake3::hash(bytes).into()), size: bytes.len() as u32 }
    }

    pub(crate) fn is(self, bytes: &[u8]) -> bool {
        self == Self::of(bytes)
    }
}

pub(crate) fn words(error: impl ToString) -> String {
    error.to_string()
}

pub(crate) async fn write_frame(stream: &mut SendStream, bytes: &[u8]) -> Result<(), String> {
    stream.write_all(&(bytes.len() as u32).to_le_bytes()).await.map_err(words)?;
    stream.write_all(bytes).await.map_err(words)
}

/// None at the end of the stream. The size is checked before anything is allocated.
pub(crate) async fn read_frame(stream: &mut RecvStream, limit: usize) -> Result<Option<Vec<u8>>, String> {
    let mut size = [0; 4];
    match stream.read_exact(&mut size).await {
        Err(ReadExactError::FinishedEarly(0)) => return Ok(None),
        result => result.map_err(words)?,
    }
    match u32::from_le_bytes(size) as usize {
        size if size > limit => Err(words(CodecError::TooLarge { size, limit })),
        size => read_bytes(stream, size).await.map(Some),
    }
}

pub(crate) async fn read_bytes(stream: &mut RecvStream, size: usize) -> Result<Vec<u8>, String> {
    let mut bytes = vec![0; size];
    stream.read_exact(&mut bytes).await.map_err(words)?;
    Ok(bytes)
}

pub(crate) async fn write(stream: &mut SendStream, value: &impl Serialize) -> Result<(), String> {
    write_frame(stream, &codec::encode(value, INDEX_BYTES).map_err(words)?).await
}

pub(crate) async fn read<T: DeserializeOwned>(stream: &mut RecvStream, limit: usize) -> Result<T, String> {
    let bytes = read_frame(stream, limit).await?.ok_or("the connection ended early")?;
    codec::decode(&bytes, limit).map_err(words)
}
