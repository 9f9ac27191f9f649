//! Resolves the reference at a position, and says why if it leads nowhere.

use packwright_base::Code;
use packwright_content::Key;

use super::At;
use crate::{
    definition::{Kind, split_custom},
    fault::{Spot, quoted},
    link::{Declared, Finding, Miss},
    resolve::{NEEDS_EACH, is_template},
};

impl At<'_> {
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
        let written = split_custom(reference).filter(|_| kind == Kind::Custom).map_or(reference, |(id, _)| id);
        let (shown, linker) = (quoted(&[sigil(kind), written].concat()), self.linker());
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
                let finding = self.scope.finding(fault.help(is_template(reference).then(|| NEEDS_EACH.into())));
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
