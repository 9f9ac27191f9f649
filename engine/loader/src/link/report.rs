//! Turns what linking found into diagnostics, with places and suggestions.

use packwright_base::{Diagnostic, Id, Place, SourceText, closest};
use rustc_hash::FxHashMap;

use super::Linker;
use crate::{
    built_in::ENGINE,
    definition::Kind,
    fault::{Fault, Spot},
    pack::Pack,
};

/// Suggestions stop after this many names have been compared, so that a flood of errors is still reported quickly.
const COMPARISONS: usize = 3_000_000;

pub(super) struct Finding {
    pub file: usize,
    pub fault: Fault,
    /// The file that `fault.first` is in.
    pub first_file: usize,
    /// A reference to suggest a correction for.
    pub unknown: Option<(Kind, String)>,
}

impl Finding {
    pub(super) fn new(file: usize, fault: Fault) -> Self {
        Self { file, fault, first_file: file, unknown: None }
    }
}

impl Linker<'_> {
    pub(super) fn add_finding(&self, finding: Finding) {
        self.findings.lock().expect("no holder panics").push(finding);
    }

    /// All that was found since the last call, in an order that threads do not change.
    pub(super) fn take_diagnostics(&self) -> Vec<Diagnostic> {
        let mut findings = std::mem::take(&mut *self.findings.lock().expect("no holder panics"));
        let order =
            |it: &Finding| (it.file, self.files[it.file].parsed.span(&it.fault.spot).start, it.fault.message.clone());
        findings.sort_by_cached_key(order);
        findings.dedup_by_key(|finding| order(finding));

        let mut sources = FxHashMap::default();
        let mut place = |file: usize, spot: &Spot| {
            let loaded = &self.files[file];
            let source =
                sources.entry(file).or_insert_with(|| SourceText::new(loaded.shown_path(), loaded.parsed.text.clone()));
            Place::new(source, loaded.parsed.span(spot))
        };
        let (mut compared, mut suggestions) = (0, FxHashMap::default());
        let diagnose = |Finding { file, fault, first_file, unknown }: Finding| {
            let suggestion = unknown.and_then(|(kind, typed): (Kind, String)| {
                let pack = self.files[file].pack;
                let suggest = |(kind, typed, _): &(Kind, String, _)| {
                    compared += self.names(*kind).ids().len();
                    (compared < COMPARISONS).then(|| self.suggest(*kind, typed, pack)).flatten()
                };
                suggestions.entry((kind, typed, &pack.id)).or_insert_with_key(suggest).clone()
            });
            let Fault { code, message, spot, help, first } = fault;
            let related = first.map(|first| (place(first_file, &first), "first here".into()));
            Diagnostic { code, message, place: place(file, &spot), help: help.or(suggestion), related }
        };
        findings.into_iter().map(diagnose).collect()
    }

    fn suggest(&self, kind: Kind, typed: &str, pack: &Pack<'_>) -> Option<String> {
        if typed.starts_with('#') {
            return Some("a tag is not allowed here".into());
        }
        let (namespace, name) = typed.split_once(':').unwrap_or((&pack.id, typed));
        // A dependency that was left out of the manifest is likelier than a namesake in another pack.
        let is_absent = !kind.is_tag() && !pack.visible.contains(namespace);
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
            return Some(format!("did you mean \"{sigil}{}\"?", if is_bare { meant.name() } else { meant.as_str() }));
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
