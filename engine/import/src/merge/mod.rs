//! All sources as one: which packs there are, and which of them each file goes to.

mod order;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use packwright_base::Id;
use rayon::prelude::*;

use crate::{
    Kind, Note, Outcome,
    map::ModId,
    output::{CORE, ENGINE},
    reference::{DEFAULT_NAMESPACE, free_id},
    report::Notes,
    source::{File, Role, Source},
};

pub(crate) struct Merged {
    /// Ids and sources, in load order. A pack's number is its place here. The last is the pack of patches.
    pub packs: Vec<(String, Vec<PathBuf>)>,
    numbers: BTreeMap<String, usize>,
    /// For each mod among the sources, the number of the pack that holds it.
    hosts: BTreeMap<String, usize>,
    /// Sorted by id. Of one id, those of the namespace's own pack are first, and the rest are in source order.
    files: BTreeMap<Role, Vec<File>>,
}

/// What the files of one id come to.
pub(crate) struct Versions<'a, T> {
    pub first: (&'a File, T),
    /// What a later source makes of it.
    pub replacement: Option<(&'a File, T)>,
}

impl Merged {
    /// Each of `assumed` that no source has gets a pack all the same.
    pub(crate) fn new(mut sources: Vec<Source>, assumed: &[ModId], notes: &mut Notes) -> Self {
        for ModId(id) in assumed {
            if !sources.iter().any(|source| source.pack_id == *id || mods_in(source).contains(&**id)) {
                let reason = "the map assumes this mod, so its pack has only what other mods' recipes name";
                let notes = vec![Note::new(Outcome::Guessed, Kind::Other, id, reason)];
                sources.insert(0, Source { pack_id: id.clone(), notes, ..Source::default() });
            }
        }
        let mut ids = order::load_order(&sources);
        let mut numbers: BTreeMap<_, _> = ids.iter().cloned().zip(0..).collect();
        let mut hosts = numbers.clone();
        for source in &sources {
            for id in mods_in(source) {
                hosts.entry(id.into()).or_insert(numbers[&source.pack_id]);
            }
        }
        let patches = free_id(Id::new("", "patches"), |id| hosts.contains_key(id.name())).name().to_owned();
        numbers.insert(patches.clone(), ids.len());
        ids.push(patches);
        let packs = ids.into_iter().map(|id| (id, Vec::new())).collect();
        let mut merged = Self { packs, numbers, hosts, files: BTreeMap::new() };

        for source in sources {
            let pack = merged.numbers[&source.pack_id];
            merged.packs[pack].1.extend(source.path);
            source.notes.into_iter().for_each(|note| notes.add(pack, note));
            (0..source.classes).for_each(|_| notes.drop_field(pack, "the code in a Java class"));
            for file in source.files.into_iter().map(|file| File { pack, ..file }) {
                let namespace = file.id.namespace();
                if file.role.defines_thing() && !merged.has_mod(namespace) {
                    notes.leave_out(&file, format!("it belongs to `{namespace}`, which is not among the sources"));
                } else {
                    merged.files.entry(file.role).or_default().push(file);
                }
            }
        }
        let mut all = std::mem::take(&mut merged.files);
        all.values_mut().for_each(|files| merged.settle(files, notes));
        Self { files: all, ..merged }
    }

    /// Sorts the files of one role, and gives each its home. A pack can define ids only in its own namespace.
    fn settle(&self, files: &mut [File], notes: &mut Notes) {
        let is_guest = |file: &File| self.packs[file.pack].0 != file.id.namespace();
        files.sort_by(|a, b| a.id.cmp(&b.id).then_with(|| is_guest(a).cmp(&is_guest(b))));
        let mut taken: BTreeSet<Id> = files.iter().map(|file| file.id.clone()).collect();
        for versions in files.chunk_by_mut(|a, b| a.id == b.id) {
            let first = &versions[0];
            // A texture refers to nothing, so it can join its namespace's pack and keep its id.
            let can_join = first.role.kind() == Kind::Texture && self.is_source_pack(first.id.namespace());
            if first.role.is_merged() || !is_guest(first) || can_join {
                continue;
            }
            let home = free_id(self.guest_id(first.pack, &first.id), |id| !taken.insert(id.clone()));
            let (guest, host) = (first.id.namespace(), home.namespace());
            notes.guess(first, format!("a pack has one namespace, so `{guest}:NAME` becomes `{host}:{guest}/NAME`"));
            versions.iter_mut().for_each(|file| file.home = home.clone());
        }
    }

    /// What `id` is called in the pack numbered `pack`.
    pub(crate) fn guest_id(&self, pack: usize, id: &Id) -> Id {
        let host = &self.packs[pack].0;
        if host == id.namespace() { id.clone() } else { Id::new(host, &format!("{}/{}", id.namespace(), id.name())) }
    }

    /// Where something that has no file belongs, if its mod is among the sources.
    pub(crate) fn home_for(&self, id: &Id) -> Option<Id> {
        self.hosts.get(id.namespace()).map(|&pack| self.guest_id(pack, id))
    }

    pub(crate) fn has_mod(&self, id: &str) -> bool {
        self.hosts.contains_key(id)
    }

    pub(crate) fn is_source_pack(&self, id: &str) -> bool {
        self.numbers.get(id).is_some_and(|&pack| pack < self.patches())
    }

    /// Whether a pack that no source gives has this id.
    pub(crate) fn is_reserved(&self, id: &str) -> bool {
        [CORE, ENGINE, &self.packs[self.patches()].0].contains(&id)
    }

    pub(crate) fn patches(&self) -> usize {
        self.packs.len() - 1
    }

    /// The number of the pack that defines `home`. It is past every pack's for an id that none could define.
    pub(crate) fn pack_of(&self, home: &Id) -> usize {
        self.numbers.get(home.namespace()).copied().unwrap_or(usize::MAX)
    }

    pub(crate) fn files(&self, role: Role) -> &[File] {
        self.files.get(&role).map_or(&[], Vec::as_slice)
    }

    /// The first file that has this id in Minecraft.
    pub(crate) fn file(&self, role: Role, id: &Id) -> Option<&File> {
        let files = self.files(role);
        files.get(files.partition_point(|file| file.id < *id)).filter(|file| file.id == *id)
    }

    /// Parses every file of a role in parallel, and leaves out those that fail.
    pub(crate) fn parse<'a, T: Send>(
        &'a self,
        role: Role,
        notes: &mut Notes,
        parse: impl Fn(&'a File) -> Result<T, String> + Sync,
    ) -> Vec<(&'a File, T)> {
        let results: Vec<_> = self.files(role).par_iter().map(|file| (file, parse(file))).collect();
        let keep = |(file, result): (_, Result<T, String>)| {
            result.map(|value| (file, value)).map_err(|reason| notes.leave_out(file, reason)).ok()
        };
        results.into_iter().filter_map(keep).collect()
    }

    /// As [`Self::parse`], for a role whose files replace each other.
    pub(crate) fn parse_versions<'a, T: Send>(
        &'a self,
        role: Role,
        notes: &mut Notes,
        parse: impl Fn(&'a File) -> Result<T, String> + Sync,
    ) -> Vec<Versions<'a, T>> {
        let mut all: Vec<Versions<T>> = Vec::new();
        for (file, value) in self.parse(role, notes, parse) {
            match all.last_mut().filter(|versions| versions.first.0.id == file.id) {
                Some(versions) => {
                    let differs = file.bytes != versions.first.0.bytes;
                    let earlier = std::mem::replace(&mut versions.replacement, differs.then_some((file, value)));
                    earlier.into_iter().for_each(|(file, _)| notes.leave_out(file, "a later source replaces it"));
                }
                None => all.push(Versions { first: (file, value), replacement: None }),
            }
        }
        all
    }
}

/// Those that it declares, and the namespaces in which it has both names and items or blocks to give them to.
fn mods_in(source: &Source) -> BTreeSet<&str> {
    let namespaces = |wanted: fn(&File) -> bool| -> BTreeSet<&str> {
        source.files.iter().filter(|file| wanted(file)).map(|file| file.id.namespace()).collect()
    };
    let named = namespaces(|file| file.role == Role::Language);
    let furnished =
        namespaces(|file| file.role.defines_thing() || file.role == Role::Model && file.id.name().starts_with("item/"));
    let own = named.intersection(&furnished).copied().chain(source.mod_ids.iter().map(String::as_str));
    own.filter(|&id| id != DEFAULT_NAMESPACE).collect()
}
