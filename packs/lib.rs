//! Packwright's built-in packs, embedded so that the command needs no other files.

use include_dir::{Dir, include_dir};

/// A pack's files, each with its path inside the pack.
pub type Files = Vec<(String, &'static [u8])>;

static PACKS: [(&str, Dir<'_>); 7] = [
    ("arcane", include_dir!("$CARGO_MANIFEST_DIR/arcane")),
    ("cooking", include_dir!("$CARGO_MANIFEST_DIR/cooking")),
    ("core", include_dir!("$CARGO_MANIFEST_DIR/core")),
    ("economy", include_dir!("$CARGO_MANIFEST_DIR/economy")),
    ("hearth", include_dir!("$CARGO_MANIFEST_DIR/hearth")),
    ("industry", include_dir!("$CARGO_MANIFEST_DIR/industry")),
    ("mounts", include_dir!("$CARGO_MANIFEST_DIR/mounts")),
];

/// Each pack's id and files.
pub fn all() -> impl Iterator<Item = (&'static str, Files)> {
    PACKS.iter().map(|(id, folder)| (*id, files_in(folder)))
}

fn files_in(folder: &'static Dir<'static>) -> Files {
    let own = folder.files().map(|file| (file.path().to_string_lossy().into_owned(), file.contents()));
    own.chain(folder.dirs().flat_map(files_in)).collect()
}
