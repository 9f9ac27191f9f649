//! The folder whose pages win over the packs'.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, SystemTime},
};

use packwright_client::Client;
use packwright_loader::{Role, limits, override_pages};
use walkdir::WalkDir;

const POLL: Duration = Duration::from_millis(250);

/// Each is named `PACK/FILE`.
type Files = Vec<(String, Vec<u8>)>;
type Listing = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// It need not exist, so it is polled and not watched.
pub(crate) struct OverrideFolder(Receiver<Option<Files>>);

impl OverrideFolder {
    pub(crate) fn watch(folder: PathBuf) -> Self {
        let (sender, receiver) = mpsc::sync_channel(1);
        let mut known = list(&folder);
        let _ = sender.send(Some(read(&folder, &known)));
        thread::spawn(move || {
            loop {
                thread::sleep(POLL);
                let last = std::mem::replace(&mut known, list(&folder));
                // Sending even when nothing has changed ends the thread with the game.
                if sender.send((known != last).then(|| read(&folder, &known))).is_err() {
                    break;
                }
            }
        });
        Self(receiver)
    }

    /// Gives the client the files, if they have changed.
    pub(crate) fn update(&self, client: &mut Client) {
        if let Some(files) = self.0.try_iter().flatten().last() {
            client.set_overrides(Box::new(move |generation| override_pages(generation, &files)));
        }
    }
}

fn list(folder: &Path) -> Listing {
    let is_shown = |it: &walkdir::DirEntry| it.depth() == 0 || !Role::is_hidden(&it.file_name().to_string_lossy());
    let entries =
        WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown).flatten();
    let files = entries.filter_map(|it| Some((it.metadata().ok().filter(fs::Metadata::is_file)?, it.into_path())));
    files.map(|(about, path)| (path, about.len(), about.modified().ok())).collect()
}

fn read(folder: &Path, listing: &Listing) -> Files {
    let read = |(path, size, _): &(PathBuf, u64, _)| {
        let name = path.strip_prefix(folder).ok()?.iter().map(|it| it.to_string_lossy()).collect::<Vec<_>>().join("/");
        Role::of(&format!("pages/{name}"))?;
        let bytes =
            if *size > limits::TEXT_BYTES { Err(std::io::ErrorKind::FileTooLarge.into()) } else { fs::read(path) };
        bytes.map(|bytes| (name, bytes)).map_err(|error| tracing::warn!("cannot read {}: {error}", path.display())).ok()
    };
    listing.iter().filter_map(read).collect()
}
