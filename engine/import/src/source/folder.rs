//! Reads an unpacked source.

use std::{fs, path::Path};

use walkdir::WalkDir;

use super::Listing;
use crate::ImportError;

pub(super) fn list(path: &Path) -> Result<Listing, ImportError> {
    let root = path.canonicalize().map_err(ImportError::reading(path))?;
    let (mut entries, mut files) = (Vec::new(), Vec::new());
    let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
    // A hidden folder at the top belongs to a tool, such as git.
    let is_tool_folder = |entry: &walkdir::DirEntry| {
        entry.depth() == 1 && entry.file_type().is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in walk.filter_entry(|entry| !is_tool_folder(entry)) {
        let entry = entry
            .map_err(|error| ImportError::Read { path: error.path().unwrap_or(path).into(), cause: error.into() })?;
        if entry.file_type().is_dir() {
            continue;
        }
        let within = entry.path().strip_prefix(&root).unwrap_or(entry.path());
        let name = within.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if entry.path_is_symlink() && entry.path().canonicalize().is_ok_and(|target| !target.starts_with(&root)) {
            return Err(ImportError::EscapingEntry { path: path.into(), entry: name });
        }
        let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file);
        entries.push((name, metadata.as_ref().map_or(0, fs::Metadata::len)));
        files.push(metadata.map(|_| entry.into_path()));
    }
    let read = move |nth: usize| {
        fs::read(files[nth].as_ref().ok_or("it is not a plain file")?).map_err(|error| error.to_string())
    };
    Ok(Listing { entries, read: Box::new(read) })
}
