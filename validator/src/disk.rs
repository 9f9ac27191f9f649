use std::{fs, path::Path};

use anyhow::Context;

/// Makes any folders above it, and says whether it wrote. A file that is left alone sets off neither a rebuild nor a
/// reload.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> anyhow::Result<bool> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(false);
    }
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.map(|()| true).with_context(|| format!("cannot write {}", path.display()))
}
