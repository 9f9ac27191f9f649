//! A source's files, read into memory and sorted by role.

mod archive;
mod folder;
mod layout;

use std::{cmp::Reverse, collections::BTreeMap, fs, path::Path, sync::Arc};

pub(crate) use layout::Role;
use packwright_base::Id;
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use crate::{
    ImportError, Kind,
    output::{CORE, ENGINE},
    report::Notes,
};

const MAX_UNPACKED_BYTES: u64 = 4 << 30;
const MAX_TEXT_BYTES: u64 = 32 << 20;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub(crate) struct Source {
    /// The namespace that has the most files.
    pub pack_id: String,
    /// The files that are of no use, and why.
    pub notes: Notes,
    /// Each list is sorted by id.
    files: BTreeMap<Role, Vec<File>>,
}

pub(crate) struct File {
    pub path: String,
    pub id: Id,
    /// Text has lost its byte order mark.
    pub bytes: Arc<[u8]>,
}

impl File {
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, String> {
        let text = str::from_utf8(&self.bytes).map_err(|error| format!("it is not UTF-8: {error}"))?;
        serde_json::from_str(text).map_err(|error| {
            format!("it {}: {error}", if error.is_data() { "has an unexpected form" } else { "is not valid JSON" })
        })
    }
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, ImportError> {
        let metadata = fs::metadata(path).map_err(ImportError::reading(path))?;
        let entries = if metadata.is_dir() { folder::read(path)? } else { archive::read(path, metadata.len())? };
        let pack_id = main_namespace(&entries).ok_or_else(|| ImportError::NothingToImport { path: path.into() })?;
        if [CORE, ENGINE].contains(&&*pack_id) {
            return Err(ImportError::ReservedId { path: path.into(), id: pack_id });
        }

        let mut notes = Notes::default();
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for entry in entries {
            match entry {
                Entry::Usable(role, file) if file.id.namespace() == pack_id || matches!(role, Role::Tag(_)) => {
                    files.entry(role).or_default().push(file);
                }
                Entry::Usable(role, file) => {
                    let reason = format!("it belongs to `{}`, not to this pack", file.id.namespace());
                    notes.leave_out(role.kind(), &file.path, reason);
                }
                Entry::Unusable { path, kind, reason } => notes.leave_out(kind, &path, reason),
            }
        }
        for files in files.values_mut() {
            files.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        }
        Ok(Self { pack_id, notes, files })
    }

    pub(crate) fn files(&self, role: Role) -> &[File] {
        self.files.get(&role).map_or(&[], Vec::as_slice)
    }

    /// Parses every file of a role in parallel, and leaves out those that fail.
    pub(crate) fn parse<T: Send>(
        &self,
        role: Role,
        notes: &mut Notes,
        parse: impl Fn(&File) -> Result<T, String> + Sync,
    ) -> Vec<(&File, T)> {
        let results: Vec<_> = self.files(role).par_iter().map(|file| (file, parse(file))).collect();
        let mut parsed = Vec::with_capacity(results.len());
        for (file, result) in results {
            match result {
                Ok(value) => parsed.push((file, value)),
                Err(reason) => notes.leave_out(role.kind(), &file.path, reason),
            }
        }
        parsed
    }
}

/// Tags count only between namespaces that tie, since any pack may add to another's.
fn main_namespace(entries: &[Entry]) -> Option<String> {
    let mut counts = BTreeMap::<_, [usize; 2]>::new();
    for entry in entries {
        if let Entry::Usable(role, file) = entry {
            counts.entry(file.id.namespace()).or_default()[usize::from(matches!(role, Role::Tag(_)))] += 1;
        }
    }
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count)).map(|(namespace, _)| namespace.into())
}

enum Entry {
    Usable(Role, File),
    Unusable { path: String, kind: Kind, reason: String },
}

impl Entry {
    /// Calls `read` only for a file that import has a use for.
    fn read(path: String, read: impl FnOnce() -> Result<Vec<u8>, String>) -> Self {
        let (kind, reason) = match layout::classify(&path) {
            None => (Kind::Other, "import does not read this kind of file".into()),
            Some((role, Err(reason))) => (role.kind(), reason.into()),
            Some((role, Ok(id))) => match read() {
                Ok(bytes) => {
                    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).filter(|_| role.is_text()).unwrap_or(&bytes);
                    return Self::Usable(role, File { path, id, bytes: bytes.into() });
                }
                Err(cause) => (role.kind(), format!("it cannot be read: {cause}")),
            },
        };
        Self::Unusable { path, kind, reason }
    }
}

/// Refuses a source by the sizes that it lists, before any file is unpacked.
struct Limits<'a> {
    source: &'a Path,
    total: u64,
}

impl<'a> Limits<'a> {
    fn new(source: &'a Path) -> Self {
        Self { source, total: 0 }
    }

    fn admit(&mut self, entry: &str, size: u64) -> Result<(), ImportError> {
        self.total = self.total.saturating_add(size);
        if size > MAX_TEXT_BYTES && layout::classify(entry).is_some_and(|(role, _)| role.is_text()) {
            Err(ImportError::TextTooLarge { path: self.source.into(), entry: entry.into() })
        } else if self.total > MAX_UNPACKED_BYTES {
            Err(ImportError::TooLarge { path: self.source.into() })
        } else {
            Ok(())
        }
    }
}
