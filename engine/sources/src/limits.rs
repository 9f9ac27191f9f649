//! The most that an archive may hold. Each is far above real use, and is judged from its table of contents.

/// Of all its files, unpacked.
pub const ARCHIVE_BYTES: u64 = 4 << 30;
pub const ARCHIVE_ENTRIES: usize = 250_000;
pub const ARCHIVE_PATH_BYTES: usize = 1024;
/// A file that grows more than this many times when it is unpacked is swollen. Real text grows about tenfold.
pub const ARCHIVE_RATIO: u64 = 50;
/// Of all its swollen files, unpacked.
pub const ARCHIVE_SWOLLEN_BYTES: u64 = 8 << 20;
