//! Every definition of every pack, numbered by kind.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, atomic::AtomicU64},
};

use packwright_base::{Code, Id};
use packwright_content::{Key, Names, Table};
use rayon::prelude::*;
use serde_json::Value;

use super::{
    at::{At, Scope},
    report::Finding,
    texture,
};
use crate::{
    File,
    definition::{Definition, FromBody, Kind},
    fault::{Fault, Spot},
    pack::Pack,
    parse::{Illegible, Parsed},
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

    pub(super) fn may_hold_art(&self) -> bool {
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
    pub(super) fn path(&self) -> Vec<String> {
        let Definition { kind, key, .. } = self.definition;
        key.iter().flat_map(|key| kind.table().split('.').chain([&**key])).map(Into::into).collect()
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
    pub(super) packs: &'a [Pack<'a>],
    pub(super) files: &'a [LoadedFile<'a>],
    kinds: Vec<Numbered<'a>>,
    /// Packs that may define more than could be made out.
    illegible: BTreeMap<&'a str, Illegible>,
    pub(super) findings: Mutex<Vec<Finding>>,
    pub(super) tag_members_used: AtomicU64,
    pub(super) notes: Option<Mutex<Vec<Note>>>,
}

struct Numbered<'a> {
    names: Arc<Names>,
    /// By number. For a tag, its first definition.
    declared: Vec<Declared<'a>>,
    /// Later definitions of an id that already has a number: additions to a tag, or else mistakes.
    repeats: Vec<(usize, Declared<'a>)>,
}

impl<'a> Numbered<'a> {
    fn new(all: Vec<Declared<'a>>) -> Self {
        let mut names = Names::with_capacity(all.len());
        let (mut declared, mut repeats) = (Vec::<Declared<'a>>::with_capacity(all.len()), Vec::new());
        for next in all {
            match names.add(&next.definition.id) {
                (_, true) => declared.push(next),
                (_, false) if next.definition.implied => {}
                (number, false) if declared[number].definition.implied => declared[number] = next,
                (number, false) => repeats.push((number, next)),
            }
        }
        Self { names: Arc::new(names), declared, repeats }
    }
}

impl<'a> Linker<'a> {
    pub(crate) fn new(packs: &'a [Pack<'a>], files: &'a [LoadedFile<'a>], with_notes: bool) -> Self {
        let mut by_kind = vec![Vec::new(); Kind::COUNT];
        by_kind[Kind::Texture as usize].push(Declared { file: 0, definition: &texture::MISSING });
        let (mut findings, mut illegible) = (Vec::new(), BTreeMap::<_, Illegible>::new());
        for (file, loaded) in files.iter().enumerate() {
            for definition in &loaded.parsed.definitions {
                by_kind[definition.kind as usize].push(Declared { file, definition });
            }
            findings.extend(loaded.parsed.faults.iter().map(|fault| Finding::new(file, fault.clone())));
            if !loaded.parsed.illegible.is_empty() {
                illegible.entry(&*loaded.pack.id).or_default().merge(&loaded.parsed.illegible);
            }
        }
        let kinds: Vec<Numbered<'a>> = by_kind.into_par_iter().map(Numbered::new).collect();
        for Numbered { declared, repeats, .. } in &kinds {
            for (number, repeat) in repeats.iter().filter(|(_, repeat)| !repeat.definition.kind.is_tag()) {
                let Definition { kind, id, .. } = repeat.definition;
                let message = format!("the {} \"{id}\" is defined twice", kind.noun());
                let mut fault = Fault::new(Code::DuplicateId, Spot::Key(repeat.path()), message);
                fault.first = Some(Spot::Key(declared[*number].path()));
                findings.push(Finding { first_file: declared[*number].file, ..Finding::new(repeat.file, fault) });
            }
        }
        Self {
            packs,
            files,
            kinds,
            illegible,
            findings: Mutex::new(findings),
            tag_members_used: AtomicU64::new(0),
            notes: with_notes.then(Mutex::default),
        }
    }

    pub(super) fn names(&self, kind: Kind) -> &Arc<Names> {
        &self.kinds[kind as usize].names
    }

    pub(crate) fn declared(&self, kind: Kind) -> &[Declared<'a>] {
        &self.kinds[kind as usize].declared
    }

    pub(super) fn repeats(&self, kind: Kind) -> &[(usize, Declared<'a>)] {
        &self.kinds[kind as usize].repeats
    }

    /// Whether text that could not be parsed may define this id. Any pack may define a tag.
    pub(super) fn may_be_illegible(&self, kind: Kind, namespace: &str, name: &str) -> bool {
        self.illegible.iter().any(|(pack, text)| (kind.is_tag() || *pack == namespace) && text.may_define(name))
    }

    pub(super) fn any_illegible(&self) -> bool {
        !self.illegible.is_empty()
    }

    /// Links every definition of a kind, in parallel. An entry is None where the definition has a mistake.
    pub(super) fn link_each<T: FromBody + 'a, R: Send>(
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
    pub(super) fn table<K: Key, T>(&self, kind: Kind, entries: Vec<Option<T>>) -> Option<Table<K, T>> {
        Some(Table::new(self.names(kind).clone(), entries.into_iter().collect::<Option<_>>()?))
    }

    pub(crate) fn take_notes(&self) -> Vec<Note> {
        self.notes
            .as_ref()
            .map(|notes| std::mem::take(&mut *notes.lock().expect("no holder panics")))
            .unwrap_or_default()
    }
}
