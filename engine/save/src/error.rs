use std::path::PathBuf;

use crate::FORMAT;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the world {} is in use by another process", .0.display())]
    InUse(PathBuf),
    #[error("{} has format {format}, and this Packwright reads up to {FORMAT}: open it with a newer one", path.display())]
    Newer { path: PathBuf, format: u32 },
    #[error("{} is damaged or is not a world, and was left as it is: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("cannot open {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("cannot save to {}, so the last save stands: {cause}", path.display())]
    Unwritten { path: PathBuf, cause: String },
}

/// What is wrong with a file's contents, or with writing them.
pub(crate) type Fault = Box<dyn std::error::Error + Send + Sync>;
