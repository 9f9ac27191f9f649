use std::sync::Arc;

use packwright_content::{Key, Recipe, RecipeId, RecipeIndex, RecipeType};
use packwright_format as format;
use rayon::prelude::*;
use serde_json::Value;

use super::Linker;
use crate::definition::Kind;

/// What recipes need to know of their type.
pub(super) struct DeclaredType {
    pub duration: u32,
    pub data: Option<(jsonschema::Validator, Value)>,
    pub is_fuel: bool,
    fuel: Vec<usize>,
}

pub(super) fn declare(linker: &Linker<'_>) -> Vec<Option<DeclaredType>> {
    let mut types = linker.link_each(Kind::RecipeType, |at, written: &format::RecipeType| {
        let data =
            written.data.clone().map(Value::Object).and_then(|schema| match jsonschema::validator_for(&schema) {
                Ok(validator) => Some((validator, schema)),
                Err(error) => at.key("data").invalid(format!("this is not a usable JSON Schema: {error}")),
            });
        let mut fuel = at.key("fuel").all(&written.fuel, |at, name| at.resolve(Kind::RecipeType, name))?;
        fuel.sort_unstable();
        fuel.dedup();
        Some(DeclaredType { duration: written.duration.u32(), data, is_fuel: false, fuel })
    });
    let fuels: Vec<usize> = types.iter().flatten().flat_map(|it| it.fuel.iter().copied()).collect();
    for fuel in fuels {
        types[fuel].iter_mut().for_each(|it| it.is_fuel = true);
    }
    types
}

pub(super) fn index(types: &[Option<DeclaredType>], recipes: &[Arc<Recipe>]) -> Vec<Option<RecipeType>> {
    let mut members = vec![Vec::new(); types.len()];
    for (number, recipe) in recipes.iter().enumerate() {
        members[recipe.recipe_type.index()].push(RecipeId::from_index(number));
    }
    let index_of =
        |types: &[usize]| RecipeIndex::new(types.iter().flat_map(|&it| &members[it]).copied().collect(), recipes);
    let link = |(number, declared): (usize, &Option<DeclaredType>)| {
        let fuel = &declared.as_ref()?.fuel;
        Some(RecipeType { recipes: index_of(&[number]), fuels: (!fuel.is_empty()).then(|| index_of(fuel)) })
    };
    types.par_iter().enumerate().map(link).collect()
}
