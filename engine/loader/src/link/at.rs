//! A position within a definition, from which to resolve references and report mistakes.

use packwright_base::{Code, Id, Place, SourceText};
use packwright_content::Key;
use serde_json::Value;

use super::{
    linker::{Declared, Linker, LoadedFile, Note},
    report::Finding,
    vantage::{Miss, Vantage},
};
use crate::{
    definition::Kind,
    fault::{Fault, Spot, quoted},
    pack::Pack,
    trace::{Origin, Trace, graft_at},
};

/// A definition, or a whole file.
pub(crate) struct Scope<'a> {
    linker: &'a Linker<'a>,
    file: usize,
    declared: Option<Declared<'a>>,
    sound: bool,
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
        At { scope: self, from: None }
    }

    fn trace(&self) -> Option<&'a Trace> {
        self.declared?.definition.trace.as_deref()
    }

    /// Takes a fault in the definition to where the part at fault was written.
    pub(crate) fn finding(&self, mut fault: Fault) -> Finding {
        let Some((declared, trace)) = self.declared.zip(self.trace()) else { return Finding::new(self.file, fault) };
        if let Spot::Key(path) | Spot::Value(path) = &mut fault.spot
            && let Some((origin, rest)) = path.get(declared.path().len()..).and_then(|it| graft_at(&trace.grafts, it))
        {
            *path = origin.below(rest).path;
            return Finding { member: origin.member.clone(), ..Finding::new(origin.file, fault) };
        }
        let related = trace.patch.as_ref().map(|it| (it.file, Spot::Value(it.path.clone()), "after this patch"));
        Finding { member: trace.member.clone(), related, ..Finding::new(self.file, fault) }
    }
}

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
}

/// Collects every member or none, but unlike `collect` goes on past a failure, so that each reports its mistakes.
pub(crate) fn every<T>(members: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    members.into_iter().collect::<Vec<_>>().into_iter().collect()
}

impl<'a> At<'a> {
    pub(crate) fn key<'b>(&'b self, key: &'b str) -> At<'b> {
        At { scope: self.scope, from: Some((self, Step::Key(key))) }
    }

    pub(crate) fn index(&self, index: usize) -> At<'_> {
        At { scope: self.scope, from: Some((self, Step::Index(index))) }
    }

    pub(crate) fn each<'b, 'c, T>(&'b self, list: &'c [T]) -> impl Iterator<Item = (At<'b>, &'c T)> {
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
        if let (Some(notes), Some(Declared { definition, .. })) = (&self.linker().notes, self.scope.declared) {
            let note = Note { kind: definition.kind, id: definition.id.clone(), path: self.steps(), value: value() };
            notes.lock().expect("no holder panics").push(note);
        }
    }

    /// Looks a reference up, and reports nothing.
    pub(crate) fn look_up(&self, kind: Kind, reference: &str) -> Result<usize, Miss> {
        if reference.is_empty() && !self.scope.sound {
            Err(Miss::Excused)
        } else {
            self.vantage().look_up(kind, reference)
        }
    }

    /// Looks up a model or a texture whatever its letter case, which is reported if it is not the file's own.
    pub(crate) fn look_up_file(&self, kind: Kind, reference: &str) -> Result<usize, Miss> {
        let (namespace, name) = reference.split_at(reference.find(':').map_or(0, |colon| colon + 1));
        let number = self.look_up(kind, &[namespace, &name.to_ascii_lowercase()].concat())?;
        let is_own_file =
            self.scope.declared.is_some_and(|it| it.definition.implied && it.definition.kind == Kind::Model);
        let Declared { file, definition } = self.linker().declared(kind)[number];
        if name != definition.spelling() && !is_own_file {
            self.report::<()>(self.linker().letter_case_fault(
                Spot::Value(self.path()),
                name,
                definition.spelling(),
                file,
            ));
        }
        Ok(number)
    }

    /// Resolves a reference. A tag's is given without its `#`.
    pub(crate) fn resolve(&self, kind: Kind, reference: &str) -> Option<usize> {
        self.settle(kind, reference, self.look_up(kind, reference))
    }

    pub(crate) fn find<K: Key>(&self, kind: Kind, reference: &str) -> Option<K> {
        self.resolve(kind, reference).map(K::from_index)
    }

    /// Notes what a look-up found, or reports why it found nothing.
    pub(crate) fn settle(&self, kind: Kind, reference: &str, found: Result<usize, Miss>) -> Option<usize> {
        match found {
            Ok(number) => {
                self.note(|| format!("{}{}", sigil(kind), self.linker().names(kind).ids()[number]).into());
                return Some(number);
            }
            Err(miss) => {
                self.finding_for(kind, reference, miss).into_iter().for_each(|it| self.linker().add_finding(it))
            }
        }
        None
    }

    pub(crate) fn finding_for(&self, kind: Kind, reference: &str, miss: Miss) -> Option<Finding> {
        let (shown, linker) = (quoted(&[sigil(kind), reference].concat()), self.linker());
        match miss {
            Miss::Excused => None,
            Miss::Undeclared(_) => {
                let pack = reference.split(':').next().unwrap_or_default();
                let message = format!("{shown} is in a pack that this one does not depend on");
                let help = format!("add `{pack}` under [dependencies] in pack.toml");
                Some(self.scope.finding(self.fault(Code::UndeclaredDependency, message).help(help)))
            }
            Miss::Unknown => {
                let code = if kind == Kind::Texture { Code::MissingTexture } else { Code::UnknownId };
                let absence = self.vantage().meanings(reference).iter().find_map(|id| linker.absences.find(kind, id));
                let fault = self.fault(code, format!("unknown {} {shown}", kind.noun()));
                let finding = self.scope.finding(fault);
                Some(Finding {
                    unknown: Some((kind, reference.into(), absence.map(|it| linker.explain_absence(it)))),
                    ..finding
                })
            }
        }
    }
}

fn sigil(kind: Kind) -> &'static str {
    if kind.is_tag() { "#" } else { "" }
}
