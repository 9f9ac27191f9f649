//! Applies patches, one after another, to the linker's definitions.

mod batch;
mod check;
mod outcome;

use std::collections::{BTreeMap, BTreeSet};

use outcome::Outcome;
use packwright_base::Code;
use packwright_format as format;
use rayon::prelude::*;

use super::{
    Store,
    conflict::Settings,
    select::{self, Index},
    verbs::{self, Edit},
};
use crate::{
    built_in::ENGINE,
    definition::{Definition, Kind},
    fault::Spot,
    limits,
    link::{At, Declared, Linker, Scope},
    parse::look_digest,
};

pub(super) struct Patcher<'a> {
    store: &'a Store,
    /// Whether families are yet to expand.
    is_for_lists: bool,
    /// Each with the patch that removed it. Numbers stay as they are until the end.
    removed: BTreeMap<(Kind, usize), Declared<'a>>,
    settings: Settings,
    index: Index,
    /// Definitions that `where` has looked at, those that have been changed, and the weight of those.
    work: [u64; 3],
}

impl<'a> Patcher<'a> {
    pub(super) fn new(store: &'a Store, is_for_lists: bool) -> Self {
        let (removed, settings, index) = Default::default();
        Self { store, is_for_lists, removed, settings, index, work: [0; 3] }
    }

