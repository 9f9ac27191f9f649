//! How one file names another.

use super::Position;

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub at: Position,
    pub written: String,
    /// As `/PACK/FILE`, in the letter case that was written.
    pub target: String,
}

impl Link {
    /// `from` is the file whose folder a relative address starts at.
    pub(super) fn new(from: &str, written: &str, at: Position) -> Self {
        Self { at, written: written.into(), target: resolve(from, written) }
    }

    pub(super) fn path(&self) -> String {
        self.target.to_ascii_lowercase()
    }
}

/// The `/PACK/FILE` that `address` means when it is written in the file `from`.
pub(crate) fn resolve(from: &str, address: &str) -> String {
    let mut steps: Vec<&str> = if address.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    steps.pop();
    for step in address.split('/').filter(|step| *step != ".") {
        if step == ".." { steps.truncate(steps.len().saturating_sub(1)) } else { steps.push(step) }
    }
    steps.join("/")
}
