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
    absence::Absences,
    at::{At, Scope},
    overrides::Original,
    report::Finding,
    texture,
};
use crate::{
    File,
    definition::{Definition, FromBody, Kind},
    fault::{Fault, Spot},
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

#[derive(Default)]
struct Numbered<'a> {
    names: Arc<Names>,
    /// By number. For a tag, its first definition.
    declared: Vec<Declared<'a>>,
    /// Later definitions of an id that already has a number, by that number: additions to a tag, or else mistakes.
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
        repeats.sort_by_key(|(number, _)| *number);
        Self { names: Arc::new(names), declared, repeats }
    }

    fn repeats_of(&self, number: usize) -> std::ops::Range<usize> {
        self.repeats.partition_point(|(of, _)| *of < number)..self.repeats.partition_point(|(of, _)| *of <= number)
    }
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

    /// Numbers each group, which holds all the definitions of one kind in load order.
    pub(crate) fn declare(&mut self, mut groups: Vec<Vec<Declared<'a>>>) {
        if let Some(textures) = groups.get_mut(Kind::Texture as usize) {
            textures.insert(0, Declared { file: 0, definition: &texture::MISSING });
        }
        let number = |mut all: Vec<Declared<'a>>| {
            let kind = all.first()?.definition.kind;
            let is_override = |it: &mut Declared<'_>| kind.is_look() && self.files[it.file].file.overridden().is_some();
            let overrides: Vec<_> = all.extract_if(.., is_override).collect();
            Some((kind, Numbered::new(all), overrides))
        };
        for (kind, numbered, overrides) in groups.into_par_iter().filter_map(number).collect::<Vec<_>>() {
            for (number, repeat) in numbered.repeats.iter().filter(|_| !kind.is_tag()) {
                let (first, id) = (numbered.declared[*number], &repeat.definition.id);
                let message = format!("the {} \"{id}\" is defined twice", kind.noun());
                let fault = Fault::new(Code::DuplicateId, Spot::Key(repeat.path()), message);
                let related = Some((first.file, Spot::Key(first.path()), "first here"));
                self.add_finding(Finding {
                    related,
                    member: repeat.definition.member().cloned(),
                    ..Finding::new(repeat.file, fault)
                });
            }
            self.kinds[kind as usize] = numbered;
            overrides.into_iter().filter(|it| !it.definition.implied).for_each(|it| self.add_override(it));
        }
    }

    fn add_override(&mut self, declared @ Declared { file, definition }: Declared<'a>) {
        let Definition { kind, id, .. } = definition;
        let number = self.names(*kind).find(id.as_str());
        let original = number.map(|number| self.declared(*kind)[number]);
        let original =
            original.map(|it| Original { file: it.file, spellings: [it.definition.spelling(), definition.spelling()] });
        // A still texture may be overridden by an animated one.
        if *kind == Kind::Animation && number.is_none() {
            return self.add(declared);
        }
        let names = self.names(*kind).ids().iter().map(Id::as_str);
        if self.may_override(file, (kind.table(), id.as_str()), original, names) {
            number.into_iter().for_each(|number| self.kinds[*kind as usize].declared[number] = declared);
        }
    }

    /// Gives a new id the next number.
    pub(crate) fn add(&mut self, declared: Declared<'a>) {
        let numbered = &mut self.kinds[declared.definition.kind as usize];
        Arc::make_mut(&mut numbered.names).add(&declared.definition.id);
        numbered.declared.push(declared);
    }

    /// A tag's new definition takes the place of all additions to it too.
    pub(crate) fn redefine(&mut self, number: usize, definition: &'a Definition) {
        let numbered = &mut self.kinds[definition.kind as usize];
        numbered.declared[number].definition = definition;
        numbered.repeats.drain(numbered.repeats_of(number));
    }

    /// Takes definitions away, each by some patch, and numbers the rest afresh.
    pub(crate) fn remove(&mut self, removed: &BTreeMap<(Kind, usize), Declared<'a>>) {
        for (&(kind, number), patch) in removed {
            self.absences.add_removed(self.kinds[kind as usize].declared[number].definition, *patch);
        }
        for kind in removed.keys().map(|(kind, _)| *kind).collect::<std::collections::BTreeSet<_>>() {
            let Numbered { declared, repeats, .. } = std::mem::take(&mut self.kinds[kind as usize]);
            let kept =
                declared.into_iter().enumerate().chain(repeats).filter(|(n, _)| !removed.contains_key(&(kind, *n)));
            self.kinds[kind as usize] = Numbered::new(kept.map(|(_, declared)| declared).collect());
        }
    }

    pub(crate) fn pack(&self, id: &str) -> Option<&'a Pack<'a>> {
        self.packs.iter().find(|pack| pack.id == id)
    }

    /// Runs `look`, and forgets what it reported, noted and counted. Nothing else may be running.
    pub(crate) fn quietly<T>(&self, look: impl FnOnce() -> T) -> T {
        let count = self.findings.lock().expect("no holder panics").len();
        let result = look();
        self.findings.lock().expect("no holder panics").truncate(count);
        self.tag_members_used.store(0, std::sync::atomic::Ordering::Relaxed);
        self.take_notes();
        result
    }

    pub(crate) fn names(&self, kind: Kind) -> &Arc<Names> {
        &self.kinds[kind as usize].names
    }

    pub(crate) fn declared(&self, kind: Kind) -> &[Declared<'a>] {
        &self.kinds[kind as usize].declared
    }

    pub(crate) fn repeats(&self, kind: Kind) -> &[(usize, Declared<'a>)] {
        &self.kinds[kind as usize].repeats
    }

    pub(crate) fn repeats_of(&self, kind: Kind, number: usize) -> &[(usize, Declared<'a>)] {
        &self.repeats(kind)[self.kinds[kind as usize].repeats_of(number)]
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
