//! What an import kept, left out and guessed.

mod text;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use crate::source::File;

/// Its `Display` is what the `import` command prints. That shortens long lists of files other than recipes, and
/// `{:#}` does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// Each after those that it depends on. The pack of patches, if there is one, is last.
    pub packs: Vec<PackReport>,
    /// Sources that hold nothing to import, as a library's jar does.
    pub empty_sources: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackReport {
    pub id: String,
    /// Those whose main namespace is `id`. The pack of patches has none.
    pub sources: Vec<PathBuf>,
    /// Where the pack was written.
    pub folder: PathBuf,
    pub counts: Counts,
    /// Sorted by outcome, kind, reason and file.
    pub notes: Vec<Note>,
    /// What the pack format cannot say yet, with the number of kept definitions that said it.
    pub dropped_fields: BTreeMap<String, usize>,
}

impl PackReport {
    /// The notes on files of one kind that the pack lacks.
    pub fn left_out(&self, kind: Kind) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| note.outcome == Outcome::LeftOut && note.kind == kind)
    }
}

/// How many of each kind a pack has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Those of the source. Fuels are counted apart.
    pub recipes: usize,
    pub fuels: usize,
    pub items: usize,
    pub blocks: usize,
    pub fluids: usize,
    pub tags: usize,
    pub models: usize,
    pub textures: usize,
    pub languages: usize,
    /// Changes to other packs' definitions and files.
    pub patches: usize,
}

/// Something about one file that its author should know.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    pub outcome: Outcome,
    pub kind: Kind,
    pub reason: String,
    /// Its path within the source.
    pub file: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Nothing in the pack comes from the file.
    LeftOut,
    /// The pack has it, but with something filled in or simplified.
    Guessed,
}

/// What a file of the source describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Recipe,
    Tag,
    Item,
    Block,
    Model,
    Texture,
    Other,
}

/// Every pack's notes while they are being taken. A note goes to the pack whose source has the file.
#[derive(Default)]
pub(crate) struct Notes(BTreeMap<usize, (Vec<Note>, BTreeMap<String, usize>)>);

impl Notes {
    pub(crate) fn add(&mut self, pack: usize, note: Note) {
        self.0.entry(pack).or_default().0.push(note);
    }

    pub(crate) fn leave_out(&mut self, file: &File, reason: impl Into<String>) {
        self.add(file.pack, Note::new(Outcome::LeftOut, file.role.kind(), &file.path, reason));
    }

    pub(crate) fn guess(&mut self, file: &File, reason: impl Into<String>) {
        self.add(file.pack, Note::new(Outcome::Guessed, file.role.kind(), &file.path, reason));
    }

    pub(crate) fn drop_field(&mut self, pack: usize, what: impl Into<String>) {
        *self.0.entry(pack).or_default().1.entry(what.into()).or_default() += 1;
    }

    pub(crate) fn take(&mut self, pack: usize) -> (Vec<Note>, BTreeMap<String, usize>) {
        let (mut notes, dropped_fields) = self.0.remove(&pack).unwrap_or_default();
        notes.sort_unstable();
        notes.dedup();
        // What was guessed on the way to leaving a recipe out no longer matters.
        let is_gone = |note: &&Note| (note.outcome, note.kind) == (Outcome::LeftOut, Kind::Recipe);
        let gone: BTreeSet<_> = notes.iter().filter(is_gone).map(|note| note.file.clone()).collect();
        notes.retain(|note| note.outcome == Outcome::LeftOut || !gone.contains(&note.file));
        (notes, dropped_fields)
    }
}

impl Note {
    pub(crate) fn new(outcome: Outcome, kind: Kind, file: &str, reason: impl Into<String>) -> Self {
        Self { outcome, kind, reason: reason.into(), file: file.into() }
    }
}
