//! Ids as Minecraft spells them.

use std::borrow::Borrow;

use packwright_base::{Id, is_name, is_namespace};
use serde::Deserialize;

/// What a bare name means in Minecraft's files, whichever pack they are in.
pub(crate) const DEFAULT_NAMESPACE: &str = "minecraft";

pub(crate) fn parse_id(text: &str) -> Result<Id, String> {
    let (namespace, name) = text.split_once(':').unwrap_or((DEFAULT_NAMESPACE, text));
    if is_namespace(namespace) && is_name(name) {
        Ok(Id::new(namespace, name))
    } else {
        Err(format!("{text:?} is not an id"))
    }
}

/// The id of a model or a texture. Their files' names are read in lower case, so references to them are too.
pub(crate) fn parse_file_id(text: &str) -> Result<Id, String> {
    parse_id(&text.to_ascii_lowercase())
}

/// `wanted`, with as many underscores after it as make it free.
pub(crate) fn free_id(mut wanted: Id, mut is_taken: impl FnMut(&Id) -> bool) -> Id {
    while is_taken(&wanted) {
        wanted = Id::new(wanted.namespace(), &format!("{}_", wanted.name()));
    }
    wanted
}

/// An id in a map.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct MapId(pub Id);

impl TryFrom<String> for MapId {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse_id(&text).map(Self)
    }
}

impl Borrow<Id> for MapId {
    fn borrow(&self) -> &Id {
        &self.0
    }
}

/// An id, or a tag as `#ID`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Reference {
    One(Id),
    Tag(Id),
}

impl Reference {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        match text.strip_prefix('#') {
            Some(tag) => parse_id(tag).map(Self::Tag),
            None => parse_id(text).map(Self::One),
        }
    }

    pub(crate) fn id(&self) -> &Id {
        let (Self::One(id) | Self::Tag(id)) = self;
        id
    }
}

impl TryFrom<String> for Reference {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text)
    }
}
