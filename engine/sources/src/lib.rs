//! Reads packs from folders, and watches them for changes. All of the loader's I/O is here.
//!
//! ```
//! let sources = packwright_sources::Sources::read(&[] as &[&str])?; // no paths: the built-in packs
//! let outcome = packwright_loader::Loader::default().load(sources.packs());
//! assert!(outcome.generation.is_some());
//! # Ok::<(), packwright_sources::SourceError>(())
//! ```

mod folder;
mod sources;
mod watcher;

use std::path::PathBuf;

pub use sources::Sources;
pub use watcher::{Change, Watcher};

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("cannot read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: std::io::Error },
    #[error("{} is not a pack or a folder of packs: found no pack.toml in it or in its subfolders", .0.display())]
    NoPack(PathBuf),
    #[error("{} is a file: give a pack's folder, which holds its pack.toml", .0.display())]
    NotAFolder(PathBuf),
    #[error("cannot watch for changes: {0}")]
    Watch(#[from] hotwatch::Error),
}

impl SourceError {
    fn at(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
