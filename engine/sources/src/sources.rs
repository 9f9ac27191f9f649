use std::path::{Path, PathBuf};

use packwright_loader::{PackSource, Role};

use crate::{
    Change, SourceError,
    folder::{Folder, packs_at, relative_name},
};

/// The packs at some paths, and the built-in packs that may fill in their dependencies.
#[derive(Debug)]
pub struct Sources {
    paths: Vec<PathBuf>,
    /// One for each of the first of `packs`. The built-in packs follow.
    folders: Vec<Folder>,
    packs: Vec<PackSource>,
    /// Whether a pack is different since the caller was last told. It outlives a refresh that fails halfway.
    changed: bool,
}

impl Sources {
    /// Each path is a pack or a folder of packs. No paths means all the built-in packs.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, SourceError> {
        let built_in = packwright_packs::all().map(|(id, files)| {
            let mut pack = PackSource::from_files(&format!("<built in>/{id}"), files);
            pack.on_demand = !paths.is_empty();
            pack
        });
        let paths = paths.iter().map(|path| path.as_ref().into()).collect();
        let mut sources = Self { paths, folders: Vec::new(), packs: built_in.collect(), changed: false };
        sources.refresh(&Change::Anything)?;
        Ok(sources)
    }

    pub fn packs(&self) -> &[PackSource] {
        &self.packs
    }

    /// The paths as they were given.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub(crate) fn real_folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().map(|folder| &*folder.real_path)
    }

    /// Loads the built-in packs whether or not a pack depends on them, except those whose ids are in `replaced`.
    pub fn include_built_in(&mut self, replaced: &[String]) {
        for ((id, _), pack) in packwright_packs::all().zip(&mut self.packs[self.folders.len()..]) {
            pack.on_demand = replaced.iter().any(|other| other == id);
        }
    }

    /// Reads what `change` may have touched, and says whether any pack is now different.
    pub fn refresh(&mut self, change: &Change) -> Result<bool, SourceError> {
        match change {
            Change::Paths(paths) => self.reread(paths)?,
            Change::Anything => self.rescan()?,
        }
        Ok(std::mem::take(&mut self.changed))
    }

    fn reread(&mut self, paths: &[PathBuf]) -> Result<(), SourceError> {
        let mut must_rescan = false;
        for path in paths {
            let owner =
                self.folders.iter().enumerate().find_map(|(n, it)| Some((n, relative_name(path, &it.real_path)?)));
            match owner {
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
        let mut wanted: Vec<(Folder, PackSource)> = Vec::new();
        for path in self.paths.iter().map(|path| packs_at(path)).collect::<Result<Vec<_>, _>>()?.concat() {
            let (folder, pack) = Folder::open(&path)?;
            if wanted.iter().all(|(other, _)| other.real_path != folder.real_path) {
                wanted.push((folder, pack));
            }
        }
        if !wanted.iter().map(|(folder, _)| &*folder.real_path).eq(self.real_folders()) {
            self.changed = true;
            let (folders, packs): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
            self.packs.splice(..self.folders.len(), packs);
            self.folders = folders;
        }
        for (folder, pack) in self.folders.iter_mut().zip(&mut self.packs) {
            self.changed |= folder.rescan(pack)?;
        }
        Ok(())
    }
}
