//! Pieces of content on disk, each named by its hash. A cache that fails costs only a download.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::PathBuf,
    time::SystemTime,
};

use crate::{files, wire::Piece};

/// A file takes at least one block of a disk.
const BLOCK: u64 = 4096;

#[derive(Clone)]
pub(super) struct Cache {
    pub folder: PathBuf,
    pub limit: u64,
}

fn on_disk(size: u64) -> u64 {
    size.max(1).next_multiple_of(BLOCK)
}

impl Cache {
    fn path(&self, piece: Piece) -> PathBuf {
        self.folder.join(blake3::Hash::from(piece.digest.0).to_string())
    }

    /// None unless it is there and whole.
    pub(super) fn get(&self, piece: Piece) -> Option<Vec<u8>> {
        let (file, mut bytes) = (File::options().read(true).write(true).open(self.path(piece)).ok()?, Vec::new());
        (&file).take(piece.size.into()).read_to_end(&mut bytes).ok()?;
        // The time says which pieces were used last.
        _ = file.set_modified(SystemTime::now());
        Some(bytes).filter(|bytes| piece.is(bytes))
    }

    pub(super) fn put(&self, piece: Piece, bytes: &[u8]) -> io::Result<()> {
        let path = self.path(piece);
        files::stage(&path, bytes)?.persist(path)?;
        Ok(())
    }

    /// Deletes what has gone unused for longest, until these fit. False if they never would.
    pub(super) fn make_room(&self, pieces: &[Piece]) -> bool {
        let Some(spare) = self.limit.checked_sub(pieces.iter().map(|it| on_disk(it.size.into())).sum()) else {
            return false;
        };
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, on_disk(metadata.len()), entry.path()))
        };
        let mut all = Vec::from_iter(fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(describe));
        all.sort_unstable();
        let mut kept = 0;
        for (_, size, path) in all.into_iter().rev() {
            kept += size;
            if kept > spare {
                _ = fs::remove_file(path);
            }
        }
        true
    }
}
