//! What a player has done to the elements, and the file that keeps it.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::{Anchor, Placement};

const VERSION: u32 = 3;

/// By the elements' keys. One that is not here has its default, and one whose element is gone stays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout(pub BTreeMap<String, Entry>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredEntry", into = "StoredEntry")]
pub struct Entry {
    pub placement: Placement,
    pub is_visible: bool,
}

impl Layout {
    /// The bytes are UTF-8, or UTF-16 after a byte order mark. An error says what is wrong, and where.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
        if has_errors {
            return Err(format!("it is not valid {}", encoding.name()));
        }
        match serde_json::from_str(&text).map_err(|error| error.to_string())? {
            Versioned { version: VERSION } => {}
            Versioned { version } => return Err(format!("its version is {version}, and only {VERSION} is read")),
        }
        serde_json::from_str(&text).map(|it: Stored| Self(it.layout)).map_err(|error| error.to_string())
    }

    pub fn write(&self) -> String {
        let stored = Stored { version: VERSION, layout: self.0.clone() };
        serde_json::to_string_pretty(&stored).expect("its keys are text") + "\n"
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `version` and `layout`")]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    #[serde(default)]
    layout: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `anchor`, `offset_x`, `offset_y` and `visible`")]
struct StoredEntry {
    anchor: StoredAnchor,
    #[serde(default)]
    offset_x: i32,
    #[serde(default)]
    offset_y: i32,
    visible: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `horizontal` and `vertical`")]
struct StoredAnchor {
    horizontal: String,
    vertical: String,
}

impl TryFrom<StoredEntry> for Entry {
    type Error = String;

    fn try_from(StoredEntry { anchor, offset_x, offset_y, visible }: StoredEntry) -> Result<Self, String> {
        let StoredAnchor { horizontal, vertical } = anchor;
        let anchor = Anchor::ALL.into_iter().find(|it| it.words() == [&horizontal, &vertical]).ok_or_else(|| {
            format!(
                "{horizontal:.20?} and {vertical:.20?} are no anchor: `horizontal` is left, center or right, \
                 `vertical` is top, center or bottom, and only one may be center"
            )
        })?;
        let placement = Placement { anchor, offset: IVec2::new(offset_x, offset_y) };
        Ok(Self { placement, is_visible: visible.unwrap_or(true) })
    }
}

impl From<Entry> for StoredEntry {
    fn from(Entry { placement: Placement { anchor, offset }, is_visible }: Entry) -> Self {
        let [horizontal, vertical] = anchor.words().map(String::from);
        let anchor = StoredAnchor { horizontal, vertical };
        Self { anchor, offset_x: offset.x, offset_y: offset.y, visible: Some(is_visible) }
    }
}
