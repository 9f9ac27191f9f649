//! One source's files, read into memory.

mod archive;
mod folder;
mod identity;
mod layout;
mod lenient;
mod overlay;

use std::{
    collections::{BTreeMap, btree_map::Entry},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

pub(crate) use layout::Role;
use packwright_base::Id;
use packwright_loader::limits;
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use crate::{
    ImportError, Kind, Note,
    Outcome::{Guessed, LeftOut},
    output::{CORE, ENGINE},
};

const MAX_UNPACKED_BYTES: u64 = 4 << 30;

#[derive(Default)]
pub(crate) struct Source {
    /// None for a mod that the map assumes.
    pub path: Option<PathBuf>,
    /// Its main namespace.
    pub pack_id: String,
    /// The mods that its metadata says it holds.
    pub mod_ids: Vec<String>,
    pub files: Vec<File>,
    pub notes: Vec<Note>,
    /// How many Java classes it has. Naming each would bury the report.
    pub classes: usize,
}

pub(crate) struct File {
    pub path: String,
    pub role: Role,
    /// The id that Minecraft knows it by.
    pub id: Id,
    /// Its id among the packs. It differs from `id` in a namespace other than its source's main one.
    pub home: Id,
    /// The number of its source's pack.
    pub pack: usize,
    /// Text is UTF-8 without a byte order mark, and strict JSON if it could be mended.
    pub bytes: Arc<[u8]>,
}

impl File {
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_slice(&self.bytes).map_err(|error| {
            format!("it {}: {error}", if error.is_data() { "has an unexpected form" } else { "is not valid JSON" })
        })
    }
}

/// The files of a folder or an archive, not yet read.
struct Listing {
    /// Paths and sizes.
    entries: Vec<(String, u64)>,
    read: Box<dyn Fn(usize) -> Result<Vec<u8>, String> + Sync>,
}

impl Listing {
    fn read_within(&self, nth: usize, limit: u64) -> Result<Vec<u8>, String> {
        if self.entries[nth].1 > limit {
            return Err(format!("it is larger than {} MiB", limit >> 20));
        }
        (self.read)(nth).map_err(|cause| format!("it cannot be read: {cause}"))
    }
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, ImportError> {
        let metadata = fs::metadata(path).map_err(ImportError::reading(path))?;
        let listing = if metadata.is_dir() { folder::list(path)? } else { archive::list(path, metadata.len())? };
        if listing.entries.iter().fold(0u64, |total, (_, size)| total.saturating_add(*size)) > MAX_UNPACKED_BYTES {
            return Err(ImportError::TooLarge { path: path.into() });
        }
        let wrapper = layout::wrapper(listing.entries.iter().map(|(path, _)| path.as_str()));
        let mut source = Self { path: Some(path.into()), ..Self::default() };

        let mut overlays = Vec::new();
        let mut others = Vec::new();
        for (nth, (path, _)) in listing.entries.iter().enumerate().filter(|(_, (path, _))| !layout::is_litter(path)) {
            let text = || listing.read_within(nth, limits::TEXT_BYTES).map(|bytes| lenient::mend(&bytes).0);
            let read = match path.strip_prefix(wrapper).unwrap_or(path) {
                "pack.mcmeta" => text().and_then(|text| overlay::newest(&text)).map(|found| overlays = found),
                name if identity::METADATA.contains(&name) => {
                    text().and_then(|text| identity::mod_ids(name, &text)).map(|ids| source.mod_ids.extend(ids))
                }
                name => {
                    others.push((nth, name));
                    continue;
                }
            };
            source.notes.extend(read.err().map(|reason| Note::new(LeftOut, Kind::Other, path, reason)));
        }
        let chosen = source.choose(others, &overlays);
        source.read_files(&listing, chosen);

        let pack_id = identity::main_namespace(&source.files, &source.mod_ids);
        source.pack_id = pack_id.ok_or_else(|| ImportError::NothingToImport { path: path.into() })?;
        if [CORE, ENGINE].contains(&&*source.pack_id) {
            return Err(ImportError::ReservedId { path: path.into(), id: source.pack_id });
        }
        Ok(source)
    }

    /// The one entry for each role and id.
    fn choose<'a>(&mut self, entries: Vec<(usize, &'a str)>, overlays: &[String]) -> Vec<(Role, Id, usize, &'a str)> {
        let mut chosen = BTreeMap::new();
        for (nth, path) in entries {
            let (top, rest) = path.split_once('/').unwrap_or_default();
            let overlay = overlays.iter().rev().position(|overlay| overlay == top);
            let Some(place) = layout::classify(if overlay.is_some() { rest } else { path }) else {
                self.pass_over(path);
                continue;
            };
            let mut leave_out = |path, reason| self.notes.push(Note::new(LeftOut, place.role.kind(), path, reason));
            let rival = ((overlay.unwrap_or(usize::MAX), place.precedence, has_capitals(path)), path, nth);
            match place.id.map(|id| chosen.entry((place.role, id))) {
                Err(reason) => leave_out(path, reason),
                Ok(Entry::Vacant(vacant)) => _ = vacant.insert(rival),
                Ok(Entry::Occupied(mut first)) => {
                    let (_, loser, _) = if rival < *first.get() { first.insert(rival) } else { rival };
                    leave_out(loser, "an overlay, a newer folder or a name in lower case has a file of the same id");
                }
            }
        }
        chosen.into_iter().map(|((role, id), (_, path, nth))| (role, id, nth, path)).collect()
    }

    fn pass_over(&mut self, path: &str) {
        let nested = path.split_once('/').and_then(|(_, rest)| layout::classify(rest));
        let (kind, reason) = match (path.rsplit('.').next(), nested) {
            (Some("class"), _) => return self.classes += 1,
            (Some("jar" | "zip"), _) => {
                (Kind::Other, "it is an archive of its own: unpack it, and give it as a source")
            }
            (_, Some(place)) => (place.role.kind(), "its top folder is no overlay for the source's newest format"),
            _ => (Kind::Other, "import does not read this kind of file"),
        };
        self.notes.push(Note::new(LeftOut, kind, path, reason));
    }

    fn read_files(&mut self, listing: &Listing, chosen: Vec<(Role, Id, usize, &str)>) {
        let read = |(role, id, nth, path): (Role, Id, usize, &str)| {
            let limit = if role.is_text() { limits::TEXT_BYTES } else { limits::BINARY_BYTES };
            let bytes =
                listing.read_within(nth, limit).map_err(|reason| Note::new(LeftOut, role.kind(), path, reason))?;
            let (bytes, guess) = if role.is_text() { lenient::mend(&bytes) } else { (bytes, None) };
            Ok((File { path: path.into(), role, home: id.clone(), id, pack: 0, bytes: bytes.into() }, guess))
        };
        for result in chosen.into_par_iter().map(read).collect::<Vec<_>>() {
            match result {
                Ok((file, guess)) => {
                    let folded = has_capitals(&file.path).then_some("its name is read in lower case");
                    let guesses = guess.into_iter().chain(folded);
                    self.notes.extend(guesses.map(|guess| Note::new(Guessed, file.role.kind(), &file.path, guess)));
                    self.files.push(file);
                }
                Err(note) => self.notes.push(note),
            }
        }
    }
}

fn has_capitals(path: &str) -> bool {
    path.bytes().any(|byte| byte.is_ascii_uppercase())
}
