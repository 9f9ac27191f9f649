//! Where the parts of a definition were written, when that is not simply its own table.

use std::{collections::BTreeMap, sync::Arc};

use crate::parse::Mended;

/// Keys and indices, each leading one step into a value.
pub(crate) type Path = Vec<String>;

/// What a definition that came from a family, an override or a patch carries.
#[derive(Debug, Default)]
pub(crate) struct Trace {
    pub member: Option<Arc<Member>>,
    /// The parts that were written elsewhere, by their path within the definition.
    pub grafts: BTreeMap<Path, Origin>,
    /// By path from the top of the definition's own file.
    pub mended: Mended,
    /// The last patch to change it.
    pub patch: Option<Origin>,
}

/// One use of text that is read on behalf of other packs than its own.
#[derive(Debug)]
pub(crate) struct Member {
    /// The packs in which a bare name is looked for, in turn.
    pub homes: Vec<String>,
    /// What messages call it, if it is one of a family.
    pub label: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// A place among the loaded files.
    pub file: usize,
    /// From the top of that file.
    pub path: Path,
    pub member: Option<Arc<Member>>,
}

impl Origin {
    pub(crate) fn below(&self, steps: &[String]) -> Self {
        Self { path: [&self.path, steps].concat(), member: self.member.clone(), ..*self }
    }
}

/// The innermost of `grafts` that holds `steps`, and the steps that lead on from it.
pub(crate) fn graft_at<'a, 'b>(
    grafts: &'a BTreeMap<Path, Origin>,
    steps: &'b [String],
) -> Option<(&'a Origin, &'b [String])> {
    (0..=steps.len()).rev().find_map(|depth| Some((grafts.get(&steps[..depth])?, &steps[depth..])))
}
