//! A position within a definition, from which to resolve references and report mistakes.

use packwright_base::{Code, Id, Place, SourceText};
use packwright_content::Key;
use serde_json::Value;

use super::{
    linker::{Declared, Linker, LoadedFile, Note},
    report::Finding,
};
use crate::{
    definition::Kind,
    fault::{Fault, Spot, quoted},
    pack::Pack,
};

/// A definition, or a whole file.
pub(super) struct Scope<'a> {
    linker: &'a Linker<'a>,
    file: usize,
    declared: Option<Declared<'a>>,
    sound: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn of(linker: &'a Linker<'a>, declared: Declared<'a>) -> Self {
        Self { linker, file: declared.file, declared: Some(declared), sound: declared.definition.sound }
    }

    pub(super) fn numbered(linker: &'a Linker<'a>, kind: Kind, number: usize) -> Self {
        Self::of(linker, linker.declared(kind)[number])
    }

    pub(super) fn file(linker: &'a Linker<'a>, file: usize) -> Self {
        Self { linker, file, declared: None, sound: linker.files[file].parsed.faults.is_empty() }
    }

    pub(super) fn root(&self) -> At<'_> {
        At { scope: self, from: None }
    }
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// A chain of steps on the stack. It is spelt out only when there is something to report.
#[derive(Clone, Copy)]
pub(super) struct At<'a> {
    scope: &'a Scope<'a>,
    from: Option<(&'a At<'a>, Step<'a>)>,
}

/// Collects every member or none, but unlike `collect` goes on past a failure, so that each reports its mistakes.
pub(super) fn every<T>(members: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    members.into_iter().collect::<Vec<_>>().into_iter().collect()
}

pub(super) enum Miss {
    Unknown,
    /// It is in a pack that this one does not depend on.
    Undeclared,
    /// It may be in a file or a pack whose absence has been reported.
    Excused,
}

impl<'a> At<'a> {
    pub(super) fn key<'b>(&'b self, key: &'b str) -> At<'b> {
        At { scope: self.scope, from: Some((self, Step::Key(key))) }
    }

