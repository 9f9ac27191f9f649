//! Reads packs from folders and zip archives, and watches them for changes. All of the loader's I/O is here.
//!
//! ```
//! let sources = packwright_sources::Sources::read(&[] as &[&str])?; // no paths: the built-in packs
//! let outcome = packwright_loader::Loader::default().load(sources.packs());
//! assert!(outcome.generation.is_some());
//! # Ok::<(), packwright_sources::SourceError>(())
//! ```

mod archive;
mod folder;
mod layout;
pub mod limits;
mod sources;
mod stamp;
mod watcher;

use std::path::{Path, PathBuf};

use packwright_base::Diagnostic;
pub use sources::Sources;
pub use watcher::{Change, Watcher};

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("cannot read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: std::io::Error },
    #[error("{} is not a pack or a folder of packs: found no pack.toml in it or in its subfolders", .0.display())]
    NoPack(PathBuf),
    #[error("{} is a file: give a pack's folder, which holds its pack.toml, or a .zip of it", .0.display())]
    NotAFolder(PathBuf),
    /// An error for each archive that is damaged or over a limit. Unlike the others, this is a fault in the content.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Refused(Vec<Diagnostic>),
    #[error("cannot watch for changes: {0}")]
    Watch(#[from] hotwatch::notify::Error),
}

impl SourceError {
    /// What could not be read, if it is one file or folder.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Io { path, .. } | Self::NoPack(path) | Self::NotAFolder(path) => Some(path),
            Self::Refused(_) | Self::Watch(_) => None,
        }
    }

    fn at(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
