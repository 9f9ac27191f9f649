use std::{
    fs,
    path::Path,
    time::{Duration, SystemTime},
};

/// File times move in steps, so a second write this soon after the first may leave them the same.
const CLOCK_STEP: Duration = Duration::from_millis(20);

/// What tells, without reading a file, that it may have changed.
#[derive(Debug, PartialEq)]
pub(crate) struct Stamp {
    pub size: u64,
    modified: Option<SystemTime>,
    /// Copying and unpacking can keep the size and the time, but not the inode and its own time of change.
    #[cfg(unix)]
    inode: (u64, i64, i64),
    is_too_fresh: bool,
}

impl Stamp {
    pub(crate) fn of(metadata: &fs::Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let modified = metadata.modified().ok();
        Self {
            size: metadata.len(),
            modified,
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
            is_too_fresh: modified.is_none_or(|time| time.elapsed().is_ok_and(|age| age < CLOCK_STEP)),
        }
    }

    /// Whether the file at `path` is surely as it was when stamped.
    pub(crate) fn still_fits(&self, path: &Path) -> bool {
        !self.is_too_fresh && fs::metadata(path).is_ok_and(|now| Self::of(&now) == *self)
    }
}
