//! What an import kept, left out and guessed.

mod text;

use std::{collections::BTreeMap, path::PathBuf};

/// Its `Display` is what the `import` command prints. That shortens long lists of files other than recipes, and
/// `{:#}` does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// In the order of the sources.
    pub packs: Vec<PackReport>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackReport {
    pub id: String,
    pub source: PathBuf,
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

/// A pack's notes while they are being taken.
#[derive(Default)]
pub(crate) struct Notes {
    notes: Vec<Note>,
    dropped_fields: BTreeMap<String, usize>,
}

impl Notes {
    pub(crate) fn leave_out(&mut self, kind: Kind, file: &str, reason: impl Into<String>) {
        self.notes.push(Note { outcome: Outcome::LeftOut, kind, reason: reason.into(), file: file.into() });
    }

    pub(crate) fn guess(&mut self, kind: Kind, file: &str, reason: impl Into<String>) {
        self.notes.push(Note { outcome: Outcome::Guessed, kind, reason: reason.into(), file: file.into() });
    }

    pub(crate) fn drop_field(&mut self, what: impl Into<String>) {
        *self.dropped_fields.entry(what.into()).or_default() += 1;
    }

    pub(crate) fn finish(mut self) -> (Vec<Note>, BTreeMap<String, usize>) {
        self.notes.sort_unstable();
        self.notes.dedup();
        (self.notes, self.dropped_fields)
    }
}
