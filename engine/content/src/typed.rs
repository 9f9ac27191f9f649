//! Looks up what a person typed at a command line, where a pack's id may be left out.

use packwright_base::{Id, closest};

use crate::{Generation, Key, StateId, Table, split_state_name};

/// Says what is wrong with a name, and what may have been meant.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadName(pub String);

impl<K: Key, T> Table<K, T> {
    /// A full id, or a bare name that only one pack has. `noun` is what messages call this kind.
    pub fn find_typed(&self, name: &str, noun: &str) -> Result<K, BadName> {
        let ids = self.names().ids();
        let matching: Vec<usize> =
            (0..ids.len()).filter(|&n| ids[n].as_str() == name || ids[n].name() == name).collect();
        let help = match matching[..] {
            [number] => return Ok(K::from_index(number)),
            [] => closest(name, ids.iter().flat_map(|id| [id.as_str(), id.name()])).map(str::to_owned),
            _ => Some(matching.iter().map(|&number| &ids[number]).map(Id::as_str).collect::<Vec<_>>().join(" or ")),
        };
        let problem = if matching.is_empty() { "unknown" } else { "ambiguous" };
        Err(BadName(format!(
            "{problem} {noun} {name:?}{}",
            help.map(|it| format!(": did you mean {it}?")).unwrap_or_default()
        )))
    }
}

impl Generation {
    /// A block's name, with any properties in brackets: `stairs[facing=east]`.
    pub fn find_typed_state(&self, name: &str) -> Result<StateId, BadName> {
        let (id, mut values) = split_state_name(name);
        let block = &self.blocks[self.blocks.find_typed(id, "block")?];
        values.try_fold(block.default_state, |state, (property, value)| {
            block
                .with_value(state, property, value)
                .ok_or_else(|| BadName(format!("{id} has no state with {property}={value}")))
        })
    }
}
