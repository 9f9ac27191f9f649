//! Ids as Minecraft spells them.

use packwright_base::{Id, is_name, is_namespace};
use serde::Deserialize;

/// What a bare name means in Minecraft's files, whichever pack they are in.
pub(crate) const DEFAULT_NAMESPACE: &str = "minecraft";

pub(crate) fn parse_id(text: &str) -> Result<Id, String> {
    parse_id_in(DEFAULT_NAMESPACE, text)
}

pub(crate) fn parse_id_in(default_namespace: &str, text: &str) -> Result<Id, String> {
    let (namespace, name) = text.split_once(':').unwrap_or((default_namespace, text));
    if is_namespace(namespace) && is_name(name) {
        Ok(Id::new(namespace, name))
    } else {
        Err(format!("{text:?} is not an id"))
    }
}

/// How the pack `pack_id` writes `id`.
pub(crate) fn spell<'a>(id: &'a Id, pack_id: &str) -> &'a str {
    if id.namespace() == pack_id { id.name() } else { id.as_str() }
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

    pub(crate) fn spell(&self, pack_id: &str) -> String {
        match self {
            Self::One(id) => spell(id, pack_id).into(),
            Self::Tag(id) => format!("#{}", spell(id, pack_id)),
        }
    }
}

impl TryFrom<String> for Reference {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text)
    }
}
