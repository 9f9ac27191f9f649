//! A finished pack's way to the disk.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use rayon::prelude::*;

use crate::{ImportError, output::Output};

const MANIFEST: &str = "pack.toml";
/// All that import ever writes in a pack.
const WRITTEN: [&str; 6] = [MANIFEST, "content", "models", "textures", "lang", "overrides"];

pub(crate) fn check_vacant(folder: &Path) -> Result<(), ImportError> {
    match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
        Ok(true) => Ok(()),
        Ok(false) => Err(ImportError::TargetNotEmpty { path: folder.into() }),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(ImportError::Write { path: folder.into(), cause }),
    }
}

/// Makes way for a pack. What import never writes, such as tests and a repository, stays.
pub(crate) fn clear(folder: &Path) -> Result<(), ImportError> {
    let remove = |path: &Path| -> io::Result<()> {
        match fs::symlink_metadata(path) {
            Ok(found) if found.is_dir() => fs::remove_dir_all(path),
            Ok(_) => fs::remove_file(path),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            Err(cause) => Err(cause),
        }
    };
    WRITTEN.iter().map(|name| folder.join(name)).try_for_each(|path| remove(&path).map_err(ImportError::writing(&path)))
}

pub(crate) fn write(pack: Output, folder: &Path) -> Result<(), ImportError> {
    let (manifest, files) = pack.finish();
    let parents = files.keys().filter_map(|path| Some(path.rsplit_once('/')?.0));
    for parent in parents.chain([""]).collect::<BTreeSet<_>>() {
        let parent = folder.join(parent);
        fs::create_dir_all(&parent).map_err(ImportError::writing(&parent))?;
    }
    files.par_iter().try_for_each(|(path, bytes)| create(&folder.join(path), bytes))?;
    // Last, so that an import that was cut short is never taken for a pack.
    create(&folder.join(MANIFEST), manifest.as_bytes())
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), ImportError> {
    fs::File::create_new(path).and_then(|mut file| file.write_all(bytes)).map_err(ImportError::writing(path))
}
