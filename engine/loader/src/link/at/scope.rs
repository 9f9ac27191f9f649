//! What a position lies in, and where a mistake there was written.

use super::At;
use crate::{
    definition::Kind,
    fault::{Fault, Spot},
    link::{Declared, Finding, Linker},
    trace::{Trace, graft_at},
};

/// A definition, or a whole file.
pub(crate) struct Scope<'a> {
    pub(super) linker: &'a Linker<'a>,
    pub(super) file: usize,
    pub(super) declared: Option<Declared<'a>>,
    pub(super) sound: bool,
}

impl<'a> Scope<'a> {
    pub(crate) fn of(linker: &'a Linker<'a>, declared: Declared<'a>) -> Self {
        Self { linker, file: declared.file, declared: Some(declared), sound: declared.definition.sound }
    }

    pub(crate) fn numbered(linker: &'a Linker<'a>, kind: Kind, number: usize) -> Self {
        Self::of(linker, linker.declared(kind)[number])
    }

    pub(crate) fn file(linker: &'a Linker<'a>, file: usize) -> Self {
        Self { linker, file, declared: None, sound: linker.files[file].parsed.faults.is_empty() }
    }

    pub(crate) fn root(&self) -> At<'_> {
        At { scope: self, from: None, is_noted: true }
    }

    pub(super) fn trace(&self) -> Option<&'a Trace> {
        self.declared?.definition.trace.as_deref()
    }

    /// Takes a fault in the definition to where the part at fault was written.
    pub(crate) fn finding(&self, mut fault: Fault) -> Finding {
        let Some((declared, trace)) = self.declared.zip(self.trace()) else { return Finding::new(self.file, fault) };
        if let Spot::Key(path) | Spot::Value(path) = &mut fault.spot
            && let Some((origin, rest)) = path.get(declared.path().len()..).and_then(|it| graft_at(&trace.grafts, it))
        {
            *path = origin.below(rest).path;
            // One patch may reach many definitions, and be wrong for only some.
            let related = (origin.file != self.file || !origin.path.starts_with(&declared.path()))
                .then(|| (self.file, Spot::Key(declared.path()), "in this definition"))
                .filter(|_| declared.definition.key.is_some() && !declared.definition.kind.is_tag());
            return Finding { member: origin.member.clone(), related, ..Finding::new(origin.file, fault) };
        }
        let related = trace.patch.as_ref().map(|it| (it.file, Spot::Value(it.path.clone()), "after this patch"));
        Finding { member: trace.member.clone(), related, ..Finding::new(self.file, fault) }
    }
}
