//! Waits for packs' files to change, and then for the change to be finished.
//!
//! This uses hotwatch's backend directly. Its own watches are always recursive and follow links, which suits neither a
//! pack's parent nor a link that leaves the pack, and its delay is for each file, where a checkout needs one for all.

mod burst;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant, SystemTime},
};

use hotwatch::notify::{
    self, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::{AccessKind, AccessMode, ModifyKind},
};
use packwright_loader::Role;
use walkdir::WalkDir;

use self::burst::{Burst, SAVE, git_lock};
use crate::{
    SourceError, Sources,
    folder::relative_name,
    layout::{is_archive, is_worth_searching, possible_roles},
};

/// The net under the events, which some file systems do not send.
const POLL: Duration = Duration::from_secs(2);

/// What may be different on disk.
#[derive(Debug)]
pub enum Change {
    Paths(Vec<PathBuf>),
    Anything,
}

/// Call [`Self::wait`], [`Sources::refresh`] and [`Self::follow`] in turn.
pub struct Watcher {
    backend: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    /// The paths and the packs. Their parents are watched too, but only for these.
    roots: BTreeSet<PathBuf>,
    /// Each folder with the time that it was made, which tells when it has been replaced.
    watched: BTreeMap<PathBuf, Option<SystemTime>>,
    /// A watch stays with a folder that is moved away, so then they are all made anew.
    has_stale_watches: bool,
    git_locks: Vec<PathBuf>,
    burst: Option<Burst>,
    next_poll: Instant,
}

impl Watcher {
    pub fn new(sources: &Sources) -> Result<Self, SourceError> {
        let (sender, events) = channel();
        let (backend, roots, watched, has_stale_watches, git_locks, burst) = Default::default();
        let next_poll = Instant::now() + POLL;
        let mut watcher =
            Self { backend, sender, events, roots, watched, has_stale_watches, git_locks, burst, next_poll };
        watcher.follow(sources)?;
        Ok(watcher)
    }

    /// Watches any folder that is new, or has been replaced by another of its name.
    pub fn follow(&mut self, sources: &Sources) -> Result<(), SourceError> {
        self.roots = sources.roots().collect();
        let parents = self.roots.iter().filter_map(|root| root.parent());
        let folders = parents.chain(sources.searched().map(PathBuf::as_path));
        let wanted = folders.filter_map(|path| Some((path.to_owned(), path.metadata().ok()?.created().ok()))).collect();
        if !std::mem::take(&mut self.has_stale_watches) && wanted == self.watched {
            return Ok(());
        }
        self.watched = wanted;
        let locks: BTreeSet<_> = self.roots.iter().filter_map(|root| git_lock(root)).collect();
        self.git_locks = locks.into_iter().collect();
        // Whatever changed between the reading and the watching sent no event.
        self.burst.get_or_insert_with(Burst::new).is_incomplete = true;
        let backend = self.backend.insert(notify::recommended_watcher(self.sender.clone())?);
        for folder in self.watched.keys() {
            match backend.watch(folder, RecursiveMode::NonRecursive) {
                // It has just gone, or is a parent that may not be read. Polling covers both.
                Err(notify::Error { kind: notify::ErrorKind::Io(_) | notify::ErrorKind::PathNotFound, .. }) => {}
                result => result?,
            }
        }
        Ok(())
    }

    /// Blocks until files have changed and settled, or until it is time to look anyway.
    pub fn wait(&mut self) -> Change {
        loop {
            let patience = if self.burst.is_some() { SAVE } else { self.next_poll - Instant::now() };
            let event = self.events.recv_timeout(patience).ok();
            let is_news = event.is_some_and(|event| self.take(event));
            let is_time_to_poll = Instant::now() >= self.next_poll;
            let is_over = |burst: &mut Burst| burst.is_overdue() || !is_news && burst.is_settled(&self.git_locks);
            match self.burst.take_if(is_over) {
                Some(burst) => {
                    self.has_stale_watches |= !burst.moved_folders.is_empty();
                    return burst.into_change();
                }
                None if self.burst.is_none() && is_time_to_poll => {
                    self.next_poll = Instant::now() + POLL;
                    return Change::Anything;
                }
                None => {}
            }
        }
    }

    /// Whether more has changed since [`Self::wait`] returned, so that what was read then may have been half done.
    pub fn has_news(&mut self) -> bool {
        while let Ok(event) = self.events.try_recv() {
            self.take(event);
        }
        self.burst.as_ref().is_some_and(Burst::has_events)
    }

    /// Says whether the event could make a difference.
    fn take(&mut self, event: notify::Result<Event>) -> bool {
        let Some(Event { kind, mut paths, .. }) = event.ok().filter(|event| !event.need_rescan()) else {
            self.burst.get_or_insert_with(Burst::new).is_incomplete = true;
            return true;
        };
        // Our own reads are events too.
        let is_read = kind.is_access() && kind != EventKind::Access(AccessKind::Close(AccessMode::Write));
        paths.retain(|path| !is_read && self.matters(path));
        let is_move = kind.is_create() || kind.is_remove() || matches!(kind, EventKind::Modify(ModifyKind::Name(_)));
        for path in &paths {
            let is_folder = self.roots.contains(path) || self.watched.contains_key(path) || path.is_dir();
            let burst = self.burst.get_or_insert_with(Burst::new);
            burst.add(kind, path.clone());
            if is_move && is_folder {
                burst.moved_folders.insert(path.clone());
                self.watch_while_it_fills(path);
            }
        }
        !paths.is_empty()
    }

    /// Logs, swap files and the like neither start a reload nor put one off.
    fn matters(&self, path: &Path) -> bool {
        let name =
            path.ancestors().find(|above| self.roots.contains(*above)).and_then(|root| relative_name(path, root));
        self.watched.contains_key(path)
            || name.is_some_and(|name| {
                let is_wanted = || possible_roles(&name).next().is_some() || is_archive(&name) || path.is_dir();
                name.is_empty() || !name.split('/').any(Role::is_hidden) && is_wanted()
            })
    }

    /// Otherwise a folder that is still being copied would seem quiet.
    fn watch_while_it_fills(&mut self, folder: &Path) {
        let is_inside = folder.ancestors().any(|above| self.roots.contains(above));
        let Some(backend) = self.backend.as_mut().filter(|_| is_inside) else { return };
        let is_visible_folder = |entry: &walkdir::DirEntry| {
            entry.file_type().is_dir() && (entry.depth() == 0 || is_worth_searching(entry.path()))
        };
        for entry in WalkDir::new(folder).follow_root_links(false).into_iter().filter_entry(is_visible_folder).flatten()
        {
            // `follow` watches it again once it has settled, and reports what fails then.
            let _ = backend.watch(entry.path(), RecursiveMode::NonRecursive);
        }
    }
}
