use std::sync::Arc;

use packwright_content::{Key, Recipe, RecipeIndex, RecipeType, RecipeTypeId};
use packwright_format as format;
use serde_json::Value;

use super::{Linker, data_schema::DataSchema};
use crate::definition::Kind;

/// What recipes need to know of their type.
pub(super) struct DeclaredType {
    pub duration: u32,
    pub data: Option<DataSchema>,
    pub is_fuel: bool,
    fuel: Vec<usize>,
}

pub(super) fn declare(linker: &Linker<'_>) -> Vec<Option<DeclaredType>> {
    let mut types = linker.link_each(Kind::RecipeType, |at, written: &format::RecipeType| {
        let data = written.data.clone().and_then(|schema| DataSchema::new(&at.key("data"), Value::Object(schema)));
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

pub(super) fn index(
    types: &[Option<DeclaredType>],
    recipes: &[(RecipeTypeId, Arc<Recipe>)],
) -> Option<Vec<RecipeType>> {
    let mut members = vec![Vec::new(); types.len()];
    recipes.iter().for_each(|(recipe_type, recipe)| members[recipe_type.index()].push(recipe.clone()));
    let fuels_of = |fuel: &[usize]| RecipeIndex::new(fuel.iter().flat_map(|&it| &members[it]).cloned().collect());
    let fuels =
        types.iter().map(|it| Some(Some(&it.as_ref()?.fuel).filter(|fuel| !fuel.is_empty()).map(|it| fuels_of(it))));
    let fuels: Vec<_> = fuels.collect::<Option<_>>()?;
    Some(
        members
            .into_iter()
            .zip(fuels)
            .map(|(own, fuels)| RecipeType { recipes: RecipeIndex::new(own), fuels })
            .collect(),
    )
}
