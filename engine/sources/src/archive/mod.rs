//! A zip archive of one pack or several. It is taken or refused as a whole.

mod listing;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, BufReader, Read},
};

use packwright_base::{Code, Diagnostic, Place};
use packwright_loader::{File, PackSource, Role};
use rayon::prelude::*;
use zip::{ZipReadOptions, read::ZipFileEntry};

use self::listing::{Listing, list};
use crate::{
    SourceError,
    layout::{Location, ignored, is_manifest, looks_meant_for_a_pack, may_be_loaded, stray},
    stamp::Stamp,
};

#[derive(Debug)]
pub(crate) struct Archive {
    pub location: Location,
    stamp: Stamp,
    pub packs: Vec<PackSource>,
    /// Warnings of what is in no pack, or the error for which the archive is refused.
    pub diagnostics: Vec<Diagnostic>,
}

impl Archive {
    pub(crate) fn read(location: Location) -> Result<Self, SourceError> {
        let opened = fs::File::open(&location.path).and_then(|file| Ok((Stamp::of(&file.metadata()?), file)));
        let (stamp, file) = opened.map_err(SourceError::at(&location.shown))?;
        let listing = list(file, stamp.size, &location.origin());
        let mut archive = Self { location, stamp, packs: Vec::new(), diagnostics: Vec::new() };
        if let Err(refusal) = listing.and_then(|listing| archive.unpack(&listing)) {
            (archive.packs, archive.diagnostics) = (Vec::new(), vec![*refusal]);
        }
        Ok(archive)
    }

    pub(crate) fn is_current(&self) -> bool {
        self.stamp.still_fits(&self.location.path)
    }

    pub(crate) fn is_refused(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// A pack is the outermost folder with a manifest, so any wrapping folders make no difference.
    fn unpack(&mut self, listing: &Listing) -> Result<(), Box<Diagnostic>> {
        let origin = self.location.origin();
        let manifests = listing.keys().map(|name| name.split_at(name.rfind('/').map_or(0, |at| at + 1)));
        let tops: BTreeSet<&str> = manifests.filter(|(_, file)| is_manifest(file)).map(|(top, _)| top).collect();
        let (mut packs, mut stray_folders) = (BTreeMap::<&str, Vec<_>>::new(), BTreeSet::new());
        for (name, entry) in listing {
            let ends = std::iter::once(0).chain(name.match_indices('/').map(|(at, _)| at + 1));
            let mut folders = ends.map(|end| &name[..end]);
            if let Some(top) = folders.clone().find(|folder| tops.contains(folder)) {
                packs.entry(top).or_default().push((&name[top.len()..], entry));
            } else if !tops.is_empty() && looks_meant_for_a_pack(name) && stray_folders.insert(folders.next_back()) {
                self.diagnostics.push(stray(&format!("{origin}/{name}")));
            }
        }
        if packs.is_empty() {
            self.diagnostics.push(ignored(&origin, "this archive is not loaded, since it has no pack.toml"));
        }
        for (top, entries) in packs {
            let mut pack = PackSource::default();
            pack.origin = format!("{origin}/{top}").trim_end_matches('/').into();
            let open = || fs::File::open(&self.location.path).map(BufReader::new);
            let results: Vec<_> = entries
                .par_iter()
                .map_init(open, |reader, (name, entry)| {
                    let reader = reader.as_mut().map_err(|error| io::Error::from(error.kind()));
                    reader.and_then(|reader| unpack_file(reader, name, entry.as_ref())).map_err(|cause| {
                        let place = Place::whole(format!("{}/{name}", pack.origin));
                        let message = format!("this file cannot be unpacked: {cause}");
                        Box::new(Diagnostic::new(Code::UnreadableFile, place, message))
                    })
                })
                .collect();
            pack.extend(results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
            self.packs.push(pack);
        }
        Ok(())
    }
}

fn unpack_file(reader: &mut BufReader<fs::File>, name: &str, entry: ZipFileEntry<'_>) -> io::Result<Option<File>> {
    let role = Role::of(name);
    if entry.is_symlink() && may_be_loaded(name) {
        return Err(io::Error::other("it is a link, and links in an archive are not followed"));
    }
    let mut bytes = Vec::new();
    match role {
        None | Some(Role::Misplaced) => {}
        Some(role) if entry.size() > role.size_limit() => return Ok(File::too_large(name)),
        Some(_) => {
            let stated = entry.size();
            entry.with_reader(reader, ZipReadOptions::new())?.take(stated + 1).read_to_end(&mut bytes)?;
            if bytes.len() as u64 != stated {
                return Err(io::Error::other("its size is not what the archive states"));
            }
        }
    }
    Ok(File::new(name, &bytes))
}
