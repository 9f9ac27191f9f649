use std::{fmt, marker::PhantomData};

use packwright_base::codec;
use packwright_content::{BookKey, BookSettings};
use serde::{Deserialize, Deserializer, Serialize, de};

pub const PAYLOAD_BYTES: usize = 512 << 10;

/// The first four go to the client, and the others to the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Payload {
    /// The request was dropped: ask for a snapshot in a second. It is one byte.
    Busy,
    /// Every negotiated key, once. It starts `epoch` at revision 0.
    Snapshot {
        epoch: u64,
        #[serde(deserialize_with = "bounded")]
        books: Vec<(BookKey, BookSettings)>,
    },
    Change {
        epoch: u64,
        revision: u64,
        key: BookKey,
        settings: BookSettings,
    },
    /// The request with this number has been dealt with, and `revision` is the last.
    Settled {
        epoch: u64,
        revision: u64,
        number: u64,
    },
    /// Some of the client's keys. All of them may not fit in one request.
    Offer {
        #[serde(deserialize_with = "bounded")]
        keys: Vec<BookKey>,
        is_last: bool,
    },
    Request {
        epoch: u64,
        number: u64,
        key: BookKey,
        settings: BookSettings,
    },
    Resnapshot,
}

impl Payload {
    pub fn encode(&self) -> Vec<u8> {
        codec::encode(self, usize::MAX).expect("a payload is plain data")
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let payload = codec::decode(bytes, PAYLOAD_BYTES).map_err(|error| error.to_string())?;
        if let Self::Snapshot { books, .. } = &payload {
            let keys: std::collections::BTreeSet<_> = books.iter().map(|(key, _)| key).collect();
            (keys.len() == books.len()).then_some(()).ok_or("a snapshot has a key twice")?;
        }
        Ok(payload)
    }
}

/// Refuses a list with more members than there may be keys, before it has room for them.
fn bounded<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Members<T>(PhantomData<T>);
    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Members<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "at most {} books", BookKey::MOST)
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            match list.size_hint() {
                Some(..=BookKey::MOST) => std::iter::from_fn(|| list.next_element().transpose()).collect(),
                length => Err(de::Error::invalid_length(length.unwrap_or(usize::MAX), &self)),
            }
        }
    }
    deserializer.deserialize_seq(Members(PhantomData))
}
