//! What an input accepts: Minecraft's forms, and those that the loaders add.

use packwright_base::Id;
use serde_json::Value;

use super::{MAX_INGREDIENT_DEPTH, entry::EntryReader};
use crate::{
    reference::{Reference, parse_id},
    toml_text::Table,
};

/// The keys under which an object names one thing. Mekanism's chemicals count as fluids.
pub(super) const ID_KEYS: [&str; 9] =
    ["item", "id", "fluid", "FluidName", "chemical", "gas", "infuse_type", "pigment", "slurry"];
pub(super) const TAG_KEYS: [&str; 3] = ["tag", "fluidTag", "fluid_tag"];
/// The keys under which an object wraps an ingredient or a stack, to give it an amount or a chance.
pub(super) const WRAPPER_KEYS: [&str; 9] =
    ["ingredient", "item", "fluid", "content", "stack", "output", "basePredicate", "base_ingredient", "value"];

/// The most alternatives that an ingredient may copy. It keeps nested intersections from growing without bound.
const MAX_COPIED: usize = 1024;

/// One of an ingredient's alternatives.
#[derive(Clone, PartialEq)]
pub(super) enum Choice {
    Named(Reference),
    /// The first, without the second.
    Except(Vec<Choice>, Vec<Choice>),
}

/// Alternatives, and the components that each must have.
type Accepted = (Vec<Choice>, Table);

impl EntryReader<'_> {
    pub(super) fn ingredient(&mut self, json: &Value) -> Result<Accepted, String> {
        self.nested(json, MAX_INGREDIENT_DEPTH)
    }

    fn nested(&mut self, json: &Value, levels: usize) -> Result<Accepted, String> {
        let plain = |choices| Ok((choices, Table::default()));
        let fields = match json {
            Value::String(text) => return plain(vec![Choice::Named(Reference::parse(text)?)]),
            Value::Array(list) if list.is_empty() => return Err("an ingredient is an empty list".into()),
            Value::Array(list) if list.len() == 1 => return self.nested(&list[0], levels),
            Value::Array(list) => return plain(self.each(list, levels)?.concat()),
            Value::Object(fields) => fields,
            _ => return Err(format!("an ingredient is {json}, which is no id, `#tag`, list or object")),
        };
        let custom = ["neoforge:ingredient_type", "fabric:type", "type"].iter().find_map(|key| json[key].as_str());
        if let Some(accepted) = custom.map(|id| self.custom(&parse_id(id)?, json, levels)).transpose()?.flatten() {
            return Ok(accepted);
        }
        if let Some(tag) = TAG_KEYS.iter().find_map(|key| json[key].as_str()) {
            return plain(vec![Choice::Named(Reference::Tag(parse_id(tag.trim_start_matches('#'))?))]);
        }
        let inner = ID_KEYS.iter().chain(&WRAPPER_KEYS).find_map(|key| fields.get(*key));
        self.nested(inner.ok_or("an ingredient has neither an `item` nor a `tag`")?, levels)
    }

    fn each(&mut self, list: &[Value], levels: usize) -> Result<Vec<Vec<Choice>>, String> {
        list.iter().map(|json| self.without_components(json, levels)).collect()
    }

    fn without_components(&mut self, json: &Value, levels: usize) -> Result<Vec<Choice>, String> {
        let (choices, components) = self.nested(json, levels)?;
        let fault = "only a part of an ingredient asks for components, which a pack cannot say";
        if components.is_empty() { Ok(choices) } else { Err(fault.into()) }
    }

    /// None if the type adds nothing to what the object's other keys say.
    fn custom(&mut self, id: &Id, json: &Value, levels: usize) -> Result<Option<Accepted>, String> {
        let field = |keys: &[&str]| {
            keys.iter()
                .find_map(|key| json.get(key))
                .ok_or_else(|| format!("an ingredient `{id}` has no `{}`", keys[0]))
        };
        let text =
            |key: &str| field(&[key])?.as_str().ok_or_else(|| format!("an ingredient's `{key}` is not a string"));
        if let Some(rule) = self.world.map.ingredient.get(id) {
            let ability = text(&rule.ability)?;
            let tools = self.world.map.ability.get(ability).filter(|tools| !tools.is_empty());
            let tools =
                tools.ok_or_else(|| format!("the map does not say which tools have the ability `{ability}`"))?;
            return Ok(Some((tools.iter().cloned().map(Choice::Named).collect(), Table::default())));
        }
        let below =
            || levels.checked_sub(1).ok_or(format!("an ingredient nests more than {MAX_INGREDIENT_DEPTH} deep"));
        let children = || field(&["children", "ingredients"]);
        let is_loaders = ["minecraft", "forge", "neoforge", "fabric"].contains(&id.namespace());
        let choices = match id.name() {
            "sized" | "fluid_stack" | "fluid_tag" => return Ok(None),
            _ if !is_loaders => return Err(format!("`{id}` is not a kind of ingredient that import or the map knows")),
            "item" | "single" | "tag" => return Ok(None),
            "compound" | "any" => return self.nested(children()?, levels).map(Some),
            "difference" => {
                let base = self.without_components(field(&["base"])?, below()?)?;
                vec![Choice::Except(base, self.without_components(field(&["subtracted"])?, below()?)?)]
            }
            "intersection" | "all" => {
                intersection(&self.each(children()?.as_array().map_or(&[], Vec::as_slice), below()?)?)?
            }
            "block_tag" => self.items_of_blocks(&parse_id(text("tag")?)?)?,
            "components" | "data_component" | "nbt" | "partial_nbt" | "strict_nbt" | "custom_data" => {
                if json["strict"] == true || id.as_str() == "forge:nbt" || id.name() == "strict_nbt" {
                    self.guesses.push("an ingredient that allows only the components that it names allows more".into());
                }
                let base = self.without_components(field(&["items", "item", "base"])?, levels)?;
                return Ok(Some((base, self.components(json)?)));
            }
            _ => return Err(format!("`{id}` is not a kind of ingredient that import or the map knows")),
        };
        Ok(Some((choices, Table::default())))
    }

    fn items_of_blocks(&mut self, tag: &Id) -> Result<Vec<Choice>, String> {
        self.guesses.push("an ingredient that is a block tag becomes a list of those blocks' items".into());
        let items = self.world.blocks.1.contents(tag).filter(|home| self.world.items.0.contains(home));
        let choices: Vec<_> = items.map(|home| Choice::Named(Reference::One(home.clone()))).collect();
        if choices.is_empty() { Err(format!("no block of `#{tag}` has an item in the sources")) } else { Ok(choices) }
    }
}

/// The first, without whatever of it another lacks. Unlike a list, this follows what other packs add to the tags.
fn intersection(parts: &[Vec<Choice>]) -> Result<Vec<Choice>, String> {
    fn size(choices: &[Choice]) -> usize {
        let of = |choice: &Choice| if let Choice::Except(base, minus) = choice { size(base) + size(minus) } else { 1 };
        choices.iter().map(of).sum()
    }
    let (first, others) = parts.split_first().ok_or("an intersection has no `children`")?;
    if size(first) * others.len() > MAX_COPIED {
        return Err("an intersection has too many parts".into());
    }
    let lacking = others.iter().map(|other| Choice::Except(first.clone(), other.clone()));
    Ok(vec![Choice::Except(first.clone(), lacking.collect())])
}
