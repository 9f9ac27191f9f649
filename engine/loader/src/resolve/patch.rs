//! Applies patches, one after another, to the linker's definitions.

use std::collections::BTreeMap;

use packwright_base::{Code, did_you_mean};
use packwright_format as format;
use rayon::prelude::*;

use super::{
    Store,
    conflict::{Setting, Settings},
    draft::Draft,
    select::{self, Tags},
    verbs::{self, Edit, Verb},
};
use crate::{
    built_in::ENGINE,
    definition::{Definition, Kind},
    fault::{Fault, Spot, quoted},
    limits,
    link::{At, Declared, Linker, Scope, every},
    parse::{look_digest, schema_json},
};

pub(super) struct Patcher<'a> {
    store: &'a Store,
    /// Each with the patch that removed it. Numbers stay as they are until the end.
    removed: BTreeMap<(Kind, usize), Declared<'a>>,
    settings: Settings,
    tags: Tags,
    /// Definitions that `where` has looked at, and those that have been changed.
    work: [u64; 2],
}

/// What a patch made of one definition.
struct Outcome {
    number: usize,
    /// None if it is removed, or had a mistake already.
    definition: Option<Definition>,
    /// By edit, whether it found something to change.
    hits: Vec<bool>,
    settings: Vec<Setting>,
}

impl<'a> Patcher<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        Self { store, removed: BTreeMap::new(), settings: Settings::default(), tags: Tags::default(), work: [0; 2] }
    }

    pub(super) fn apply(&mut self, linker: &mut Linker<'a>, declared: Declared<'a>) {
        let Some(patch) = declared.definition.value::<format::Patch>() else { return };
        let Some((kind, outcomes)) = self.run(&Scope::of(linker, declared).root(), patch) else { return };
        linker.derives_art |= kind == Kind::Model;
        if kind.is_tag() {
            self.tags = Tags::default();
        }
        for Outcome { number, definition, settings, .. } in outcomes.into_iter().filter(|_| declared.definition.sound) {
            let before = linker.declared(kind)[number].definition;
            settings.into_iter().for_each(|setting| self.settings.add(linker, (kind, number), setting));
            if patch.remove {
                self.remove(linker, (kind, number), declared);
                self.follow_block(linker, before, None, declared);
            } else if let Some(definition) = definition {
                let definition = &*self.store.patched.alloc(definition);
                // Its bare names may be the patch's own.
                if let Some(digest) = look_digest(std::slice::from_ref(definition)) {
                    let author = linker.files[declared.file].pack.id.bytes();
                    linker.derived_looks.extend(author.chain(digest.0));
                }
                linker.redefine(number, definition);
                self.follow_block(linker, before, Some(definition), declared);
            }
        }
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
    fn follow_block(&mut self, linker: &mut Linker<'a>, old: &Definition, new: Option<&Definition>, by: Declared<'a>) {
        let existing = linker.names(Kind::Item).find(old.id.as_str());
        match (old.implied_item(), new.and_then(Definition::implied_item), existing) {
            (Some(_), None, Some(number)) if linker.declared(Kind::Item)[number].definition.implied => {
                self.remove(linker, (Kind::Item, number), by);
            }
            (None, Some(_), Some(number)) => _ = self.removed.remove(&(Kind::Item, number)),
            (None, Some(item), None) => linker.add(Declared { definition: self.store.patched.alloc(item), ..by }),
            _ => {}
        }
    }

    pub(super) fn finish(self, linker: &mut Linker<'a>) {
        self.settings.report(linker);
        linker.remove(&self.removed);
    }

    fn is_within_limits(&self) -> bool {
        self.work[0] <= limits::PATCH_COMPARISONS && self.work[1] <= limits::PATCHED
    }

    fn run(&mut self, at: &At<'_>, patch: &format::Patch) -> Option<(Kind, Vec<Outcome>)> {
        let (linker, edits) = (at.linker(), verbs::edits(patch));
        let kind = kind_of(&at.key("kind"), &patch.kind).filter(|_| self.is_within_limits())?;
        let (is_clear, targets) = (check_verbs(at, patch, &edits, kind), select::targets(at, patch, kind, &self.tags));
        let mut targets = targets.filter(|_| is_clear.is_some())?;
        self.work[0] += if patch.filter.is_some() { linker.declared(kind).len() as u64 } else { 0 };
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
        let may_find_nothing = patch.optional || !unforeseen.is_empty() || linker.may_hide(kind);
        if !may_find_nothing && (targets.is_empty() || patch.id.is_some() && !known.is_empty()) {
            let key = if patch.id.is_some() { "id" } else { "where" };
            let help =
                known.first().map_or("if that is fine, add `optional = true`".into(), |by| linker.removed_by(*by));
            let fault = at.key(key).fault(Code::NothingMatched, format!("this patch matches no {}", kind.noun()));
            return at.report(fault.help(help));
        }

        let edit = |number: &usize| edit(at, &edits, kind, *number);
        let outcomes: Vec<Outcome> = targets.par_iter().with_min_len(16).map(edit).collect();
        let is_idle = |(nth, _): &(usize, &Edit<'_>)| !may_find_nothing && !outcomes.iter().any(|it| it.hits[*nth]);
        for (_, Edit { written_at, .. }) in edits.iter().enumerate().filter(is_idle) {
            let scope = match targets[..] {
                [only] => format!("the {} \"{}\"", kind.noun(), linker.declared(kind)[only].definition.id),
                _ => format!("any of the {} that this patch matches", targets.len()),
            };
            let fault = at.fault_below(written_at, Code::NothingMatched, format!("there is no such thing in {scope}"));
            at.report::<()>(
                fault.help("`packwright dump` shows what is there; in a patch, a bare name is this pack's".to_owned()),
            );
        }
        Some((kind, outcomes))
    }
}

fn kind_of(at: &At<'_>, name: &str) -> Option<Kind> {
    let kinds = Kind::WRITTEN.iter().copied().filter(|kind| !kind.is_listed());
    kinds.clone().find(|kind| kind.table() == name).or_else(|| {
        let fault = at.fault(Code::InvalidValue, format!("unknown kind {}", quoted(name)));
        at.report(fault.help(did_you_mean(name, kinds.map(Kind::table))))
    })
}

fn check_verbs(at: &At<'_>, patch: &format::Patch, edits: &[Edit<'_>], kind: Kind) -> Option<()> {
    if edits.is_empty() && !patch.remove {
        let message = "a patch needs one of `set`, `append`, `drop`, `replace`, `scale` and `remove`";
        return (!at.linker().any_illegible()).then(|| at.report(at.fault(Code::MissingKey, message)))?;
    }
    at.key("remove").require(!patch.remove || edits.is_empty(), "a patch that removes takes no other verb")?;
    let known = schema_json(kind)["properties"].as_object().into_iter().flat_map(|all| all.keys());
    let known = known.map(String::as_str).filter(|key| !format::Directives::KEYS.contains(key));
    let check = |name: &str, spot| {
        let fault = Fault::new(Code::UnknownKey, spot, format!("a {} has no field {}", kind.noun(), quoted(name)));
        known
            .clone()
            .any(|it| it == name)
            .then_some(())
            .or_else(|| at.report(fault.help(did_you_mean(name, known.clone()))))
    };
    let checks = edits.iter().map(|Edit { written_at, field, verb }| {
        let path = [&at.path(), &written_at[..2]].concat();
        let Verb::Replace(replace) = verb else { return check(field[0], Spot::Key(path)) };
        let mut fields = replace.fields.iter().flat_map(|all| all.iter());
        fields.try_for_each(|name| check(name, Spot::Value([&path[..], &["in".into()]].concat())))
    });
    every(checks).map(drop)
}

