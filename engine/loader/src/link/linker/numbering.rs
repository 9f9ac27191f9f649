//! Gives each id of a kind its number, and keeps the numbers as overrides and patches change the definitions.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::{Code, Id};
use packwright_content::Names;
use rayon::prelude::*;

use super::{Declared, Linker};
use crate::{
    definition::{Definition, Kind},
    fault::{Fault, Spot},
    link::{Finding, overrides::Original, texture},
};

#[derive(Default)]
pub(super) struct Numbered<'a> {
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
                let is_one_family =
                    repeat.definition.member().is_some() && first.file == repeat.file && first.path() == repeat.path();
                let help = is_one_family.then(|| "a family's name must come out differently for each member".into());
                let fault = Fault::new(Code::DuplicateId, Spot::Key(repeat.path()), message).help(help);
                let related = (!is_one_family).then(|| (first.file, Spot::Key(first.path()), "first here"));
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
}
