//! A position within a definition, from which to resolve references and report mistakes.

mod reference;
mod scope;

use packwright_base::{Code, Id, Place, SourceText};
pub(crate) use scope::Scope;
use serde_json::Value;

use super::{
    linker::{Declared, Linker, LoadedFile, Note},
    vantage::Vantage,
};
use crate::{
    fault::{Fault, Spot},
    pack::Pack,
    trace::{Origin, Trace, graft_at},
};

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// A chain of steps on the stack. It is spelt out only when there is something to report.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    scope: &'a Scope<'a>,
    from: Option<(&'a At<'a>, Step<'a>)>,
    is_noted: bool,
}

/// Collects every member or none, but unlike `collect` goes on past a failure, so that each reports its mistakes.
pub(crate) fn every<T>(members: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    members.into_iter().collect::<Vec<_>>().into_iter().collect()
}

impl<'a> At<'a> {
    pub(crate) fn key<'b>(&'b self, key: &'b str) -> At<'b> {
        At { from: Some((self, Step::Key(key))), ..*self }
    }

    pub(crate) fn index(&self, index: usize) -> At<'_> {
        At { from: Some((self, Step::Index(index))), ..*self }
    }

    /// For a reference that is a key, whose meaning must not be noted in place of its value.
    pub(crate) fn unnoted(&self) -> Self {
        Self { is_noted: false, ..*self }
    }

    pub(crate) fn each<'b, 'c, T>(&'b self, list: &'c [T]) -> impl Iterator<Item = (At<'b>, &'c T)> + Clone {
        list.iter().enumerate().map(|(index, value)| (self.index(index), value))
    }

    /// Links every member of a list, even after one has failed.
    pub(crate) fn all<'c, T, R>(
        &self,
        list: &'c [T],
        mut link: impl FnMut(&At<'_>, &'c T) -> Option<R>,
    ) -> Option<Vec<R>> {
        let mut linked = Vec::with_capacity(list.len());
        linked.extend(self.each(list).filter_map(|(at, value)| link(&at, value)));
        (linked.len() == list.len()).then_some(linked)
    }

    pub(crate) fn linker(&self) -> &'a Linker<'a> {
        self.scope.linker
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.scope.sound
    }

    pub(crate) fn file(&self) -> &'a LoadedFile<'a> {
        &self.scope.linker.files[self.scope.file]
    }

    pub(crate) fn vantage(&self) -> Vantage<'a> {
        let Scope { linker, file, .. } = *self.scope;
        let Some(Trace { member, grafts, .. }) = self.scope.trace() else { return Vantage::new(linker, file, None) };
        match (!grafts.is_empty()).then(|| Some(graft_at(grafts, &self.steps())?.0)).flatten() {
            Some(origin) => Vantage::new(linker, origin.file, origin.member.as_deref()),
            None => Vantage::new(linker, file, member.as_deref()),
        }
    }

    /// The pack that wrote this part.
    pub(crate) fn pack(&self) -> &'a Pack<'a> {
        self.vantage().pack
    }

    /// The packs whose patches wrote this part, or anything within it.
    pub(crate) fn patching_packs(&self) -> impl Iterator<Item = String> {
        let (steps, mut files) = (self.steps(), Vec::new());
        if let Some(Trace { grafts, .. }) = self.scope.trace() {
            let within = grafts.range(steps.clone()..).take_while(|(path, _)| path.starts_with(&steps));
            files.extend(graft_at(grafts, &steps).map(|it| it.0.file).into_iter().chain(within.map(|it| it.1.file)));
        }
        files.into_iter().map(|file| self.linker().files[file].pack.id.clone())
    }

    /// Where this is, in a definition that no patch has changed.
    pub(crate) fn origin(&self) -> Origin {
        Origin { file: self.scope.file, path: self.path(), member: self.scope.trace().and_then(|it| it.member.clone()) }
    }

    /// The id of the definition that this is in.
    pub(crate) fn id(&self) -> &'a Id {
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
    pub(crate) fn path(&self) -> Vec<String> {
        [self.scope.declared.map(|declared| declared.path()).unwrap_or_default(), self.steps()].concat()
    }

    pub(crate) fn place(&self, source: &std::sync::Arc<SourceText>) -> Place {
        Place::new(source, self.file().parsed.span(&Spot::Value(self.path())))
    }

    pub(crate) fn fault(&self, code: Code, message: impl Into<String>) -> Fault {
        Fault::new(code, Spot::Value(self.path()), message)
    }

    pub(crate) fn fault_below(&self, steps: &[String], code: Code, message: impl Into<String>) -> Fault {
        Fault::new(code, Spot::Value([&self.path(), steps].concat()), message)
    }

    /// A fault that points at the key rather than its value.
    pub(crate) fn key_fault(&self, code: Code, message: impl Into<String>) -> Fault {
        Fault::new(code, Spot::Key(self.path()), message)
    }

    /// Says nothing about a part that was mended, where the fault may only follow from another.
    /// It returns None, to be the caller's result.
    pub(crate) fn report<T>(&self, fault: Fault) -> Option<T> {
        let may_follow = || match &fault.spot {
            _ if matches!(fault.code, Code::TagCycle | Code::ModelCycle) => false,
            Spot::Key(path) | Spot::Value(path) => {
                self.file().parsed.mended.touches(path) || self.scope.trace().is_some_and(|it| it.mended.touches(path))
            }
            Spot::Span(_) => true,
        };
        if self.scope.sound || !may_follow() {
            self.linker().add_finding(self.scope.finding(fault));
        }
        None
    }

    pub(crate) fn invalid<T>(&self, message: impl Into<String>) -> Option<T> {
        self.report(self.fault(Code::InvalidValue, message))
    }

    /// Some if `holds`. Otherwise it reports the value as invalid.
    pub(crate) fn require(&self, holds: bool, message: &str) -> Option<()> {
        if holds { Some(()) } else { self.invalid(message) }
    }

    pub(crate) fn within_limit(&self, count: u64, limit: u64, what: &str) -> Option<()> {
        if count <= limit {
            return Some(());
        }
        self.report(self.fault(Code::Limit, format!("this makes {count} {what}, and the limit is {limit}")))
    }

    /// Records what this part came to mean, if anyone is asking.
    pub(crate) fn note(&self, value: impl FnOnce() -> Value) {
        if let (Some(notes), Some(Declared { definition, .. })) =
            (&self.linker().notes, self.scope.declared.filter(|_| self.is_noted))
        {
            let note = Note { kind: definition.kind, id: definition.id.clone(), path: self.steps(), value: value() };
            notes.lock().expect("no holder panics").push(note);
        }
    }
}
