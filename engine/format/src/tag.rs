use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::OrString;

/// A named set, referred to as `#NAME`. Any pack may add to a tag of any namespace.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tag {
    /// Ids, and other tags as `#NAME`.
    #[serde(default)]
    pub values: Vec<OrString<Member>>,
    /// Ids and tags to leave out, whichever pack added them.
    #[serde(default)]
    pub exclude: Vec<OrString<Member>>,
}

/// A member of a tag. A string stands for `id`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Member {
    /// An id, or another tag as `#NAME`.
    #[schemars(extend("x-id" = "member"))]
    pub id: String,
    /// Whether to pass over it when nothing defines it.
    #[serde(default)]
    pub optional: bool,
}

impl From<String> for Member {
    fn from(id: String) -> Self {
        Self { id, optional: false }
    }
}
