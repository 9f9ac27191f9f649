//! One pack's folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

use packwright_base::Code;
use packwright_loader::{File, PackSource, Role};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::SourceError;

/// What tells, without reading a file, that it may have changed.
#[derive(Debug, PartialEq)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// Copying and unpacking can keep the size and the time, but not the inode and its own time of change.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

#[derive(Debug)]
pub(crate) struct Folder {
    /// As the user wrote it.
    pub path: PathBuf,
    /// As the watcher reports it.
    pub real_path: PathBuf,
    stamps: BTreeMap<String, Stamp>,
}

fn stamp_of(metadata: &fs::Metadata) -> Stamp {
    #[cfg(unix)]
    use std::os::unix::fs::MetadataExt;
    Stamp {
        size: metadata.len(),
        modified: metadata.modified().ok(),
        #[cfg(unix)]
        inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
    }
}

fn entries_of(folder: &Path) -> Result<Vec<PathBuf>, SourceError> {
    let entries = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    entries.map_err(SourceError::at(folder))
}

fn name_of(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// The packs that a path on the command line stands for: itself, or else its subfolders.
pub(crate) fn packs_at(path: &Path) -> Result<Vec<PathBuf>, SourceError> {
    let is_manifest = |entry: &PathBuf| Role::of(&name_of(entry)) == Some(Role::Manifest);
    if path.is_file() {
        return Err(SourceError::NotAFolder(path.into()));
    }
    let mut entries = entries_of(path)?;
    if entries.iter().any(is_manifest) {
        return Ok(vec![path.into()]);
    }
    entries.retain(|entry| entry.is_dir() && !Role::is_hidden(&name_of(entry)));
    entries.sort();
    let mut packs = Vec::new();
    for folder in entries {
        // A folder with `content/` is a pack that has lost its manifest, which the loader should report.
        if entries_of(&folder)?.iter().any(|entry| is_manifest(entry) || name_of(entry) == "content") {
            packs.push(folder);
        }
    }
    if packs.is_empty() { Err(SourceError::NoPack(path.into())) } else { Ok(packs) }
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<(Self, PackSource), SourceError> {
        let real_path = path.canonicalize().map_err(SourceError::at(path))?;
        let mut pack = PackSource::default();
        pack.origin = path.to_string_lossy().trim_end_matches(std::path::is_separator).into();
        Ok((Self { path: path.into(), real_path, stamps: BTreeMap::new() }, pack))
    }

    /// Brings `pack` up to date with the whole folder, reading only what looks different. Says if anything changed.
    pub(crate) fn rescan(&mut self, pack: &mut PackSource) -> Result<bool, SourceError> {
        let (names, refused) = self.list()?;
        let is_stale = |name: &String| {
            self.stamps
                .get(name)
                .is_none_or(|old| fs::metadata(self.path.join(name)).map_or(true, |new| stamp_of(&new) != *old))
        };
        let stale: Vec<String> = names.par_iter().filter(|name| is_stale(name)).cloned().collect();
        let is_listed = |name: &str| {
            names.binary_search_by(|known| (**known).cmp(name)).is_ok()
                || refused.iter().any(|file| file.path() == name)
        };
        let gone: Vec<String> = pack.files().map(File::path).filter(|name| !is_listed(name)).map(Into::into).collect();
        for name in gone.iter().map(String::as_str).chain(refused.iter().map(File::path)) {
            self.stamps.remove(name);
        }
        let changed = self.reread(stale, pack)?;
        gone.iter().for_each(|name| pack.remove(name));
        Ok(changed | update(pack, refused) | !gone.is_empty())
    }

    /// Whether `name` is a plain file that was read before, and is still there.
    pub(crate) fn knows(&self, name: &str) -> bool {
        self.stamps.contains_key(name) && fs::symlink_metadata(self.path.join(name)).is_ok_and(|it| it.is_file())
    }

    pub(crate) fn reread(&mut self, names: Vec<String>, pack: &mut PackSource) -> Result<bool, SourceError> {
        let read = |buffer: &mut Vec<u8>, name: String| {
            let path = self.path.join(&name);
            match read_file(&path, &name, buffer) {
                // It went between the listing and now. The event for that is on its way.
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
                result => result.map(|(file, stamp)| Some((file, (name, stamp)))).map_err(SourceError::at(path)),
            }
        };
        let results: Vec<_> = names.into_par_iter().map_init(Vec::new, read).collect::<Result<_, _>>()?;
        let (files, stamps): (Vec<_>, Vec<_>) = results.into_iter().flatten().unzip();
        self.stamps.extend(stamps);
        Ok(update(pack, files.into_iter().flatten().collect()))
    }

    /// The sorted names of the files to read, and what is refused.
    fn list(&self) -> Result<(Vec<String>, Vec<File>), SourceError> {
        let (mut names, mut refused, mut linked) = (Vec::new(), Vec::new(), BTreeSet::new());
        let mut walk = WalkDir::new(&self.path).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = walk.next() {
            let path = entry.as_ref().map_or_else(|error| error.path().unwrap_or(&self.path), |entry| entry.path());
            let name = relative_name(path, &self.path).unwrap_or_default();
            let is_hidden = !name.is_empty() && Role::is_hidden(&name_of(path));
            let is_folder = entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir());
            let matters = || Role::of(&name).is_some() || Role::may_hold_files(&name);
            let leaves = |entry: &walkdir::DirEntry| {
                entry.path_is_symlink()
                    && !entry.path().canonicalize().is_ok_and(|real| real.starts_with(&self.real_path))
            };
            let problem = match &entry {
                _ if is_hidden || !matters() => None,
                Ok(entry) if leaves(entry) => Some("this link leads out of the pack's folder"),
                // Links to links could otherwise multiply a few folders without bound.
                Ok(entry) if is_folder && entry.path_is_symlink() && !linked.insert(path.canonicalize().ok()) => {
                    Some("another link already leads to this folder")
                }
                Ok(_) if is_folder => continue,
                Ok(_) if Role::of(&name).is_none() => continue,
                Ok(entry) if !entry.file_type().is_file() => Some("this is not a plain file"),
                Ok(_) if self.path.join(&name) != path => Some("this file's name is not Unicode"),
                Ok(_) => {
                    names.push(name);
                    continue;
                }
                Err(_) if path.is_symlink() => Some("this link is broken, or leads back to a folder above it"),
                Err(error) if error.io_error().is_some_and(|it| it.kind() == io::ErrorKind::NotFound) => None,
                Err(_) => return Err(SourceError::at(path.to_owned())(entry.expect_err("matched above").into())),
            };
            refused.extend(problem.map(|problem| File::refused(&name, Code::UnreadableFile, problem.into())));
            if is_folder {
                walk.skip_current_dir();
            }
        }
        names.sort_unstable();
        Ok((names, refused))
    }
}

/// `path` from inside `folder`, with `/` between its parts.
pub(crate) fn relative_name(path: &Path, folder: &Path) -> Option<String> {
    Some(path.strip_prefix(folder).ok()?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

fn update(pack: &mut PackSource, mut files: Vec<File>) -> bool {
    files.retain(|file| pack.file(file.path()).is_none_or(|old| old.digest() != file.digest()));
    let changed = !files.is_empty();
    pack.extend(files);
    changed
}

fn read_file(path: &Path, name: &str, buffer: &mut Vec<u8>) -> io::Result<(Option<File>, Stamp)> {
    let file = fs::File::open(path)?;
    let stamp @ Stamp { size, .. } = stamp_of(&file.metadata()?);
    buffer.clear();
    match Role::of(name) {
        None | Some(Role::Misplaced) => {}
        Some(role) if size > role.size_limit() => return Ok((File::too_large(name), stamp)),
        Some(_) => {
            buffer.reserve(size as usize);
            file.take(size).read_to_end(buffer)?;
        }
    }
    Ok((File::new(name, buffer), stamp))
}