    pub(super) fn index(&self, index: usize) -> At<'_> {
        At { scope: self.scope, from: Some((self, Step::Index(index))) }
    }

    pub(super) fn each<'b, 'c, T>(&'b self, list: &'c [T]) -> impl Iterator<Item = (At<'b>, &'c T)> {
        list.iter().enumerate().map(|(index, value)| (self.index(index), value))
    }

    /// Links every member of a list, even after one has failed.
    pub(super) fn all<'c, T, R>(
        &self,
        list: &'c [T],
        mut link: impl FnMut(&At<'_>, &'c T) -> Option<R>,
    ) -> Option<Vec<R>> {
        let mut linked = Vec::with_capacity(list.len());
        linked.extend(self.each(list).filter_map(|(at, value)| link(&at, value)));
        (linked.len() == list.len()).then_some(linked)
    }

    pub(super) fn linker(&self) -> &'a Linker<'a> {
        self.scope.linker
    }

    pub(super) fn file(&self) -> &'a LoadedFile<'a> {
        &self.scope.linker.files[self.scope.file]
    }

    pub(super) fn pack(&self) -> &'a Pack<'a> {
        self.file().pack
    }

    /// The id of the definition that this is in.
    pub(super) fn id(&self) -> &'a Id {
        &self.scope.declared.expect("only definitions ask for their id").definition.id
    }

    fn steps(&self) -> Vec<String> {
        let Some((parent, step)) = self.from else { return Vec::new() };
        let mut steps = parent.steps();
        steps.push(match step {
            Step::Key(key) => key.into(),
            Step::Index(index) => index.to_string(),
        });
        steps
    }

    /// From the top of the file.
    pub(super) fn path(&self) -> Vec<String> {
        [self.scope.declared.map(|declared| declared.path()).unwrap_or_default(), self.steps()].concat()
    }

    pub(super) fn place(&self, source: &std::sync::Arc<SourceText>) -> Place {
        Place::new(source, self.file().parsed.span(&Spot::Value(self.path())))
    }

    pub(super) fn fault(&self, code: Code, message: impl Into<String>) -> Fault {
        Fault::new(code, Spot::Value(self.path()), message)
    }

    /// A fault that points at the key rather than its value.
    pub(super) fn key_fault(&self, code: Code, message: impl Into<String>) -> Fault {
        Fault::new(code, Spot::Key(self.path()), message)
    }

    /// Says nothing about a part that was mended, where the fault may only follow from another.
    /// It returns None, to be the caller's result.
    pub(super) fn report<T>(&self, fault: Fault) -> Option<T> {
        let may_follow = || match &fault.spot {
            _ if matches!(fault.code, Code::TagCycle | Code::ModelCycle) => false,
            Spot::Key(path) | Spot::Value(path) => self.file().parsed.mended.touches(path),
            Spot::Span(_) => true,
        };
        if self.scope.sound || !may_follow() {
            self.linker().add_finding(Finding::new(self.scope.file, fault));
        }
        None
    }

    pub(super) fn invalid<T>(&self, message: impl Into<String>) -> Option<T> {
        self.report(self.fault(Code::InvalidValue, message))
    }

    /// Some if `holds`. Otherwise it reports the value as invalid.
    pub(super) fn require(&self, holds: bool, message: &str) -> Option<()> {
        if holds { Some(()) } else { self.invalid(message) }
    }

    pub(super) fn within_limit(&self, count: u64, limit: u64, what: &str) -> Option<()> {
        if count <= limit {
            return Some(());
        }
        self.report(self.fault(Code::Limit, format!("this makes {count} {what}, and the limit is {limit}")))
    }

    /// Records what this part came to mean, if anyone is asking.
    pub(super) fn note(&self, value: impl FnOnce() -> Value) {
        if let (Some(notes), Some(Declared { definition, .. })) = (&self.linker().notes, self.scope.declared) {
            let note = Note { kind: definition.kind, id: definition.id.clone(), path: self.steps(), value: value() };
            notes.lock().expect("no holder panics").push(note);
        }
    }

    /// Looks a reference up, and reports nothing.
    pub(super) fn look_up(&self, kind: Kind, reference: &str) -> Result<usize, Miss> {
        let (linker, pack) = (self.linker(), self.pack());
        let (namespace, found) = match reference.split_once(':') {
            Some((namespace, _)) => (namespace, linker.names(kind).find(reference)),
            None => (&*pack.id, linker.names(kind).find(&[&pack.id, ":", reference].concat())),
        };
        let is_own = namespace == pack.id;
        let may_be_elsewhere = || {
            let is_shared = || linker.packs.iter().all(|known| known.id != namespace);
            let tag_of_missing_pack = kind.is_tag() && !pack.missing.is_empty() && is_shared();
            let name = reference.split_once(':').map_or(reference, |(_, name)| name);
            tag_of_missing_pack
                || linker.may_be_illegible(kind, namespace, name)
                || pack.may_lack(namespace, linker.packs)
        };
        match found {
            Some(number) if is_own || kind.is_tag() || pack.may_use(namespace) => Ok(number),
            Some(_) => Err(Miss::Undeclared),
            None if reference.is_empty() && !self.scope.sound || may_be_elsewhere() => Err(Miss::Excused),
            None => Err(Miss::Unknown),
        }
    }

    /// Resolves a reference. A tag's is given without its `#`.
    pub(super) fn resolve(&self, kind: Kind, reference: &str) -> Option<usize> {
        self.settle(kind, reference, self.look_up(kind, reference))
    }

    pub(super) fn find<K: Key>(&self, kind: Kind, reference: &str) -> Option<K> {
        self.resolve(kind, reference).map(K::from_index)
    }

    /// Notes what a look-up found, or reports why it found nothing.
    pub(super) fn settle(&self, kind: Kind, reference: &str, found: Result<usize, Miss>) -> Option<usize> {
        let sigil = if kind.is_tag() { "#" } else { "" };
        let shown = || quoted(&[sigil, reference].concat());
        let finding = match found {
            Ok(number) => {
                self.note(|| format!("{sigil}{}", self.linker().names(kind).ids()[number]).into());
                return Some(number);
            }
            Err(Miss::Excused) => return None,
            Err(Miss::Undeclared) => {
                let pack = reference.split(':').next().unwrap_or_default();
                let message = format!("{} is in a pack that this one does not depend on", shown());
                let help = format!("add `{pack}` under [dependencies] in pack.toml");
                Finding::new(self.scope.file, self.fault(Code::UndeclaredDependency, message).help(help))
            }
            Err(Miss::Unknown) => {
                let code = if kind == Kind::Texture { Code::MissingTexture } else { Code::UnknownId };
                let fault = self.fault(code, format!("unknown {} {}", kind.noun(), shown()));
                Finding { unknown: Some((kind, reference.into())), ..Finding::new(self.scope.file, fault) }
            }
        };
        self.linker().add_finding(finding);
        None
    }
}
