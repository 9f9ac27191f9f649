//! Looks references up, as they are meant where they were written.

use packwright_base::Id;

use super::Linker;
use crate::{built_in::ENGINE, definition::Kind, pack::Pack, trace::Member};

/// The pack that some text is in, and the packs that it is read on behalf of.
#[derive(Clone, Copy)]
pub(crate) struct Vantage<'a> {
    linker: &'a Linker<'a>,
    pub pack: &'a Pack<'a>,
    /// Where bare names are looked for, in turn.
    homes: &'a [String],
}

pub(crate) enum Miss {
    Unknown,
    /// It has this number, in a pack that this one does not depend on.
    Undeclared(usize),
    /// It may be in a file or a pack whose absence has been reported.
    Excused,
}

impl<'a> Vantage<'a> {
    pub(crate) fn new(linker: &'a Linker<'a>, file: usize, member: Option<&'a Member>) -> Self {
        let pack = linker.files[file].pack;
        Self { linker, pack, homes: member.map_or(std::slice::from_ref(&pack.id), |member| &member.homes) }
    }

    /// The ids that `reference` could mean.
    pub(super) fn meanings(self, reference: &str) -> Vec<Id> {
        match reference.split_once(':') {
            Some((namespace, name)) => vec![Id::new(namespace, name)],
            None => self.homes.iter().map(|home| Id::new(home, reference)).collect(),
        }
    }

    pub(super) fn may_use(self, other: &str) -> bool {
        other == self.pack.id
            || self.pack.may_use(other)
            || self.homes.iter().any(|home| self.linker.pack(home).is_some_and(|home| home.may_use(other)))
    }

    /// A tag's reference is given without its `#`. A unified item or fluid gives the one that is kept.
    pub(crate) fn look_up(self, kind: Kind, reference: &str) -> Result<usize, Miss> {
        let kept = |number| self.linker.unified.get(&(kind, number)).copied().unwrap_or(number);
        match self.look_up_itself(kind, reference) {
            Err(Miss::Undeclared(number)) => Err(Miss::Undeclared(kept(number))),
            found => found.map(kept),
        }
    }

    pub(super) fn look_up_itself(self, kind: Kind, reference: &str) -> Result<usize, Miss> {
        let (names, namespace) = (self.linker.names(kind), reference.split_once(':').map(|(namespace, _)| namespace));
        let found = match namespace {
            Some(_) => names.find(reference),
            None => self.homes.iter().find_map(|home| names.find(&[home, ":", reference].concat())),
        };
        match found {
            Some(number) if kind.is_tag() || namespace.is_none_or(|it| self.may_use(it)) => Ok(number),
            Some(number) => Err(Miss::Undeclared(number)),
            None if self.meanings(reference).iter().any(|id| self.may_be_elsewhere(kind, id)) => Err(Miss::Excused),
            None => Err(Miss::Unknown),
        }
    }

    fn may_be_elsewhere(self, kind: Kind, id: &Id) -> bool {
        let Self { linker, pack, .. } = self;
        kind.is_tag() && !pack.missing.is_empty() && linker.pack(id.namespace()).is_none()
            || linker.may_be_illegible(kind, id)
            || linker.absences.may_be_unexpanded(kind, id)
            || pack.may_lack(id.namespace(), linker.packs)
    }

    /// `reference` with its namespace, whether or not anything has that id. It may be a `#tag` of `kind`.
    pub(crate) fn full_name(self, kind: Kind, reference: &str) -> String {
        let (sigil, kind, name) = match (reference.strip_prefix('#'), kind.tag_kind()) {
            (Some(tag), Some(tag_kind)) => ("#", tag_kind, tag),
            (Some(_), None) => return reference.into(),
            (None, _) => ("", kind, reference),
        };
        let meanings = self.meanings(name);
        let built_in = (kind == Kind::Model).then(|| Id::new(ENGINE, name.strip_prefix("minecraft:").unwrap_or(name)));
        let found = meanings.iter().chain(&built_in).find(|id| self.linker.names(kind).find(id.as_str()).is_some());
        format!("{sigil}{}", found.unwrap_or(&meanings[0]))
    }
}
