use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Rows for families to be made from. A pack that appends a row by a patch gets every family's members for it.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {
    /// The rows: tables such as `{ name = "tin", hardness = 1 }`, or plain values.
    #[serde(default)]
    pub values: Vec<Value>,
    /// Values for the keys that a row leaves out.
    #[serde(default)]
    pub defaults: Map<String, Value>,
}
