//! An archive's table of contents, checked before anything is unpacked.

use std::{collections::BTreeMap, fs, io::BufReader};

use packwright_base::{Code, Diagnostic, Place};
use packwright_loader::{Role, limits::NESTING};
use zip::{
    read::{OwnedZipFileEntry, ZipFileEntry},
    result::ZipError,
    unstable::read::ZipIterable,
};

use crate::limits::*;

/// The files that are not hidden, each under the one spelling of its path.
pub(super) type Listing = BTreeMap<String, OwnedZipFileEntry>;

pub(super) fn list(file: fs::File, archive_bytes: u64, origin: &str) -> Result<Listing, Box<Diagnostic>> {
    let refuse = |code, message: String| Box::new(Diagnostic::new(code, Place::whole(origin), message));
    let damaged = |error: ZipError| refuse(Code::UnreadableFile, format!("this is not a whole zip archive ({error})"));
    // `ZipArchive` would merge duplicate names, and make room for every entry before they could be counted.
    let mut archive = ZipIterable::try_new(BufReader::with_capacity(512, file), Default::default()).map_err(damaged)?;
    if archive.len() > ARCHIVE_ENTRIES {
        let message = format!("this archive has {} entries, and the limit is {ARCHIVE_ENTRIES}", archive.len());
        return Err(refuse(Code::Limit, message));
    }
    let (mut listing, mut totals) = (Listing::new(), Totals::default());
    for entry in archive.files().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let name = one_spelling(&entry.name().map_err(damaged)?).map_err(|(code, message)| refuse(code, message))?;
        let place = Place::whole(format!("{origin}/{name}"));
        let refuse = |code, message: &str| Err(Box::new(Diagnostic::new(code, place, message)));
        if let Some((code, message)) = totals.add(&entry, archive_bytes) {
            return refuse(code, &message);
        }
        if !entry.is_dir() && !name.split('/').any(Role::is_hidden) && listing.insert(name, entry.into()).is_some() {
            return refuse(Code::UnreadableFile, "the archive holds two files of this name");
        }
    }
    Ok(listing)
}

/// With `/` between its parts, whichever system wrote it.
fn one_spelling(written: &str) -> Result<String, (Code, String)> {
    let parts: Vec<_> = written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let has_drive = matches!(written.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let shown = &written[..written.floor_char_boundary(120)];
    if written.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        return Err((Code::UnreadableFile, format!("the path {shown:?} in this archive leads out of the pack")));
    }
    if written.len() > ARCHIVE_PATH_BYTES || parts.len() > NESTING {
        let limits = format!("{ARCHIVE_PATH_BYTES} bytes or {NESTING} folders");
        return Err((Code::Limit, format!("the path {shown:?}… in this archive is over the limit of {limits}")));
    }
    Ok(parts.join("/"))
}

/// Of the sizes that the archive states. Unpacking holds each file to its own.
#[derive(Default)]
struct Totals {
    packed: u64,
    unpacked: u64,
    /// Only the files over [`ARCHIVE_RATIO`] count, so that other files cannot dilute a bomb.
    swollen: u64,
}

impl Totals {
    /// Says what is wrong, if this entry takes a total too far.
    fn add(&mut self, entry: &ZipFileEntry<'_>, archive_bytes: u64) -> Option<(Code, String)> {
        self.packed = self.packed.saturating_add(entry.compressed_size());
        self.unpacked = self.unpacked.saturating_add(entry.size());
        if entry.size() / ARCHIVE_RATIO > entry.compressed_size() {
            self.swollen = self.swollen.saturating_add(entry.size());
        }
        if self.unpacked > ARCHIVE_BYTES {
            let limit = ARCHIVE_BYTES >> 30;
            Some((Code::Limit, format!("with this file, the archive unpacks to more than the limit of {limit} GiB")))
        } else if self.swollen > ARCHIVE_SWOLLEN_BYTES {
            let message = format!(
                "this looks like a zip bomb: files that grow over {ARCHIVE_RATIO} times unpack to more than the \
                 limit of {} MiB",
                ARCHIVE_SWOLLEN_BYTES >> 20
            );
            Some((Code::Limit, message))
        } else if self.packed > archive_bytes {
            let message = "with this file, the archive's files take more room than it has: they overlap, or it \
                           states their sizes wrongly";
            Some((Code::UnreadableFile, message.into()))
        } else {
            None
        }
    }
}
