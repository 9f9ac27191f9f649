//! Content as a server sends it to its guests: after families, patches, `unify` and `when_pack`, and before linking.
//!
//! A definition keeps its references as they were written, with the packs that they were written in. So a guest
//! links just what the server linked, by the same code, and nothing here knows one kind's fields from another's.

mod entry;
mod read;
mod write;

use std::sync::Arc;

use packwright_base::{Code, Diagnostic, Place};
use packwright_content::Generation;
pub(crate) use read::Received;
use serde::{Deserialize, Serialize};

use crate::{File, Loader, Outcome, PackSource, Role, definition::Kind, dump, link::Linker, loader::Job};

/// All that a generation is linked from, in pieces. `P` is a piece's bytes, or whatever stands for them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resolved<P = Arc<[u8]>> {
    /// Each pack's id, and by path its manifest, textures, pages, languages and mods.
    pub packs: Vec<(String, Vec<(String, P)>)>,
    /// Runs of definitions of one kind. An edit leaves most of them as they were.
    pub definitions: Vec<P>,
}

impl<P> Resolved<P> {
    pub fn pieces(&self) -> impl Iterator<Item = &P> {
        self.packs.iter().flat_map(|(_, files)| files).map(|(_, piece)| piece).chain(&self.definitions)
    }

    /// Goes through the pieces in the order of [`Self::pieces`].
    pub fn map<Q>(&self, mut convert: impl FnMut(&P) -> Q) -> Resolved<Q> {
        let mut files = |all: &[(String, P)]| all.iter().map(|(path, it)| (path.clone(), convert(it))).collect();
        let packs = self.packs.iter().map(|(id, all)| (id.clone(), files(all))).collect();
        Resolved { packs, definitions: self.definitions.iter().map(convert).collect() }
    }
}

impl Loader {
    /// Loads, and if that succeeds also gives what a guest needs to link the same content.
    pub fn load_for_guests(&mut self, sources: &[PackSource]) -> (Outcome, Option<Resolved>) {
        self.run(sources, Job::default(), |linker, _| write::resolved(linker))
    }

    /// Links a server's content with every check and limit. It runs no template and no patch, and refuses any.
    pub fn load_as_guest(&mut self, resolved: &Resolved) -> Outcome {
        self.run_as_guest(resolved, false, |_, _| ()).0
    }

    /// As [`Self::dump`], but with no lists, which a guest has no use for.
    pub fn dump_as_guest(resolved: &Resolved) -> (Outcome, Option<serde_json::Value>) {
        Self::default().run_as_guest(resolved, true, dump::definitions)
    }

    fn run_as_guest<T>(
        &mut self,
        resolved: &Resolved,
        with_notes: bool,
        extract: impl FnOnce(&Linker<'_>, &Generation) -> T,
    ) -> (Outcome, Option<T>) {
        match resolved.packs.iter().map(|(id, files)| source(id, files)).collect::<Result<Vec<_>, _>>() {
            Ok(sources) => self.run(&sources, Job { with_notes, received: Some(&resolved.definitions) }, extract),
            Err(message) => (Outcome { generation: None, diagnostics: vec![refusal(message)] }, None),
        }
    }
}

fn source(id: &str, files: &[(String, Arc<[u8]>)]) -> Result<PackSource, String> {
    let file = |(path, bytes): &(String, Arc<[u8]>)| {
        let file = File::new(path, bytes).filter(|file| is_sent_whole(file.role));
        file.ok_or_else(|| format!("the pack {id:?} has {path:?}, which is not a file that a guest reads"))
    };
    let mut source = PackSource::default();
    source.origin = format!("<server>/{id}");
    source.extend(files.iter().map(file).collect::<Result<Vec<_>, _>>()?);
    Ok(source)
}

pub(crate) fn refusal(message: String) -> Diagnostic {
    Diagnostic::new(Code::InvalidValue, Place::whole("<server>"), message)
}

/// What the other files hold is sent as definitions, or is of no use to a guest.
fn is_sent_whole(role: Role) -> bool {
    !matches!(role, Role::Content | Role::Model | Role::Test | Role::ModSource | Role::Misplaced)
}

/// The kinds that are sent as definitions. Lists, patches and unifications have done their work by then.
fn sent_kinds() -> impl Iterator<Item = Kind> {
    Kind::WRITTEN.iter().copied().filter(|kind| !kind.is_listed() && *kind != Kind::List)
}
