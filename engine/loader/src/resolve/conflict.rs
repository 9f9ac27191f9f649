//! Finds two packs that set one field differently, when neither loads after the other.

use std::collections::BTreeMap;

use packwright_base::Code;
use serde_json::Value;

use super::reference::part;
use crate::{
    definition::Kind,
    fault::{Fault, Spot},
    link::{Finding, Linker},
    trace::{Origin, Path},
};

/// One field that a patch has set, on one definition.
#[derive(Clone)]
pub(super) struct Setting {
    /// With list members by name, where they have one.
    pub field: Path,
    /// With its references in full.
    pub value: Value,
    pub origin: Origin,
}

impl Setting {
    fn follows(&self, other: &Self, linker: &Linker<'_>) -> bool {
        linker.files[self.origin.file].pack.may_use(&linker.files[other.origin.file].pack.id)
    }

    fn contradicts(&self, other: &Self) -> bool {
        let (outer, inner) = if self.field.len() <= other.field.len() { (self, other) } else { (other, self) };
        let Some(rest) = inner.field.strip_prefix(&outer.field[..]) else { return false };
        rest.iter().try_fold(&outer.value, |value, step| part(value, step)) != Some(&inner.value)
    }
}

/// By definition, the settings that no later pack has overruled.
#[derive(Default)]
pub(super) struct Settings(BTreeMap<(Kind, usize), Vec<Setting>>);

impl Settings {
    pub(super) fn add(&mut self, linker: &Linker<'_>, target: (Kind, usize), new: Setting) {
        let standing = self.0.entry(target).or_default();
        standing.retain(|old| !(old.field.starts_with(&new.field) && new.follows(old, linker)));
        standing.push(new);
    }

    pub(super) fn forget(&mut self, target: (Kind, usize)) {
        self.0.remove(&target);
    }

    /// Reports each pair of patches once, however many definitions they differ on.
    pub(super) fn report(&self, linker: &Linker<'_>) {
        let mut reported = std::collections::BTreeSet::new();
        for (&(kind, number), standing) in &self.0 {
            for (nth, new) in standing.iter().enumerate() {
                let clashes = |old: &&Setting| !new.follows(old, linker) && new.contradicts(old);
                let Some(old) = standing[..nth].iter().find(clashes) else { continue };
                if !reported.insert([old, new].map(|it| (it.origin.file, &it.origin.path))) {
                    continue;
                }
                let [first, second] = [old, new].map(|it| &linker.files[it.origin.file].pack.id);
                let (id, field) = (&linker.declared(kind)[number].definition.id, new.field.join("."));
                let message =
                    format!("\"{first}\" and \"{second}\" set `{field}` of the {} \"{id}\" differently", kind.noun());
                let help = "make one pack depend on the other, or set the field in a pack that depends on both";
                let fault =
                    Fault::new(Code::Conflict, Spot::Value(new.origin.path.clone()), message).help(help.to_owned());
                let related = Some((old.origin.file, Spot::Value(old.origin.path.clone()), "also set here"));
                linker.add_finding(Finding { related, ..Finding::new(new.origin.file, fault) });
            }
        }
    }
}
