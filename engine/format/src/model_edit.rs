use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{OneOrMore, Side, Transform};

/// Changes how models are drawn, in the order of the keys below. Their children, and what players collide with, stay as
/// they are.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelEdit {
    /// The models to change.
    #[schemars(extend("x-id" = "model"))]
    pub models: OneOrMore<String>,
    /// A model whose faces take the place of theirs, before any other edit. Only one edit may replace a model.
    #[schemars(extend("x-id" = "model"))]
    pub replace: Option<String>,
    /// For each texture that they use, the one to use instead.
    pub retexture: Option<BTreeMap<String, String>>,
    /// Leaves out the faces on these sides of their boxes.
    pub drop_faces: Option<OneOrMore<Side>>,
    /// Scales and turns them about the middle of the block, and then moves them.
    pub transform: Option<Transform>,
    /// Models whose faces are drawn as well.
    #[schemars(extend("x-id" = "model"))]
    pub add: Option<OneOrMore<String>>,
}
