//! Which mod a source is.

use std::{cmp::Reverse, collections::BTreeMap};

use serde_json::Value;

use super::File;
use crate::reference::DEFAULT_NAMESPACE;

pub(super) const METADATA: [&str; 4] =
    ["META-INF/neoforge.mods.toml", "META-INF/mods.toml", "fabric.mod.json", "quilt.mod.json"];

/// Any source may add to these, so a file in one says less about whose the source is.
const SHARED: [&str; 5] = [DEFAULT_NAMESPACE, "c", "forge", "neoforge", "fabric"];
const SHARED_FILES_PER_OWN: usize = 20;

/// Reads one of [`METADATA`].
pub(super) fn mod_ids(name: &str, text: &[u8]) -> Result<Vec<String>, String> {
    let metadata: Value = if name.ends_with(".toml") {
        toml::from_slice(text).map_err(|error| format!("it is not valid TOML: {}", error.message()))?
    } else {
        serde_json::from_slice(text).map_err(|error| format!("it is not valid JSON: {error}"))?
    };
    let list = |key: &str| metadata[key].as_array().into_iter().flatten();
    let ids = list("mods").map(|entry| &entry["modId"]).chain([&metadata["id"], &metadata["quilt_loader"]["id"]]);
    Ok(ids.chain(list("provides")).filter_map(Value::as_str).map(String::from).collect())
}

/// The first declared mod that has definitions, or else the namespace with the most. Files that merely add to another
/// pack's, such as tags, only settle ties.
pub(super) fn main_namespace(files: &[File], mod_ids: &[String]) -> Option<String> {
    let mut weights = BTreeMap::<_, [usize; 2]>::new();
    for file in files {
        let namespace = file.id.namespace();
        let weight = if SHARED.contains(&namespace) { 1 } else { SHARED_FILES_PER_OWN };
        weights.entry(namespace).or_default()[usize::from(file.role.is_merged())] += weight;
    }
    if let Some(id) = mod_ids.iter().find(|id| weights.get(id.as_str()).is_some_and(|weight| weight[0] > 0)) {
        return Some(id.clone());
    }
    let best = weights.into_iter().min_by_key(|&(_, weight)| Reverse(weight));
    let (namespace, [definitions, _]) = best?;
    // A mod that only adds to tags, or only changes vanilla, is still a pack of its own.
    let is_anothers = definitions == 0 || SHARED.contains(&namespace);
    let declared = mod_ids.iter().find(|id| is_anothers && packwright_base::is_namespace(id));
    Some(declared.map_or(namespace, String::as_str).into())
}
