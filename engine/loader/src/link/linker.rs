//! Every definition of every pack, and all that is found out about them during a load.

mod numbering;

use std::{
    collections::BTreeMap,
    sync::{Mutex, atomic::AtomicU64},
};

use numbering::Numbered;
use packwright_base::Id;
use packwright_content::{Key, Table};
use rayon::prelude::*;
use serde_json::Value;

use super::{
    absence::Absences,
    at::{At, Scope},
    report::Finding,
};
use crate::{
    File,
    definition::{Definition, FromBody, Kind},
    pack::Pack,
    parse::{Illegible, Parsed},
    trace::{Origin, Path},
};

pub(crate) struct LoadedFile<'a> {
    pub pack: &'a Pack<'a>,
    pub file: &'a File,
    pub parsed: &'a Parsed,
}

impl<'a> LoadedFile<'a> {
    pub(crate) fn manifest_of(pack: &'a Pack<'a>) -> Self {
        Self { pack, file: &pack.manifest_file, parsed: &pack.manifest }
    }

    pub(crate) fn shown_path(&self) -> String {
        format!("{}/{}", self.pack.source.origin, self.file.path)
    }

    pub(crate) fn may_hold_art(&self) -> bool {
        let is_art = |it: &Definition| matches!(it.kind, Kind::Model | Kind::Texture | Kind::Animation);
        let defines_art = self.parsed.look_digest.is_some() && self.parsed.definitions.iter().any(is_art);
        defines_art || !self.parsed.illegible.is_empty()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    /// A place in [`Linker::files`].
    pub file: usize,
    pub definition: &'a Definition,
}

impl Declared<'_> {
    /// The keys that lead to it in its file.
    pub(crate) fn path(&self) -> Path {
        self.definition.key.as_ref().map(|key| self.definition.kind.path_of(key)).unwrap_or_default()
    }

    pub(crate) fn origin(&self) -> Origin {
        Origin { file: self.file, path: self.path(), member: self.definition.member().cloned() }
    }
}

/// What a part of a definition came to mean: a full id, or a default. Only `dump` asks for these.
pub(crate) struct Note {
    pub kind: Kind,
    pub id: Id,
    pub path: Vec<String>,
    pub value: Value,
}

pub(crate) struct Linker<'a> {
    pub(crate) packs: &'a [Pack<'a>],
    pub(crate) files: &'a [LoadedFile<'a>],
    kinds: Vec<Numbered<'a>>,
    /// Packs that may define more than could be made out.
    illegible: BTreeMap<&'a str, Illegible>,
    pub(crate) absences: Absences<'a>,
    /// For each item and fluid that is unified, the number of the one that is kept.
    pub(crate) unified: BTreeMap<(Kind, usize), usize>,
    /// Differs whenever families or patches make items, blocks or models differ.
    pub(crate) derived_looks: Vec<u8>,
    /// Whether a family or a patch has to do with models.
    pub(crate) derives_art: bool,
    pub(crate) findings: Mutex<Vec<Finding>>,
    pub(crate) tag_members_used: AtomicU64,
    pub(crate) notes: Option<Mutex<Vec<Note>>>,
}

impl<'a> Linker<'a> {
    /// It has no definitions until they are declared.
    pub(crate) fn new(packs: &'a [Pack<'a>], files: &'a [LoadedFile<'a>], with_notes: bool) -> Self {
        let (mut findings, mut illegible) = (Vec::new(), BTreeMap::<_, Illegible>::new());
        for (file, loaded) in files.iter().enumerate() {
            findings.extend(loaded.parsed.faults.iter().map(|fault| Finding::new(file, fault.clone())));
            if !loaded.parsed.illegible.is_empty() {
                illegible.entry(&*loaded.pack.id).or_default().merge(&loaded.parsed.illegible);
            }
        }
        Self {
            packs,
            files,
            kinds: (0..Kind::COUNT).map(|_| Numbered::default()).collect(),
            illegible,
            absences: Absences::default(),
            unified: BTreeMap::new(),
            derived_looks: Vec::new(),
            derives_art: false,
            findings: Mutex::new(findings),
            tag_members_used: AtomicU64::new(0),
            notes: with_notes.then(Mutex::default),
        }
    }

    pub(crate) fn pack(&self, id: &str) -> Option<&'a Pack<'a>> {
        self.packs.iter().find(|pack| pack.id == id)
    }

    /// Runs `look`, and forgets what it reported, noted and counted. Nothing else may be running.
    pub(crate) fn quietly<T>(&self, look: impl FnOnce() -> T) -> T {
        let count = self.finding_count();
        let result = look();
        self.findings.lock().expect("no holder panics").truncate(count);
        self.tag_members_used.store(0, std::sync::atomic::Ordering::Relaxed);
        self.take_notes();
        result
    }

    /// Whether text that could not be parsed may define this id. Any pack may define a tag.
    pub(crate) fn may_be_illegible(&self, kind: Kind, id: &Id) -> bool {
        self.illegible
            .iter()
            .any(|(pack, text)| (kind.is_tag() || *pack == id.namespace()) && text.may_define(id.name()))
    }

    /// Whether a mistake may have cost the packs any definition.
    pub(crate) fn any_illegible(&self) -> bool {
        !self.illegible.is_empty() || self.absences.any_unexpanded()
    }

    pub(crate) fn may_lack_rows(&self) -> bool {
        self.illegible.values().any(|text| text.may_define(Kind::Patch.table()))
    }

    /// Whether a patch may miss a definition of `kind` only because of a mistake elsewhere.
    pub(crate) fn may_hide(&self, kind: Kind) -> bool {
        let lacks_pack = self.packs.iter().any(|pack| !pack.missing.is_empty());
        lacks_pack || self.any_illegible() || self.declared(kind).iter().any(|it| !it.definition.sound)
    }

    /// Links every definition of a kind, in parallel. An entry is None where the definition has a mistake.
    pub(crate) fn link_each<T: FromBody + 'a, R: Send>(
        &self,
        kind: Kind,
        link: impl Fn(&At<'_>, &'a T) -> Option<R> + Sync,
    ) -> Vec<Option<R>> {
        let link_one = |declared: &Declared<'a>| {
            let linked = link(&Scope::of(self, *declared).root(), declared.definition.value()?);
            linked.filter(|_| declared.definition.sound)
        };
        // A repeated definition is an error already, but may have mistakes of its own.
        self.repeats(kind).iter().for_each(|(_, repeat)| drop(link_one(repeat)));
        self.declared(kind).par_iter().with_min_len(64).map(link_one).collect()
    }

    /// None if any entry is missing.
    pub(crate) fn table<K: Key, T>(&self, kind: Kind, entries: Vec<Option<T>>) -> Option<Table<K, T>> {
        Some(Table::new(self.names(kind).clone(), entries.into_iter().collect::<Option<_>>()?))
    }

    pub(crate) fn take_notes(&self) -> Vec<Note> {
        self.notes
            .as_ref()
            .map(|notes| std::mem::take(&mut *notes.lock().expect("no holder panics")))
            .unwrap_or_default()
    }
}
