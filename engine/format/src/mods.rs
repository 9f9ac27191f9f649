use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Int;

/// A file `mods/NAME.toml`: all that a mod registers. `packwright mod build` writes it, so that packs can be checked
/// without running the mod.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Mod {
    /// The BLAKE3 hash of `mods/NAME.wasm`. A mod that a game links natively has none.
    pub module: Option<String>,
    /// The hash of the source that it was built from.
    pub source: Option<String>,
    /// What it listens to, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hook: BTreeMap<String, ModHook>,
    /// Conditions that packs can ask for, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub condition: BTreeMap<String, ModCondition>,
    /// Resources that recipes can take and give, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub handler: BTreeMap<String, ModHandler>,
    /// Kinds of definition that packs can write, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kind: BTreeMap<String, ModKind>,
    /// The model data that it works out, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub model_data: BTreeMap<String, ModProvider>,
    /// The models that it edits as they are baked, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub modify_baking_result: BTreeMap<String, ModBaking>,
    /// Values that screens can show, by key: the type of each, such as "number".
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub screen_value: BTreeMap<String, String>,
    /// Lists that screens can show, by key: the type of each field.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub screen_list: BTreeMap<String, BTreeMap<String, String>>,
    /// The keys of the actions that screens can call.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub screen_actions: Vec<String>,
    /// The keys of its sources of pages for the wheel.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wheel_sources: Vec<String>,
    /// The categories of the item picker whose rows it is given, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub picker_query: BTreeMap<String, String>,
    /// The recipe books that it adds, by full id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub recipe_book: BTreeMap<String, crate::RecipeBook>,
    /// What hears of players' recipe-book settings, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub recipe_book_listener: BTreeMap<String, crate::ModBookListener>,
    /// The recipe types whose displays it supplies, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub recipe_displays: BTreeMap<String, crate::ModDisplays>,
    /// The keys of its listeners that resize a vehicle's hearts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vehicle_health_layout: Vec<String>,
    /// Its hooks before the HUD's layers, by key: the layer of each, such as "hotbar".
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hud_pre: BTreeMap<String, String>,
    /// Likewise after them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hud_post: BTreeMap<String, String>,
    /// Values that HUD elements can show, by key: the type of each.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hud_value: BTreeMap<String, String>,
    /// The HUD elements whose blocks it gives, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hud_element: BTreeMap<String, ModHudElement>,
}

/// A mod's element of the HUD.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModHudElement {
    /// What the HUD's editor calls it.
    pub title: String,
    /// The point of the window that it is placed from, such as "left_top".
    pub anchor: String,
    /// From that point to the same point of the element.
    pub offset: [Int<-32768, 32767>; 2],
    /// That of its blocks.
    pub width: Int<0, 65535>,
}

/// A provider of model data.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModProvider {
    /// Which model data.
    pub data: String,
}

/// A hook that edits models.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModBaking {
    /// Which models.
    pub models: Vec<String>,
}

/// A point in some machines' lifecycle.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModHook {
    /// Which point, such as "recipe_finish".
    pub on: String,
    /// Which machines, or "*" for all.
    pub machines: Vec<String>,
}

/// A question that the mod answers.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModCondition {
    /// The text of the JSON Schema that a condition's `data` must meet.
    pub schema: String,
    /// Whether its answer can change on any tick, and not only with the machine's values and the mod's state.
    pub every_tick: bool,
}

/// A resource that the mod keeps.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModHandler {
    /// Whether its answer can change on any tick, and not only with the machine's values and the mod's state.
    pub every_tick: bool,
}

/// A kind of definition.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModKind {
    /// The text of the JSON Schema that each must meet.
    pub schema: String,
}

/// A definition of a mod's kind, written `["PACK:KIND".NAME]`. The mod's schema says what it holds.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct Custom(pub serde_json::Map<String, serde_json::Value>);
