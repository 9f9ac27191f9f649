//! Gathers the events of one save, copy or checkout, and judges when it is over.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use hotwatch::notify::{
    EventKind,
    event::{CreateKind, ModifyKind},
};

use super::Change;

/// The quiet that ends a save: long enough for an editor, and too short to notice.
pub(super) const SAVE: Duration = Duration::from_millis(25);
/// The quiet that ends work on many files, or a deletion, which is often half of a replacement.
const BULK: Duration = Duration::from_millis(200);
/// How long to wait for a file to be closed, or for a folder to come back.
const UNFINISHED: Duration = Duration::from_secs(1);
/// Nothing delays a reload for longer: not endless writing, nor a lock that git has left behind.
const LONGEST: Duration = Duration::from_secs(10);
/// More paths than an editor's save touches.
const MANY: usize = 4;

pub(super) struct Burst {
    first: Instant,
    last: Instant,
    paths: BTreeSet<PathBuf>,
    /// Written to, and not yet closed. Only Linux tells.
    open: BTreeSet<PathBuf>,
    /// The packs, and the watched folders, that were made, removed or renamed.
    pub moved_folders: BTreeSet<PathBuf>,
    /// Whether there may be changes that sent no event.
    pub is_incomplete: bool,
}

impl Burst {
    pub(super) fn new() -> Self {
        let (now, (paths, open, moved_folders, is_incomplete)) = (Instant::now(), Default::default());
        Self { first: now, last: now, paths, open, moved_folders, is_incomplete }
    }

    pub(super) fn has_events(&self) -> bool {
        !self.paths.is_empty()
    }

    pub(super) fn add(&mut self, kind: EventKind, path: PathBuf) {
        self.last = Instant::now();
        match kind {
            EventKind::Create(CreateKind::File) | EventKind::Modify(ModifyKind::Data(_)) => {
                self.open.extend(cfg!(target_os = "linux").then(|| path.clone()));
            }
            EventKind::Modify(ModifyKind::Metadata(_)) => {}
            _ => drop(self.open.remove(&path)),
        }
        self.paths.insert(path);
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.first.elapsed() >= LONGEST
    }

    pub(super) fn is_settled(&self, git_locks: &[PathBuf]) -> bool {
        let quiet = self.last.elapsed();
        let any_gone = |paths: &BTreeSet<PathBuf>| paths.iter().any(|path| !path.exists());
        let is_unfinished = || !self.open.is_empty() || any_gone(&self.moved_folders);
        let is_bulk = || self.paths.len() > MANY || !self.moved_folders.is_empty() || any_gone(&self.paths);
        let is_fresh = |lock: &PathBuf| {
            let modified = lock.metadata().and_then(|it| it.modified());
            modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < LONGEST))
        };
        quiet >= SAVE
            && (quiet >= BULK || !is_bulk())
            && (quiet >= UNFINISHED || !is_unfinished())
            && !git_locks.iter().any(is_fresh)
    }

    pub(super) fn into_change(self) -> Change {
        if self.is_incomplete { Change::Anything } else { Change::Paths(self.paths.into_iter().collect()) }
    }
}

/// The file that exists while git changes the working tree that holds `path`.
pub(super) fn git_lock(path: &Path) -> Option<PathBuf> {
    let top = path.ancestors().find(|folder| folder.join(".git").exists())?;
    // In a linked worktree or a submodule, `.git` is a file that names the real one.
    let pointer = top.join(".git").is_file().then(|| fs::read_to_string(top.join(".git")).ok()).flatten();
    let named = pointer.as_deref().and_then(|text| text.strip_prefix("gitdir:")).map(str::trim);
    Some(top.join(named.unwrap_or(".git")).join("index.lock"))
}
