use std::path::{Path, PathBuf};

use packwright_base::Diagnostic;
use packwright_loader::{File, PackSource, Role};

use crate::{
    Change, SourceError,
    archive::Archive,
    folder::{Folder, relative_name},
    layout::{Layout, Location},
};

/// The packs at some paths, and the built-in packs that may fill in their dependencies.
#[derive(Debug)]
pub struct Sources {
    paths: Vec<PathBuf>,
    /// What relative paths start from after the first look, since the working folder may itself be replaced.
    base: PathBuf,
    folders: Vec<Folder>,
    archives: Vec<Archive>,
    /// One for each of `folders`, then those of `archives`, then the built-in packs.
    packs: Vec<PackSource>,
    built_in_count: usize,
    shelves: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
    /// Whether a pack is different since the caller was last told. It outlives a refresh that fails halfway.
    changed: bool,
    /// Whether the last refresh went through, so that the next need only look at what has changed.
    is_whole: bool,
}

impl Sources {
    /// Each path is a pack, a zip of packs, or a folder of either. No paths means all the built-in packs.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, SourceError> {
        let mut sources = Self::unread(paths);
        sources.refresh(&Change::Anything)?;
        Ok(sources)
    }

    /// For a caller that goes on if the first [`Self::refresh`] fails.
    pub fn unread(paths: &[impl AsRef<Path>]) -> Self {
        let built_in = packwright_packs::all().map(|(id, files)| {
            let mut pack = PackSource::from_files(&format!("<built in>/{id}"), files);
            pack.on_demand = !paths.is_empty();
            pack
        });
        let packs: Vec<_> = built_in.collect();
        let paths = paths.iter().map(|path| path.as_ref().into()).collect();
        let (base, folders, archives, shelves, warnings, changed, is_whole) = Default::default();
        Self {
            paths,
            base,
            folders,
            archives,
            built_in_count: packs.len(),
            packs,
            shelves,
            warnings,
            changed,
            is_whole,
        }
    }

    pub fn packs(&self) -> &[PackSource] {
        &self.packs
    }

    /// Of files that look meant for the game but are in no pack, so that the loader never sees them.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The paths as they were given.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Where each path and each pack is, or would be if it came back.
    pub(crate) fn roots(&self) -> impl Iterator<Item = PathBuf> {
        let given = self.paths.iter().map(|path| self.base.join(path)).flat_map(|path| {
            let unfollowed = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
            [path.canonicalize().ok(), unfollowed()]
        });
        let found = self.folders.iter().map(|it| &it.location).chain(self.archives.iter().map(|it| &it.location));
        given.flatten().chain(found.map(|location| location.real_path.clone()))
    }

    /// The folders whose entries make a difference.
    pub(crate) fn searched(&self) -> impl Iterator<Item = &PathBuf> {
        self.shelves.iter().chain(self.folders.iter().flat_map(|folder| &folder.searched))
    }

    /// Loads the built-in packs whether or not a pack depends on them, except those whose ids are in `replaced`.
    pub fn include_built_in(&mut self, replaced: &[String]) {
        let first = self.packs.len() - self.built_in_count;
        for ((id, _), pack) in packwright_packs::all().zip(&mut self.packs[first..]) {
            pack.on_demand = replaced.iter().any(|other| other == id);
        }
    }

    /// Reads what `change` may have touched, and says whether any pack is now different.
    pub fn refresh(&mut self, change: &Change) -> Result<bool, SourceError> {
        let was_whole = std::mem::take(&mut self.is_whole);
        let result = match change {
            Change::Paths(paths) if was_whole => self.reread(paths),
            _ => self.rescan(),
        };
        if self.base.as_os_str().is_empty() {
            self.base = std::env::current_dir().unwrap_or_default();
        }
        result?;
        self.is_whole = true;
        Ok(std::mem::take(&mut self.changed))
    }

    fn reread(&mut self, paths: &[PathBuf]) -> Result<(), SourceError> {
        let mut must_rescan = false;
        for path in paths {
            let mut folders = self.folders.iter().enumerate();
            match folders.find_map(|(number, it)| Some((number, relative_name(path, &it.location.real_path)?))) {
                Some((number, name)) if self.folders[number].knows(&name) => {
                    self.changed |= self.folders[number].reread(vec![name], &mut self.packs[number])?;
                }
                Some((_, name)) if name.split('/').any(Role::is_hidden) => {}
                // Editors save by renaming, and a checkout replaces whole folders.
                _ => must_rescan = true,
            }
        }
        if must_rescan { self.rescan() } else { Ok(()) }
    }

    fn rescan(&mut self) -> Result<(), SourceError> {
        let (mut folders, mut archives, mut shelves, mut warnings) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut without_folders = Vec::new();
        for shown in &self.paths {
            let layout = Layout::of(&Location::new(shown.clone(), self.base.join(shown))?)?;
            if layout.folders.is_empty() {
                without_folders.push((shown.clone(), layout.archives.clone()));
            }
            add_new(&mut folders, layout.folders);
            add_new(&mut archives, layout.archives);
            shelves.extend(layout.shelves);
            warnings.extend(layout.strays);
        }
        self.shelves = shelves;
        self.rescan_folders(folders)?;
        self.rescan_archives(archives)?;

        let from_archives = self.archives.iter().flat_map(|archive| archive.diagnostics.iter().cloned());
        let (errors, others): (Vec<_>, Vec<_>) = from_archives.partition(Diagnostic::is_error);
        warnings.extend(others);
        warnings.sort_by(|a, b| a.place.path().cmp(b.place.path()));
        warnings.dedup_by(|a, b| a.place.path() == b.place.path());
        self.changed |= !warnings.iter().map(ToString::to_string).eq(self.warnings.iter().map(ToString::to_string));
        self.warnings = warnings;

        let holds_packs = |location: &Location| {
            let mut same = self.archives.iter().filter(|archive| archive.location.real_path == location.real_path);
            same.any(|archive| archive.is_refused() || !archive.packs.is_empty())
        };
        match without_folders.into_iter().find(|(_, archives)| !archives.iter().any(holds_packs)) {
            Some((path, _)) => Err(SourceError::NoPack(path)),
            None if errors.is_empty() => Ok(()),
            None => Err(SourceError::Refused(errors)),
        }
    }

    fn rescan_folders(&mut self, wanted: Vec<Location>) -> Result<(), SourceError> {
        let packs: Vec<_> = self.packs.drain(..self.folders.len()).collect();
        let mut known: Vec<_> = self.folders.drain(..).zip(packs).collect();
        for location in wanted {
            let found = known.iter().position(|(folder, _)| folder.location.is_same(&location));
            let (mut folder, pack) = found.map_or_else(|| Folder::new(location.clone()), |at| known.swap_remove(at));
            folder.location = location;
            self.changed |= found.is_none();
            self.packs.insert(self.folders.len(), pack);
            self.folders.push(folder);
        }
        self.changed |= !known.is_empty();
        for (folder, pack) in self.folders.iter_mut().zip(&mut self.packs) {
            self.changed |= folder.rescan(pack)?;
        }
        Ok(())
    }

    fn rescan_archives(&mut self, wanted: Vec<Location>) -> Result<(), SourceError> {
        let mut known = std::mem::take(&mut self.archives);
        for location in wanted {
            let found = known.iter().position(|archive| archive.location.is_same(&location) && archive.is_current());
            self.archives.push(found.map_or_else(|| Archive::read(location), |at| Ok(known.swap_remove(at)))?);
        }
        let place = self.folders.len()..self.packs.len() - self.built_in_count;
        let packs = || self.archives.iter().flat_map(|archive| &archive.packs);
        if !packs().map(identity).eq(self.packs[place.clone()].iter().map(identity)) {
            self.packs.splice(place, packs().cloned());
            self.changed = true;
        }
        Ok(())
    }
}

/// A pack that is named twice loads once.
fn add_new(all: &mut Vec<Location>, found: Vec<Location>) {
    for location in found {
        if all.iter().all(|other| other.real_path != location.real_path) {
            all.push(location);
        }
    }
}

fn identity(pack: &PackSource) -> impl PartialEq + use<> {
    (pack.origin.clone(), pack.files().map(File::digest).collect::<Vec<_>>())
}
