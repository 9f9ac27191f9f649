//! The JSON Schemas of pack files.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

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
    pub model_data: Option<BTreeMap<String, ModelData>>,
    pub model_recipe: Option<BTreeMap<String, ModelRecipe>>,
    pub model_edit: Option<BTreeMap<String, ModelEdit>>,
    pub recipe_type: Option<BTreeMap<String, RecipeType>>,
    pub recipe: Option<BTreeMap<String, Recipe>>,
    pub recipe_book: Option<BTreeMap<String, RecipeBook>>,
    pub recipe_book_category: Option<BTreeMap<String, RecipeBookCategory>>,
    pub machine: Option<BTreeMap<String, Machine>>,
    pub structure: Option<BTreeMap<String, Structure>>,
    pub menu: Option<BTreeMap<String, Menu>>,
    pub screen: Option<BTreeMap<String, Screen>>,
    pub hud_element: Option<BTreeMap<String, HudElement>>,
    pub creature: Option<BTreeMap<String, Creature>>,
    pub resource: Option<BTreeMap<String, Reserve>>,
    pub ability: Option<BTreeMap<String, Ability>>,
    pub biome: Option<BTreeMap<String, Biome>>,
    pub currency: Option<BTreeMap<String, Currency>>,
    pub terrain: Option<BTreeMap<String, Terrain>>,
    pub list: Option<BTreeMap<String, List>>,
    pub patch: Option<Vec<Patch>>,
    pub unify: Option<Vec<Unify>>,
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
        ("content.json", content()),
        ("model.json", of::<Model>()),
        ("test.json", of::<Test>()),
        ("lang.json", of::<Language>()),
        ("mod.json", of::<Mod>()),
    ]
}

/// The schema of a content file, in which any definition may be a family.
pub fn content() -> Value {
    fn open_up(holder: &mut Value) {
        if let Some(kinds) = holder.get_mut("properties").and_then(Value::as_object_mut) {
            return kinds.values_mut().for_each(open_up);
        }
        let key = if holder["type"] == "array" { "items" } else { "additionalProperties" };
        inner_rules(&mut holder[key]).for_each(allow_template);
        holder[key] = with_directives(holder[key].take());
    }
    let mut schema = of::<Content>();
    open_up(&mut schema);
    // Only the mod knows what its kinds hold.
    schema["patternProperties"] = json!({ ":": { "type": "object", "additionalProperties": { "type": "object", "additionalProperties": true } } });
    schema
}

/// Adds the keys that any definition may have.
pub fn with_directives(mut definition: Value) -> Value {
    static DIRECTIVES: std::sync::LazyLock<Value> = std::sync::LazyLock::new(of::<Directives>);
    for key in Directives::KEYS {
        definition["properties"][key] = DIRECTIVES["properties"][key].clone();
    }
    definition
}

fn inner_rules(rule: &mut Value) -> impl Iterator<Item = &mut Value> {
    rule.as_object_mut().into_iter().flatten().flat_map(|(keyword, value)| match (&**keyword, value) {
        ("properties", Value::Object(table)) => table.values_mut().collect(),
        ("items" | "additionalProperties" | "then" | "else", value) => vec![value],
        _ => Vec::new(),
    })
}

/// Lets a string with a template stand for any value. Editors complete keys through a widened `type`, where they would
/// not through a choice of two schemas.
fn allow_template(rule: &mut Value) {
    const TEMPLATE: &str = r"\{[{%]";
    inner_rules(rule).for_each(allow_template);
    let Some(keywords) = rule.as_object_mut() else { return };
    if let Some(options) = keywords.shift_remove("enum") {
        keywords.shift_remove("type");
        keywords.insert("anyOf".into(), json!([{ "enum": options }, { "type": "string", "pattern": TEMPLATE }]));
    } else if let Some(Value::String(pattern)) = keywords.get_mut("pattern") {
        *pattern = format!("{pattern}|{TEMPLATE}");
    } else if let Some(types) = keywords.get_mut("type") {
        let mut all = types.as_array().cloned().unwrap_or_else(|| vec![types.clone()]);
        if !all.contains(&"string".into()) {
            all.push("string".into());
            *types = all.into();
            keywords.insert("pattern".into(), TEMPLATE.into());
        }
    }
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
