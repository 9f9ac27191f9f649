//! Reads a zip or a jar.

use std::{
    collections::BTreeSet,
    fs,
    io::{Cursor, Read},
    path::Path,
    sync::Arc,
};

use zip::ZipArchive;

use super::{Listing, MAX_UNPACKED_BYTES};
use crate::ImportError;

pub(super) fn list(path: &Path, size: u64) -> Result<Listing, ImportError> {
    if size > MAX_UNPACKED_BYTES {
        return Err(ImportError::TooLarge { path: path.into() });
    }
    let bytes: Arc<[u8]> = fs::read(path).map_err(ImportError::reading(path))?.into();
    let damaged =
        |error: zip::result::ZipError| ImportError::NotAnArchive { path: path.into(), reason: error.to_string() };
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.has_duplicate_names() {
        return Err(ImportError::DuplicateEntry { path: path.into() });
    }

    let mut names = BTreeSet::new();
    let (mut entries, mut indices) = (Vec::new(), Vec::new());
    for index in 0..archive.len() {
        let header = archive.by_index_data(index).map_err(damaged)?;
        let raw_name = String::from_utf8_lossy(header.name_raw());
        let Some(name) = normalise(&raw_name) else {
            return Err(ImportError::EscapingEntry { path: path.into(), entry: raw_name.into() });
        };
        if header.is_dir() {
            continue;
        }
        if !names.insert(name.clone()) {
            return Err(ImportError::DuplicateEntry { path: path.into() });
        }
        entries.push((name, header.size()));
        indices.push(index);
    }
    Ok(Listing { entries, read: Box::new(move |nth| unpack(archive.clone(), indices[nth])) })
}

fn unpack(mut archive: ZipArchive<Cursor<Arc<[u8]>>>, index: usize) -> Result<Vec<u8>, String> {
    let file = archive.by_index(index).map_err(|error| error.to_string())?;
    if file.is_symlink() {
        return Err("it is a link".into());
    }
    // The limits were checked against the stated size, so hold the entry to it.
    let stated = file.size();
    let mut bytes = Vec::new();
    file.take(stated + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 == stated { Ok(bytes) } else { Err("its size is not what the archive states".into()) }
}

/// The one spelling of an entry's path, or none if it leaves the archive.
fn normalise(name: &str) -> Option<String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    (!name.starts_with(['/', '\\']) && !has_drive && !parts.contains(&"..")).then(|| parts.join("/"))
}
