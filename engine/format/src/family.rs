use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

/// The keys that any definition or patch may have besides its own.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Directives {
    /// Makes it a family, with a member for every combination of rows: `{ metal = "metals" }`. Each variable takes a
    /// list's id or the rows themselves, and `{{ metal.name }}` then works in the name, keys and strings.
    #[schemars(schema_with = "variables")]
    pub each: Option<BTreeMap<String, Value>>,
    /// In a family, keeps only the members for which it is true: `"{{ metal.hardness < 5 }}"`.
    #[schemars(extend("pattern" = r"\{\{"))]
    pub when: Option<String>,
    /// Packs that must all be loaded for it to count. `"!NAME"` is one that must not be.
    pub when_pack: Vec<String>,
}

impl Directives {
    pub const KEYS: [&str; 3] = ["each", "when", "when_pack"];
}

fn variables(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "object",
        "additionalProperties": { "type": ["string", "array"], "x-id": "list" },
        "default": null,
    })
}
