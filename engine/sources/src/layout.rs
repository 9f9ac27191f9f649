//! Finds the packs that a path on the command line stands for, and what lies beside them unloaded.

use std::{
    borrow::Cow,
    fs, io,
    path::{Path, PathBuf},
};

use packwright_base::{Code, Diagnostic, Place};
use packwright_loader::Role;
use walkdir::WalkDir;

use crate::{SourceError, folder::relative_name};

/// A folder or an archive that holds packs.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    /// As the user wrote it.
    pub shown: PathBuf,
    /// As it is opened.
    pub path: PathBuf,
    /// As the watcher reports it.
    pub real_path: PathBuf,
}

impl Location {
    pub(crate) fn new(shown: PathBuf, path: PathBuf) -> Result<Self, SourceError> {
        Ok(Self { real_path: path.canonicalize().map_err(SourceError::at(&shown))?, shown, path })
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (&self.shown, &self.real_path) == (&other.shown, &other.real_path)
    }

    /// What messages put before the path of a file in it.
    pub(crate) fn origin(&self) -> String {
        self.shown.to_string_lossy().trim_end_matches(std::path::is_separator).into()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub folders: Vec<Location>,
    pub archives: Vec<Location>,
    /// Warnings of files that look meant for the game, but are in no pack.
    pub strays: Vec<Diagnostic>,
    /// Folders that are not packs, but where one may appear.
    pub shelves: Vec<PathBuf>,
}

impl Layout {
    pub(crate) fn of(at: &Location) -> Result<Self, SourceError> {
        let mut layout = Self::default();
        if at.path.is_file() {
            if !is_archive(&name_of(&at.shown)) {
                return Err(SourceError::NotAFolder(at.shown.clone()));
            }
            layout.archives.push(at.clone());
            return Ok(layout);
        }
        let mut entries = entries_of(&at.path).map_err(SourceError::at(&at.shown))?;
        if entries.iter().any(|entry| is_manifest(&name_of(entry))) {
            layout.folders.push(at.clone());
            return Ok(layout);
        }
        layout.shelves.push(at.real_path.clone());
        entries.retain(|entry| !Role::is_hidden(&name_of(entry)));
        entries.sort();
        for path in entries {
            layout.add(at.shown.join(path.file_name().unwrap_or_default()), path)?;
        }
        Ok(layout)
    }

    /// Takes one entry of a folder of packs.
    fn add(&mut self, shown: PathBuf, path: PathBuf) -> Result<(), SourceError> {
        let name = name_of(&path).into_owned();
        // A folder with `content/` is a pack that has lost its manifest, which the loader should report.
        let marks_a_pack = |entry: &PathBuf| is_manifest(&name_of(entry)) || name_of(entry) == "content";
        if path.is_file() && is_archive(&name) {
            self.archives.push(Location::new(shown, path)?);
        } else if path.is_symlink() && !path.exists() {
            self.strays.push(ignored(&shown.to_string_lossy(), "this link is broken, or leads back to itself"));
        } else if !path.is_dir() {
            self.strays.extend(looks_meant_for_a_pack(&name).then(|| stray(&shown.to_string_lossy())));
        } else if entries_of(&path).map_err(SourceError::at(&shown))?.iter().any(marks_a_pack) {
            self.folders.push(Location::new(shown, path)?);
        } else {
            // A manifest first, since it says best what is wrong.
            let order =
                |entry: &walkdir::DirEntry| (!is_manifest(&name_of(entry.path())), entry.file_name().to_owned());
            let files = WalkDir::new(&path).sort_by_key(order).into_iter();
            let visible = files.filter_entry(|entry| is_worth_searching(entry.path())).flatten();
            let mut inner = visible.filter_map(|entry| relative_name(entry.path(), &path));
            let first = inner.find(|inner| looks_meant_for_a_pack(&format!("{name}/{inner}")));
            self.strays.extend(first.map(|inner| stray(&format!("{}/{inner}", shown.display()))));
            self.shelves.extend(path.canonicalize());
        }
        Ok(())
    }
}

/// Not what an editor, a build tool or the system keeps.
pub(crate) fn is_worth_searching(path: &Path) -> bool {
    !Role::is_hidden(&name_of(path)) && Role::may_hold_files(&name_of(path))
}

/// Whether a link of this name in a pack could stand for anything that is loaded. One to a licence does no harm.
pub(crate) fn may_be_loaded(name: &str) -> bool {
    let inside = ["a.toml", "a.json", "a.png", "a.html", "a/pages/a.html", "pages/a.html"];
    let is_loaded = |path: &str| Role::of(path).is_some_and(|role| role != Role::Misplaced);
    is_loaded(name) || inside.iter().any(|file| is_loaded(&format!("{name}/{file}")))
}

pub(crate) fn is_manifest(name: &str) -> bool {
    Role::of(name) == Some(Role::Manifest)
}

pub(crate) fn is_archive(name: &str) -> bool {
    has_ending(name, "zip")
}

fn has_ending(name: &str, ending: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
}

/// The roles that the file would have, if each folder on the way to it were a pack.
pub(crate) fn possible_roles(name: &str) -> impl Iterator<Item = Role> {
    let starts = std::iter::once(0).chain(name.match_indices('/').map(|(at, _)| at + 1));
    starts.filter_map(|start| Role::of(&name[start..]))
}

pub(crate) fn looks_meant_for_a_pack(name: &str) -> bool {
    // A picture in `docs/assets/` is misplaced within a pack, but beside one it is just a picture.
    is_archive(name) || possible_roles(name).any(|role| role != Role::Misplaced || has_ending(name, "toml"))
}

/// The warning for a file that is in no pack. One stands for its whole folder.
pub(crate) fn stray(shown: &str) -> Diagnostic {
    let name = shown.rsplit('/').next().unwrap_or(shown);
    if is_manifest(name) || is_archive(name) {
        let help = "packs are looked for one folder deep: move it up, or name it on the command line";
        return ignored(shown, "this pack is not loaded").with_help(help);
    }
    ignored(shown, "this file is not loaded, since it is in no pack")
        .with_help("move it into a pack, or put a pack.toml at the top of the one that it belongs to")
}

pub(crate) fn ignored(shown: &str, message: &str) -> Diagnostic {
    Diagnostic::new(Code::IgnoredFile, Place::whole(shown), message)
}

fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

pub(crate) fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
