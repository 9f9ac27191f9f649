use std::{
    io,
    path::{Path, PathBuf},
};

/// Why a whole import stopped. A fault in one file is a [`Note`](crate::Note) instead.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {path}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    #[error("{path} is neither a folder nor a zip archive: {reason}")]
    NotAnArchive { path: PathBuf, reason: String },
    #[error("{path} has two entries of one name, and either could be meant")]
    DuplicateEntry { path: PathBuf },
    #[error("{path} has an entry that leads outside it: {entry}")]
    EscapingEntry { path: PathBuf, entry: String },
    #[error("{path} holds more than 4 GiB")]
    TooLarge { path: PathBuf },
    #[error("{path} has nothing to import: expected `data/NAMESPACE/` or `assets/NAMESPACE/` at its top")]
    NothingToImport { path: PathBuf },
    #[error("{path} would become the pack `{id}`, which imported packs depend on")]
    ReservedId { path: PathBuf, id: String },
    #[error("{path}:{line}:{column}: {message}")]
    Map { path: PathBuf, line: usize, column: usize, message: String },
    #[error("{path} is not empty: choose another folder, or replace the pack there with `--force`")]
    TargetNotEmpty { path: PathBuf },
}

impl ImportError {
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.into(), cause }
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write { path: path.into(), cause }
    }
}