fn edit(patch: &At<'_>, edits: &[Edit<'_>], kind: Kind, number: usize) -> Outcome {
    let mut outcome = Outcome { number, definition: None, hits: vec![true; edits.len()], settings: Vec::new() };
    let Some(mut draft) = Draft::new(patch.linker(), kind, number) else { return outcome };
    let mut hits = outcome.hits.iter_mut();
    for phase in edits.chunk_by(|a, b| a.reads_long_form() == b.reads_long_form()) {
        phase.iter().zip(&mut hits).for_each(|(edit, hit)| *hit = edit.apply(&mut draft, patch));
        let (definition, faults) = draft.settle(patch.origin());
        let scope = Scope::of(patch.linker(), Declared { definition: &definition, ..draft.base });
        faults.into_iter().for_each(|fault| patch.linker().add_finding(scope.finding(fault)));
        if !outcome.definition.insert(definition).sound {
            return outcome;
        }
        for Edit { written_at, field, .. } in phase.iter().filter(|edit| matches!(edit.verb, Verb::Set(_))) {
            outcome.settings.extend(draft.field(field).map(|found| Setting {
                field: field.iter().map(|step| (*step).to_owned()).collect(),
                value: draft.in_full(&found),
                origin: patch.origin().below(written_at),
            }));
        }
    }
    outcome
}
