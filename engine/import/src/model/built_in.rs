//! The parents that the engine supplies, which stand for vanilla's when that is not among the sources.

use std::{collections::BTreeMap, sync::LazyLock};

use packwright_base::Id;
use packwright_loader::Loader;

use crate::{output::ENGINE, reference::DEFAULT_NAMESPACE};

/// With whether each draws anything.
static MODELS: LazyLock<BTreeMap<Id, bool>> = LazyLock::new(|| {
    let generation = Loader::default().load(&[]).generation.expect("the engine's own pack loads");
    let models = &generation.models;
    models.iter().map(|(key, it)| (models.id(key).clone(), !(it.elements.is_empty() && it.layers.is_empty()))).collect()
});

pub(super) fn standing_for(id: &Id) -> Option<Id> {
    Some(Id::new(ENGINE, id.name())).filter(|own| id.namespace() == DEFAULT_NAMESPACE && MODELS.contains_key(own))
}

/// None if it is not built in.
pub(super) fn draws(id: &Id) -> Option<bool> {
    MODELS.get(id).copied()
}
