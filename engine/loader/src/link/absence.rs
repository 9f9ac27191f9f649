//! Why an id that was written is not among the definitions.

use packwright_base::{Id, Place, SourceText};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::{Declared, Linker};
use crate::{
    definition::{Definition, Kind},
    fault::Spot,
    resolve::pattern_of,
};

#[derive(Clone, Copy)]
pub(super) enum Absence<'a> {
    /// By this definition's `when_pack`.
    LeftOut(Declared<'a>),
    /// By this patch.
    Removed(Declared<'a>),
}

/// An absence as a guest is told of it, without its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Why {
    LeftOut,
    /// The id is a pattern.
    FamilyLeftOut,
    Removed,
}

#[derive(Default)]
pub(crate) struct Absences<'a> {
    by_id: FxHashMap<(Kind, &'a Id), Absence<'a>>,
    left_out_families: Vec<(Names, Declared<'a>)>,
    /// Families that a mistake may have cost members.
    unexpanded: Vec<Names>,
}

/// All the names that a family's members could have.
struct Names(Kind, WildMatch);

impl Names {
    fn of(family: &Definition) -> Self {
        Self(family.kind, WildMatch::new(&pattern_of(family.id.name())))
    }

    fn hold(&self, kind: Kind, id: &Id) -> bool {
        (self.0 == kind || (self.0, kind) == (Kind::Block, Kind::Item)) && self.1.matches(id.name())
    }
}

impl<'a> Absences<'a> {
    pub(crate) fn add_left_out(&mut self, declared @ Declared { definition, .. }: Declared<'a>) {
        if definition.is_family() {
            self.left_out_families.push((Names::of(definition), declared));
        } else {
            self.by_id.insert((definition.kind, &definition.id), Absence::LeftOut(declared));
        }
    }

    pub(super) fn add_removed(&mut self, definition: &'a Definition, patch: Declared<'a>) {
        self.by_id.insert((definition.kind, &definition.id), Absence::Removed(patch));
    }

    pub(crate) fn add(&mut self, declared: Declared<'a>, why: Why) {
        match why {
            Why::LeftOut => self.add_left_out(declared),
            Why::FamilyLeftOut => self.left_out_families.push((Names::of(declared.definition), declared)),
            Why::Removed => self.add_removed(declared.definition, declared),
        }
    }

    /// In order of id.
    pub(crate) fn of_kind(&self, kind: Kind) -> Vec<(String, Why)> {
        let why = |absence: &Absence<'_>| if let Absence::Removed(_) = absence { Why::Removed } else { Why::LeftOut };
        let families = self.left_out_families.iter().map(|(_, it)| it.definition).filter(|it| it.kind == kind);
        let families =
            families.map(|it| (format!("{}:{}", it.id.namespace(), pattern_of(it.id.name())), Why::FamilyLeftOut));
        let single = |((of, id), it): (&(Kind, &Id), _)| (*of == kind).then(|| (id.to_string(), why(it)));
        let mut all = Vec::from_iter(self.by_id.iter().filter_map(single).chain(families));
        all.sort_unstable();
        all
    }

    pub(crate) fn add_unexpanded(&mut self, family: &Definition) {
        self.unexpanded.push(Names::of(family));
    }

    pub(super) fn may_be_unexpanded(&self, kind: Kind, id: &Id) -> bool {
        self.unexpanded.iter().any(|names| names.hold(kind, id))
    }

    pub(crate) fn any_unexpanded(&self) -> bool {
        !self.unexpanded.is_empty()
    }

    pub(super) fn find(&self, kind: Kind, id: &Id) -> Option<Absence<'a>> {
        let family = || self.left_out_families.iter().find(|(names, _)| names.hold(kind, id));
        self.by_id.get(&(kind, id)).copied().or_else(|| family().map(|(_, family)| Absence::LeftOut(*family)))
    }
}

impl Linker<'_> {
    pub(super) fn explain_absence(&self, absence: Absence<'_>) -> String {
        match absence {
            Absence::LeftOut(declared) => {
                format!("it is defined only with `when_pack = {:?}`", declared.definition.when_pack)
            }
            Absence::Removed(patch) => self.removed_by(patch),
        }
    }

    pub(crate) fn removed_by(&self, patch: Declared<'_>) -> String {
        let file = &self.files[patch.file];
        let source = SourceText::new(file.shown_path(), file.parsed.text.clone());
        format!("it is removed by the patch at {}", Place::new(&source, file.parsed.span(&Spot::Value(patch.path()))))
    }
}
