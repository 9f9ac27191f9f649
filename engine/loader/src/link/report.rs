//! Turns what linking found into diagnostics, with places and suggestions.

use std::{collections::BTreeSet, sync::Arc};

use packwright_base::{Code, Diagnostic, Id, Place, SourceText, closest};
use rustc_hash::FxHashMap;

use super::Linker;
use crate::{
    built_in::ENGINE,
    definition::{Kind, split_custom},
    fault::{Fault, Spot, quoted},
    pack::Pack,
    trace::Member,
};

/// Suggestions stop after this many names have been compared, so that a flood of errors is still reported quickly.
const COMPARISONS: usize = 3_000_000;

pub(crate) struct Finding {
    pub file: usize,
    pub fault: Fault,
    /// A second place that takes part: its file, its spot and a label.
    pub related: Option<(usize, Spot, &'static str)>,
    pub member: Option<Arc<Member>>,
    /// A reference to suggest a correction for, unless it is known why it is absent.
    pub unknown: Option<(Kind, String, Option<String>)>,
}

impl Finding {
    pub(crate) fn new(file: usize, mut fault: Fault) -> Self {
        let related = fault.first.take().map(|first| (file, first, "first here"));
        Self { file, fault, related, member: None, unknown: None }
    }

    /// Points at the key rather than its value.
    pub(crate) fn at_key(mut self) -> Self {
        if let Spot::Value(path) = self.fault.spot {
            self.fault.spot = Spot::Key(path);
        }
        self
    }

    fn label(&self) -> Option<&str> {
        self.member.as_ref()?.label.as_deref()
    }
}

impl Linker<'_> {
    pub(crate) fn add_finding(&self, finding: Finding) {
        self.findings.lock().expect("no holder panics").push(finding);
    }

    pub(crate) fn finding_count(&self) -> usize {
        self.findings.lock().expect("no holder panics").len()
    }

    /// All that was found since the last call, in an order that threads do not change.
    pub(crate) fn take_diagnostics(&self) -> Vec<Diagnostic> {
        let mut findings = std::mem::take(&mut *self.findings.lock().expect("no holder panics"));
        let start = |it: &Finding| (it.file, self.files[it.file].parsed.span(&it.fault.spot).start);
        let order = |it: &Finding| (start(it), it.fault.code, it.fault.message.clone(), it.label().map(String::from));
        let related = |it: &Finding| {
            it.related.as_ref().map(|(file, spot, _)| (*file, self.files[*file].parsed.span(spot).start))
        };
        findings.sort_by_cached_key(|finding| (order(finding), related(finding)));
        findings.dedup_by_key(|finding| order(finding));

        // A mistake in a template is one mistake, however many members it spoils.
        let is_same_template = |a: &Finding, b: &Finding| {
            a.label().and(b.label()).is_some() && (start(a), a.fault.code) == (start(b), b.fault.code)
        };
        let members = |alike: &[Finding]| BTreeSet::from_iter(alike.iter().map(Finding::label)).len();
        let counts: Vec<usize> = findings.chunk_by(is_same_template).map(members).collect();
        findings.dedup_by(|a, b| is_same_template(a, b));
        for (finding, count) in findings.iter_mut().zip(counts) {
            let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            let member = finding.label().map(|label| format!(", in the member {label}{others}"));
            finding.fault.message.extend(member);
        }

        let mut sources = FxHashMap::default();
        let mut place = |file: usize, spot: &Spot| {
            let loaded = &self.files[file];
            let source =
                sources.entry(file).or_insert_with(|| SourceText::new(loaded.shown_path(), loaded.parsed.text.clone()));
            Place::new(source, loaded.parsed.span(spot))
        };
        let (mut compared, mut suggestions) = (0, FxHashMap::default());
        let diagnose = |Finding { file, fault, related, member, unknown }: Finding| {
            let suggestion = unknown.and_then(|(kind, typed, absence)| {
                let home = member.and_then(|member| self.pack(&member.homes[0]));
                let pack = home.unwrap_or(self.files[file].pack);
                let suggest = |(kind, typed, _): &(Kind, String, _)| {
                    compared += self.names(*kind).ids().len();
                    (compared < COMPARISONS).then(|| self.suggest(*kind, typed, pack)).flatten()
                };
                absence.or_else(|| suggestions.entry((kind, typed, &pack.id)).or_insert_with_key(suggest).clone())
            });
            let Fault { code, message, spot, help, .. } = fault;
            let related = related.map(|(file, spot, label)| (place(file, &spot), label.into()));
            Diagnostic { code, message, place: place(file, &spot), help: help.or(suggestion), related }
        };
        findings.into_iter().map(diagnose).collect()
    }

    /// `name` is meant for `spelling`, the name of `file`.
    pub(crate) fn letter_case_fault(&self, spot: Spot, name: &str, spelling: &str, file: usize) -> Fault {
        let path = self.files[file].file.path();
        let message = format!("{} differs only in letter case from {}, in {path}", quoted(name), quoted(spelling));
        Fault::new(Code::LetterCase, spot, message).help("use lower case in both".to_owned())
    }

    fn suggest(&self, kind: Kind, typed: &str, pack: &Pack<'_>) -> Option<String> {
        if typed.starts_with('#') {
            return Some("a tag is not allowed here".into());
        }
        let (namespace, name) = typed.split_once(':').unwrap_or((&pack.id, typed));
        // A dependency that was left out of the manifest is likelier than a namesake in another pack.
        let is_absent = !kind.is_tag() && !pack.visible.contains(namespace);
        if is_absent && pack.is_optional(namespace) {
            return Some(format!("\"{namespace}\" is optional and not loaded: add `when_pack = [\"{namespace}\"]`"));
        }
        if is_absent && closest(namespace, &pack.visible).is_none() {
            return Some(format!("no pack named \"{namespace}\" loads with this one; see [dependencies] in pack.toml"));
        }
        let usable =
            || self.names(kind).ids().iter().filter(|id| kind.is_tag() || pack.visible.contains(id.namespace()));
        let meant: Option<&Id> = closest(name, usable().map(Id::name))
            .and_then(|name| usable().filter(|id| id.name() == name).min_by_key(|id| id.namespace() != namespace));
        if let Some(meant) = meant {
            let is_bare = !typed.contains(':') && [&pack.id, ENGINE].contains(&meant.namespace());
            let sigil = if kind.is_tag() { "#" } else { "" };
            let meant = if is_bare { meant.name() } else { meant.as_str() };
            return Some(format!("did you mean \"{sigil}{}\"?", split_custom(meant).map_or(meant, |(id, _)| id)));
        }
        let id = Id::new(namespace, name);
        if kind == Kind::Item && self.names(Kind::ItemTag).find(id.as_str()).is_some() {
            return Some(format!("did you mean the tag \"#{typed}\"?"));
        }
        if kind == Kind::Item && self.names(Kind::Fluid).find(id.as_str()).is_some() {
            return Some(format!("that is a fluid: write {{ fluid = \"{typed}\" }}"));
        }
        closest(namespace, &pack.visible)
            .filter(|_| is_absent)
            .map(|meant| format!("did you mean the pack \"{meant}\"?"))
    }
}
