//! One pack's folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use packwright_base::Code;
use packwright_loader::{File, PackSource, Role};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::{
    SourceError,
    layout::{Location, may_be_loaded, name_of},
    stamp::Stamp,
};

#[derive(Debug)]
pub(crate) struct Folder {
    pub location: Location,
    stamps: BTreeMap<String, Stamp>,
    /// Itself and the folders in it that were searched, as the watcher reports them.
    pub searched: Vec<PathBuf>,
}

#[derive(Default)]
struct Listing {
    /// Of the files to read, sorted.
    names: Vec<String>,
    refused: Vec<File>,
    folders: Vec<PathBuf>,
}

impl Folder {
    /// With an empty pack, for [`Self::rescan`] to fill.
    pub(crate) fn new(location: Location) -> (Self, PackSource) {
        let mut pack = PackSource::default();
        pack.origin = location.origin();
        (Self { location, stamps: BTreeMap::new(), searched: Vec::new() }, pack)
    }

    /// Brings `pack` up to date with the whole folder, reading only what looks different. Says if anything changed.
    pub(crate) fn rescan(&mut self, pack: &mut PackSource) -> Result<bool, SourceError> {
        let Listing { names, refused, folders } = self.list()?;
        self.searched = folders;
        let is_stale =
            |name: &String| !self.stamps.get(name).is_some_and(|it| it.still_fits(&self.location.path.join(name)));
        let stale: Vec<String> = names.par_iter().filter(|name| is_stale(name)).cloned().collect();
        let refused_names: BTreeSet<&str> = refused.iter().map(File::path).collect();
        let is_listed =
            |name: &str| names.binary_search_by(|known| (**known).cmp(name)).is_ok() || refused_names.contains(name);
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
        self.stamps.contains_key(name)
            && fs::symlink_metadata(self.location.path.join(name)).is_ok_and(|it| it.is_file())
    }

    pub(crate) fn reread(&mut self, names: Vec<String>, pack: &mut PackSource) -> Result<bool, SourceError> {
        let read = |buffer: &mut Vec<u8>, name: String| {
            let path = self.location.path.join(&name);
            match read_file(&path, &name, buffer) {
                // It went between the listing and now. The event for that is on its way.
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
                result => result.map(|(file, stamp)| Some((file, (name, stamp)))).map_err(SourceError::at(path)),
            }
        };
        let results: Vec<_> = names.into_par_iter().map_init(Vec::new, read).collect::<Result<_, _>>()?;
        let (files, stamps): (Vec<_>, Vec<_>) = results.into_iter().flatten().unzip();
        if self.stamps.is_empty() {
            self.stamps = stamps.into_iter().collect()
        } else {
            self.stamps.extend(stamps)
        }
        Ok(update(pack, files.into_iter().flatten().collect()))
    }

    fn list(&self) -> Result<Listing, SourceError> {
        let Location { path: top, real_path, .. } = &self.location;
        let (mut listing, mut linked) =
            (Listing { folders: vec![real_path.clone()], ..Listing::default() }, BTreeSet::new());
        let mut walk = WalkDir::new(top).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = walk.next() {
            let path = entry.as_ref().map_or_else(|error| error.path().unwrap_or(top), |entry| entry.path());
            let name = relative_name(path, top).unwrap_or_default();
            let is_hidden = !name.is_empty() && Role::is_hidden(&name_of(path));
            let is_folder = entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir());
            let matters = || Role::of(&name).is_some() || Role::may_hold_files(&name);
            let leaves = |entry: &walkdir::DirEntry| {
                entry.path_is_symlink() && !entry.path().canonicalize().is_ok_and(|real| real.starts_with(real_path))
            };
            let problem = match &entry {
                _ if is_hidden || !matters() => None,
                Ok(entry) if leaves(entry) => {
                    may_be_loaded(&name).then_some("this link leads out of the pack's folder")
                }
                // Links to links could otherwise multiply a few folders without bound.
                Ok(entry) if is_folder && entry.path_is_symlink() && !linked.insert(path.canonicalize().ok()) => {
                    may_be_loaded(&name).then_some("another link already leads to this folder")
                }
                Ok(entry) if is_folder => {
                    listing.folders.extend((!entry.path_is_symlink()).then(|| real_path.join(&name)));
                    continue;
                }
                Ok(_) if Role::of(&name).is_none() => continue,
                Ok(entry) if !entry.file_type().is_file() => Some("this is not a plain file"),
                Ok(_) if top.join(&name) != path => Some("this file's name is not Unicode"),
                Ok(_) => {
                    listing.names.push(name);
                    continue;
                }
                Err(_) if path.is_symlink() => {
                    may_be_loaded(&name).then_some("this link is broken, or leads back to a folder above it")
                }
                Err(error) if error.io_error().is_some_and(|it| it.kind() == io::ErrorKind::NotFound) => None,
                Err(_) => return Err(SourceError::at(path.to_owned())(entry.expect_err("matched above").into())),
            };
            listing.refused.extend(problem.map(|problem| File::refused(&name, Code::UnreadableFile, problem.into())));
            if is_folder {
                walk.skip_current_dir();
            }
        }
        listing.names.sort_unstable();
        Ok(listing)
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
    let stamp @ Stamp { size, .. } = Stamp::of(&file.metadata()?);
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
