//! A piece of definitions is the name of a kind on one line, and then an entry on each line, as JSON.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{link::Why, trace::Path};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Entry {
    Defined(Defined),
    /// Every reference to `id` means `kept`.
    Unified {
        id: String,
        kept: String,
    },
    /// Languages, renames, tags and hooks may name it without a mistake.
    Absent {
        id: String,
        why: Why,
    },
}

impl Entry {
    pub(super) fn id(&self) -> &str {
        let (Self::Defined(Defined { id, .. }) | Self::Unified { id, .. } | Self::Absent { id, .. }) = self;
        id
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Defined {
    pub id: String,
    pub by: Author,
    /// The parts that patches wrote.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grafts: Vec<(Path, Author)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub implied: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<Box<str>>,
    pub value: Value,
}

/// What the names in some text mean.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Author {
    pub pack: String,
    /// Where bare names are looked for, if not just in `pack`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub homes: Vec<String>,
}
