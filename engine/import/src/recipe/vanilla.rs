//! Reads the eight recipe types, by Minecraft's own rules.

use packwright_base::Id;
use serde_json::{Value, json};

use super::{
    Recipe,
    entry::{Entry, EntryReader},
    fields::Fields,
    pattern,
};
use crate::{map::EntryRule, output::CORE, reference::DEFAULT_NAMESPACE};

const GRID_SIDE: usize = 3;
/// The largest stack that Minecraft allows a result.
const MAX_COUNT: i64 = 99;

pub(crate) struct VanillaType {
    pub name: &'static str,
    core_name: &'static str,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Shaped,
    Shapeless,
    Cutting,
    /// The ticks that Minecraft and `core` each assume where none are given.
    Cooking(i64, i64),
    Smithing,
}

pub(crate) static VANILLA_TYPES: [VanillaType; 8] = [
    VanillaType { name: "crafting_shaped", core_name: "crafting", form: Form::Shaped },
    VanillaType { name: "crafting_shapeless", core_name: "crafting", form: Form::Shapeless },
    VanillaType { name: "stonecutting", core_name: "stonecutting", form: Form::Cutting },
    VanillaType { name: "smelting", core_name: "smelting", form: Form::Cooking(200, 200) },
    VanillaType { name: "blasting", core_name: "blasting", form: Form::Cooking(100, 100) },
    VanillaType { name: "smoking", core_name: "smoking", form: Form::Cooking(100, 100) },
    VanillaType { name: "campfire_cooking", core_name: "campfire_cooking", form: Form::Cooking(100, 600) },
    VanillaType { name: "smithing_transform", core_name: "smithing", form: Form::Smithing },
];

impl VanillaType {
    pub(crate) fn named(id: &Id) -> Option<&'static Self> {
        VANILLA_TYPES.iter().find(|known| id.namespace() == DEFAULT_NAMESPACE && known.name == id.name())
    }

    pub(super) fn read(&self, fields: &mut Fields, reader: &mut EntryReader) -> Result<Recipe, String> {
        let mut recipe = Recipe::new(Id::new(CORE, self.core_name));
        let inputs = match self.form {
            Form::Shaped => {
                let (pattern, inputs) = pattern::read(fields, GRID_SIDE, reader)?;
                recipe.pattern = Some(pattern);
                inputs
            }
            Form::Shapeless => shapeless(&fields.take("ingredients")?, reader)?,
            Form::Cutting => vec![reader.plain_input(&fields.take("ingredient")?, None)?],
            Form::Cooking(source_default, core_default) => {
                let ticks = fields.take_ticks("cookingtime")?.unwrap_or(source_default);
                recipe.duration = (ticks != core_default).then_some(ticks);
                vec![reader.plain_input(&fields.take("ingredient")?, Some("input"))?]
            }
            Form::Smithing => {
                let mut optional = |key| fields.take(key).ok().filter(|json| *json != json!([]));
                let (template, addition) = (optional("template"), optional("addition"));
                let slots = [("template", template), ("base", Some(fields.take("base")?)), ("addition", addition)];
                let inputs =
                    slots.iter().filter_map(|(slot, json)| Some(reader.plain_input(json.as_ref()?, Some(slot))));
                inputs.collect::<Result<_, _>>()?
            }
        };
        let result = match (fields.take("result")?, self.form) {
            // Before 1.20.5, a stonecutter's count stood beside its result.
            (Value::String(id), Form::Cutting) => {
                json!({ "id": id, "count": fields.take("count").unwrap_or(1.into()) })
            }
            (result, _) => result,
        };
        let mut outputs = reader.outputs(&result, &EntryRule::ITEMS)?;
        let kept = matches!(self.form, Form::Smithing).then_some("base");
        outputs.iter_mut().for_each(|output| output.components_from = kept);
        if outputs.iter().any(|output| output.amount > MAX_COUNT) {
            return Err(format!("its result's `count` is more than {MAX_COUNT}"));
        }
        recipe.lists = [inputs, outputs, Vec::new(), Vec::new()];
        Ok(recipe)
    }
}

fn shapeless(ingredients: &Value, reader: &mut EntryReader) -> Result<Vec<Entry>, String> {
    let cells = GRID_SIDE * GRID_SIDE;
    let ingredients = ingredients.as_array().filter(|list| (1..=cells).contains(&list.len()));
    let ingredients = ingredients.ok_or_else(|| format!("its `ingredients` is not a list of 1 to {cells}"))?;
    ingredients.iter().map(|json| reader.plain_input(json, None)).collect()
}

pub(super) fn why_not_imported(recipe_type: &Id) -> &'static str {
    let vanilla_name = if recipe_type.namespace() == DEFAULT_NAMESPACE { recipe_type.name() } else { "" };
    match vanilla_name {
        "crafting_transmute" | "crafting_imbue" => "copies an input's components to its result",
        "crafting_dye" => "mixes the colours of its dyes into an input",
        "crafting_decorated_pot" => "records its inputs in its result's components",
        "smithing_trim" => "adds a trim to the components of its base",
        _ if vanilla_name.starts_with("crafting_special_") => "works out its result from its inputs, in code",
        _ => "is not a recipe type that import or the map knows",
    }
}
