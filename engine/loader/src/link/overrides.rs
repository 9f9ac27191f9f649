//! Checks the files of `overrides/PACK/`, each of which takes the place of one of that pack's.

use packwright_base::{Code, closest};

use super::{Finding, Linker};
use crate::{
    fault::{Fault, Spot, quoted},
    pack::Pack,
};

/// What an override replaces.
pub(super) struct Original<'a> {
    pub file: usize,
    /// Its name, and the override's, in their files' letter case.
    pub spellings: [&'a str; 2],
}

impl Linker<'_> {
    /// Whether `file` may stand in for `original`, a `noun` of the pack that it overrides. It reports why not.
    pub(super) fn may_override<'n>(
        &self,
        file: usize,
        (noun, name): (&str, &str),
        original: Option<Original<'_>>,
        names: impl IntoIterator<Item = &'n str>,
    ) -> bool {
        let (pack, owner) = (self.files[file].pack, self.files[file].file.overridden().unwrap_or_default());
        let refuse = |code, message: String, help: Option<String>, related| {
            self.add_finding(Finding {
                related,
                ..Finding::new(file, Fault::new(code, Spot::FILE, message).help(help))
            });
            false
        };
        if self.pack(&owner).is_none() && (pack.is_optional(&owner) || pack.may_lack(&owner, self.packs)) {
            return false;
        }
        if owner == pack.id || !pack.may_use(&owner) {
            let meant = closest(&owner, &pack.visible).filter(|meant| **meant != pack.id);
            let help = meant.map_or(format!("add `{owner}` under [dependencies] in pack.toml"), |it| {
                format!("did you mean \"{it}\"?")
            });
            let message = format!("this overrides {}, which this pack does not depend on", quoted(&owner));
            return refuse(Code::UndeclaredDependency, message, Some(help).filter(|_| owner != pack.id), None);
        }
        let Some(Original { file: first, spellings: [theirs, ours] }) = original else {
            let meant = closest(name, names.into_iter().take(10_000)).map(|it| format!("did you mean \"{it}\"?"));
            let help = meant.unwrap_or("a new file goes in this pack's own folders".into());
            return refuse(
                Code::MissingFile,
                format!("there is no {noun} {} to override", quoted(name)),
                Some(help),
                None,
            );
        };
        let (rival, related) = (self.files[first].pack, Some((first, Spot::FILE, "also here")));
        let settles = |later: &Pack<'_>| {
            let follows = |earlier: &&Pack<'_>| later.id != earlier.id && later.may_use(&earlier.id);
            [rival, pack].iter().all(follows) && later.source.file(self.files[file].file.path()).is_some()
        };
        if rival.id == pack.id || !pack.may_use(&rival.id) && !self.packs.iter().any(settles) {
            let message = format!("\"{}\" and \"{}\" both override the {noun} {}", rival.id, pack.id, quoted(name));
            let help = "make one pack depend on the other, or override it in a pack that depends on both";
            return refuse(Code::Conflict, message, Some(help.into()), related);
        }
        if ours != theirs {
            let message =
                format!("{} differs only in letter case from {}, which it overrides", quoted(ours), quoted(theirs));
            return refuse(Code::LetterCase, message, None, None);
        }
        true
    }
}
