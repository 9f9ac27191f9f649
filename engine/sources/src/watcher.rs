use std::{
    path::PathBuf,
    sync::mpsc::{Receiver, Sender, channel},
    time::Duration,
};

use hotwatch::{Event, Hotwatch};

use crate::{SourceError, Sources};

/// Long enough for an editor to finish a save, and too short to notice.
const SETTLE: Duration = Duration::from_millis(25);
/// The net under the events, which some file systems do not send.
const POLL: Duration = Duration::from_secs(2);

/// What may be different on disk.
#[derive(Debug)]
pub enum Change {
    Paths(Vec<PathBuf>),
    Anything,
}

/// Waits for packs' files to change.
pub struct Watcher {
    hotwatch: Hotwatch,
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// Each folder with the time that it was made, which tells when it has been replaced.
    watched: Vec<(PathBuf, Option<std::time::SystemTime>)>,
}

impl Watcher {
    pub fn new(sources: &Sources) -> Result<Self, SourceError> {
        let (sender, events) = channel();
        let mut watcher =
            Self { hotwatch: Hotwatch::new_with_custom_delay(SETTLE)?, sender, events, watched: Vec::new() };
        watcher.follow(sources)?;
        Ok(watcher)
    }

    /// Watches any pack folder that is new, or has been replaced by another of its name.
    pub fn follow(&mut self, sources: &Sources) -> Result<(), SourceError> {
        let created = |path: &std::path::Path| path.metadata().and_then(|it| it.created()).ok();
        let folders: Vec<_> =
            sources.real_folders().filter(|path| path.exists()).map(|path| (path.to_owned(), created(path))).collect();
        let before = std::mem::replace(&mut self.watched, folders);
        for (path, _) in self.watched.iter().filter(|folder| !before.contains(folder)) {
            let sender = self.sender.clone();
            self.hotwatch.watch(path, move |event: Event| {
                // Our own reads are events too. A failed send means that the watcher is being dropped.
                if !event.kind.is_access() {
                    let _ = sender.send(event);
                }
            })?;
        }
        Ok(())
    }

    /// Blocks until there are events, or until it is time to look anyway.
    pub fn wait(&mut self) -> Change {
        let Ok(first) = self.events.recv_timeout(POLL) else { return Change::Anything };
        // Events that settled together arrive together.
        let rest = std::iter::from_fn(|| self.events.recv_timeout(Duration::from_millis(1)).ok());
        let events: Vec<Event> = [first].into_iter().chain(rest.take(10_000)).collect();
        if events.iter().any(|event| event.need_rescan()) {
            return Change::Anything;
        }
        let mut paths: Vec<PathBuf> = events.into_iter().flat_map(|event| event.paths).collect();
        paths.sort_unstable();
        paths.dedup();
        Change::Paths(paths)
    }
}