    /// Says whether they did all that they were meant to.
    pub(super) fn apply(&mut self, linker: &mut Linker<'a>, patches: &[Declared<'a>]) -> bool {
        patches.chunk_by(batch::can_join).fold(true, |all_did, batch| self.apply_as_one(linker, batch) & all_did)
    }

    fn apply_as_one(&mut self, linker: &mut Linker<'a>, batch: &[Declared<'a>]) -> bool {
        let declared = batch[0];
        let Some(patch) = declared.definition.value::<format::Patch>() else { return false };
        let mistakes = linker.finding_count();
        let scopes = Vec::from_iter(batch.iter().map(|it| Scope::of(linker, *it)));
        let roots = Vec::from_iter(scopes.iter().map(Scope::root));
        let edits = roots.iter().zip(batch).filter_map(|(at, it)| Some(verbs::edits(at, it.definition.value()?)));
        let Some((kind, outcomes)) = self.run(&roots[0], patch, &Vec::from_iter(edits.flatten())) else { return false };
        linker.derives_art |= kind == Kind::Model;
        for Outcome { number, definition, settings, .. } in outcomes.into_iter().filter(|_| declared.definition.sound) {
            let before = linker.declared(kind)[number];
            settings.into_iter().for_each(|setting| self.settings.add(linker, (kind, number), setting));
            if patch.remove {
                self.remove(linker, (kind, number), declared);
                self.follow_block(linker, before, None, declared);
            } else if let Some(definition) = definition {
                let definition = &*self.store.patched.alloc(definition);
                // Its bare names may be the patch's own.
                if let Some(digest) = look_digest(std::slice::from_ref(definition)) {
                    let homes = declared.definition.member().into_iter().flat_map(|it| &it.homes);
                    let authors =
                        homes.chain([&linker.files[declared.file].pack.id]).flat_map(|id| id.bytes().chain([0]));
                    linker.derived_looks.extend(authors.chain(digest.0));
                }
                linker.redefine(number, definition);
                self.index.update(linker, kind, number);
                self.follow_block(linker, before, Some(definition), declared);
            }
        }
        declared.definition.sound && linker.finding_count() == mistakes
    }

    fn remove(&mut self, linker: &mut Linker<'a>, target @ (kind, number): (Kind, usize), by: Declared<'a>) {
        if kind.is_look() {
            let id = linker.declared(kind)[number].definition.id.as_str();
            linker.derived_looks.extend([kind.table(), id].into_iter().flat_map(str::bytes));
        }
        self.removed.entry(target).or_insert(by);
        self.settings.forget(target);
    }

    /// A block's own item comes and goes with it, and with its `item`.
    fn follow_block(&mut self, linker: &mut Linker<'a>, old: Declared<'a>, new: Option<&Definition>, by: Declared<'a>) {
        let existing = linker.names(Kind::Item).find(old.definition.id.as_str());
        match (old.definition.implied_item(), new.and_then(Definition::implied_item), existing) {
            (Some(_), None, Some(number)) if linker.declared(Kind::Item)[number].definition.implied => {
                self.remove(linker, (Kind::Item, number), by);
            }
            (None, Some(_), Some(number)) => _ = self.removed.remove(&(Kind::Item, number)),
            (None, Some(item), None) => {
                linker.add(Declared { definition: self.store.patched.alloc(item), ..old });
                self.index = Index::default();
            }
            _ => {}
        }
    }

    pub(super) fn finish(self, linker: &mut Linker<'a>) {
        self.settings.report(linker);
        linker.remove(&self.removed);
    }

    fn is_within_limits(&self) -> bool {
        self.work[0] <= limits::PATCH_COMPARISONS
            && self.work[1] <= limits::PATCHED
            && self.work[2] <= limits::PATCHED_BYTES
    }

    fn run(&mut self, at: &At<'_>, patch: &format::Patch, edits: &[Edit<'_>]) -> Option<(Kind, Vec<Outcome>)> {
        let linker = at.linker();
        let kind = check::kind(&at.key("kind"), &patch.kind, self.is_for_lists).filter(|_| self.is_within_limits())?;
        let (is_clear, targets) = (check::verbs(at, patch, edits, kind), select::targets(at, patch, kind, &self.index));
        let (mut targets, looked_at) = targets.filter(|_| is_clear.is_some())?;
        self.work[0] += looked_at as u64;
        self.work[1] += targets.len() as u64;
        at.within_limit(self.work[0], limits::PATCH_COMPARISONS, "definitions that `where` looks at")?;
        at.within_limit(self.work[1], limits::PATCHED, "changes by patches")?;
        let is_built_in = |number: &usize| linker.declared(kind)[*number].definition.id.namespace() == ENGINE;
        at.key("id")
            .require(!patch.remove || !targets.iter().any(is_built_in), "the engine's own cannot be removed")?;

        // A pack cannot know what one that it does not depend on has removed.
        let gone: Vec<usize> = targets.extract_if(.., |number| self.removed.contains_key(&(kind, *number))).collect();
        let (known, unforeseen): (Vec<_>, Vec<_>) = gone
            .iter()
            .map(|it| self.removed[&(kind, *it)])
            .partition(|by| at.pack().may_use(&linker.files[by.file].pack.id));
        let must_find = || !patch.optional && unforeseen.is_empty() && !linker.may_hide(kind);
        if (targets.is_empty() || patch.id.is_some() && !known.is_empty()) && must_find() {
            let key = if patch.id.is_some() { "id" } else { "where" };
            let help =
                known.first().map_or("if that is fine, add `optional = true`".into(), |by| linker.removed_by(*by));
            let fault = at.key(key).fault(Code::NothingMatched, format!("this patch matches no {}", kind.noun()));
            return at.report(fault.help(help));
        }

        let edit = |number: &usize| Outcome::of(at, edits, kind, *number);
        let mut outcomes: Vec<Outcome> = targets.par_iter().with_min_len(16).map(edit).collect();
        self.work[2] += outcomes.iter().map(|it| it.weight).sum::<u64>();
        at.within_limit(self.work[2], limits::PATCHED_BYTES, "bytes in patched definitions")?;

        // A mistake in a patch is one mistake, however many definitions it spoils.
        let mut reported = BTreeSet::new();
        for finding in outcomes.iter_mut().flat_map(|it| std::mem::take(&mut it.findings)) {
            let is_new = match &finding.fault.spot {
                Spot::Key(path) | Spot::Value(path) => {
                    reported.insert((finding.file, path.clone(), finding.fault.code))
                }
                Spot::Span(_) => true,
            };
            if is_new {
                linker.add_finding(finding);
            }
        }
        let idle = edits.iter().enumerate().filter(|(nth, _)| !outcomes.iter().any(|it| it.hits[*nth]));
        idle.filter(|_| must_find()).for_each(|(_, edit)| check::report_idle(edit, kind, &targets));
        Some((kind, outcomes))
    }
}
