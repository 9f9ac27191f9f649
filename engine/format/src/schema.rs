//! The JSON Schemas of pack files.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::Value;

use crate::*;

/// A file under a pack's `content/`: any number of definitions, each written `[KIND.NAME]`.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Content {
    pub item: Option<BTreeMap<String, Item>>,
    pub fluid: Option<BTreeMap<String, Fluid>>,
    pub tag: Option<Tags>,
    pub block: Option<BTreeMap<String, Block>>,
    pub model: Option<BTreeMap<String, Model>>,
    pub recipe_type: Option<BTreeMap<String, RecipeType>>,
    pub recipe: Option<BTreeMap<String, Recipe>>,
    pub machine: Option<BTreeMap<String, Machine>>,
    pub menu: Option<BTreeMap<String, Menu>>,
    pub screen: Option<BTreeMap<String, Screen>>,
    pub terrain: Option<BTreeMap<String, Terrain>>,
}

/// Tags, by the kind of their members.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Tags {
    pub item: Option<BTreeMap<String, Tag>>,
    pub fluid: Option<BTreeMap<String, Tag>>,
    pub block: Option<BTreeMap<String, Tag>>,
}

/// Every file of `schemas/`, by name.
pub fn files() -> Vec<(&'static str, Value)> {
    vec![
        ("pack.json", of::<Pack>()),
        ("content.json", of::<Content>()),
        ("model.json", of::<Model>()),
        ("test.json", of::<Test>()),
    ]
}

/// The schema of one type, in the draft that TOML editors read, with no references.
pub fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let generator = settings.with_transform(RecursiveTransform(drop_null)).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

/// TOML has no null: an optional key is left out instead.
fn drop_null(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    if let Some(Value::Array(choices)) = keywords.shift_remove("anyOf") {
        let present = choices.into_iter().filter(|choice| choice["type"] != "null");
        for (keyword, value) in present.flat_map(|choice| choice.as_object().cloned().unwrap_or_default()) {
            keywords.entry(keyword).or_insert(value);
        }
    }
    if let Some(Value::Array(types)) = keywords.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = &types[..] {
            keywords["type"] = only.clone();
        }
    }
    if let Some(Value::Array(options)) = keywords.get_mut("enum") {
        options.retain(|option| !option.is_null());
    }
    if keywords.get("default").is_some_and(Value::is_null) {
        keywords.shift_remove("default");
    }
}
