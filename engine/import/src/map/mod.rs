//! The facts that Minecraft and its mods keep in code, and so no data pack holds. The book explains each field.

mod block;
mod loader_tags;
mod recipe_type;

use std::{collections::BTreeMap, fs, path::PathBuf};

pub(crate) use block::BlockRule;
use block::{StateWord, ValueRule};
use packwright_base::{Id, Place, SourceText, is_namespace};
use packwright_format::{Color, Duration, Int};
pub(crate) use recipe_type::{EntryRule, Fallback, MappedType, Substance, TypeRule};
use serde::Deserialize;

use crate::{
    ImportError,
    output::{CORE, ENGINE},
    reference::{MapId, Reference},
    tag::TagKind,
};

pub(crate) type Durability = Int<1, 1_000_000_000>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Map {
    pub assume_mods: Vec<ModId>,
    pub recipe_type: BTreeMap<MapId, TypeRule>,
    /// By the type that recipes are written with.
    pub category: BTreeMap<MapId, CategoryRule>,
    pub condition: BTreeMap<MapId, ConditionRule>,
    pub ingredient: BTreeMap<MapId, IngredientRule>,
    pub ability: BTreeMap<String, Vec<Reference>>,
    pub tag: BTreeMap<TagKind, BTreeMap<MapId, Vec<Reference>>>,
    /// From the older name to the newer.
    rename: BTreeMap<MapId, MapId>,
    pub never_fuel: Vec<Reference>,
    pub fuel: Vec<Fuel>,
    pub remainder: Vec<Remainder>,
    pub durability: BTreeMap<MapId, Durability>,
    pub tint_sources: BTreeMap<MapId, Color>,
    pub default_values: BTreeMap<String, Vec<StateWord>>,
    values: Vec<ValueRule>,
    block: Vec<BlockRule>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct ModId(pub String);

impl TryFrom<String> for ModId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        let is_usable = is_namespace(&id) && ![CORE, ENGINE].contains(&&*id);
        if is_usable { Ok(Self(id)) } else { Err(format!("{id:?} cannot be a mod's id")) }
    }
}

/// Which tab of a recipe book each recipe of a type goes under.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CategoryRule {
    /// The field in which a recipe names its tab.
    pub field: String,
    pub names: BTreeMap<String, MapId>,
}

/// A mod's own load condition.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ConditionRule {
    pub holds: bool,
    /// For each of the condition's fields, the values that give the other answer.
    #[serde(default)]
    pub except: BTreeMap<String, Vec<String>>,
}

/// A mod's own kind of ingredient, which asks for a tool.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct IngredientRule {
    /// The field that names the ability.
    pub ability: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fuel {
    pub ticks: Duration,
    pub items: Vec<Reference>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Remainder {
    pub leaves: MapId,
    items: Vec<MapId>,
}

impl Map {
    /// The built-in map, and then each of `paths`.
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self, ImportError> {
        let mut map: Self = toml::from_str(include_str!("vanilla.toml")).expect("every test parses the built-in map");
        map.tag = loader_tags::built_in();
        for path in paths {
            let bytes = fs::read(path).map_err(ImportError::reading(path))?;
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            map.add(toml::from_str(&text).map_err(|error| {
                let source = SourceText::new(path.to_string_lossy(), &*text);
                let (line, column) = Place::new(&source, error.span().unwrap_or(0..0)).line_and_column();
                ImportError::Map { path: path.clone(), line, column, message: error.message().into() }
            })?);
        }
        Ok(map)
    }

    fn add(&mut self, later: Self) {
        self.assume_mods.extend(later.assume_mods);
        self.recipe_type.extend(later.recipe_type);
        self.category.extend(later.category);
        self.condition.extend(later.condition);
        self.ingredient.extend(later.ingredient);
        for (ability, tools) in later.ability {
            self.ability.entry(ability).or_default().extend(tools);
        }
        for (kind, tags) in later.tag {
            for (tag, members) in tags {
                self.tag.entry(kind).or_default().entry(tag).or_default().extend(members);
            }
        }
        self.rename.extend(later.rename);
        self.never_fuel.extend(later.never_fuel);
        self.fuel.extend(later.fuel);
        self.remainder.extend(later.remainder);
        self.durability.extend(later.durability);
        self.tint_sources.extend(later.tint_sources);
        self.default_values.extend(later.default_values);
        self.values.extend(later.values);
        self.block.extend(later.block);
    }

    pub(crate) fn newest_name<'a>(&'a self, id: &'a Id) -> &'a Id {
        self.rename.get(id).map_or(id, |newer| &newer.0)
    }

    /// What other versions call `id`.
    pub(crate) fn other_names<'a>(&'a self, id: &'a Id) -> impl Iterator<Item = &'a Id> {
        let older = self.rename.iter().filter(move |(_, newer)| newer.0 == *id).map(|(older, _)| older);
        self.rename.get(id).into_iter().chain(older).map(|other| &other.0)
    }

    /// What other versions call a model or a texture, such as `block/chain`.
    pub(crate) fn other_file_names(&self, id: &Id) -> Vec<Id> {
        let Some((folder, name)) = id.name().split_once('/') else { return Vec::new() };
        let thing = Id::new(id.namespace(), name);
        self.other_names(&thing)
            .map(|other| Id::new(other.namespace(), &format!("{folder}/{}", other.name())))
            .collect()
    }

    pub(crate) fn remainder_of(&self, item: &Id) -> Option<&Id> {
        self.remainder.iter().rfind(|rule| rule.items.iter().any(|own| own.0 == *item)).map(|rule| &rule.leaves.0)
    }
}
