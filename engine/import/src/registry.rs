//! The items, blocks or fluids that exist, and what the packs call them.

use std::collections::BTreeMap;

use packwright_base::Id;

use crate::{convert::Conversion, map::Map, merge::Merged};

pub(crate) struct Registry<'a> {
    sources: &'a Merged,
    map: &'a Map,
    /// The homes of those that have files, by their ids in Minecraft.
    homes: BTreeMap<Id, Id>,
    /// The other way round, for all that exist.
    ids: BTreeMap<Id, Id>,
}

impl<'a> Registry<'a> {
    /// `known` pairs ids in Minecraft with their homes.
    pub(crate) fn new(run: &Conversion<'a>, known: impl IntoIterator<Item = (Id, Id)>) -> Self {
        let homes: BTreeMap<_, _> = known.into_iter().collect();
        let ids = homes.iter().map(|(id, home)| (home.clone(), id.clone())).collect();
        Self { sources: run.sources, map: run.map, homes, ids }
    }

    /// What the packs call `id`, or would if it existed. A name from another version of the game leads to this one's.
    pub(crate) fn locate(&self, id: &Id) -> Id {
        let known = self.homes.get(id).or_else(|| self.map.other_names(id).find_map(|other| self.homes.get(other)));
        known.cloned().or_else(|| self.sources.home_for(id)).unwrap_or_else(|| self.map.newest_name(id).clone())
    }

    /// The home of `id`, if it exists.
    pub(crate) fn find(&self, id: &Id) -> Option<Id> {
        Some(self.locate(id)).filter(|home| self.contains(home))
    }

    pub(crate) fn contains(&self, home: &Id) -> bool {
        self.ids.contains_key(home)
    }

    /// Returns whether it is new. Nothing is declared for a pack that is not being written.
    pub(crate) fn declare(&mut self, home: &Id, id: &Id) -> bool {
        let is_new = self.sources.is_source_pack(home.namespace()) && !self.contains(home);
        is_new && self.ids.insert(home.clone(), id.clone()).is_none()
    }

    /// Each home, with its id in Minecraft.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Id, &Id)> {
        self.ids.iter()
    }
}
