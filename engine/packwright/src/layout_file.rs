//! The file that keeps where a player has put the HUD's elements.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use packwright_client::Client;
use packwright_hud::Layout;

use crate::settings;

const POLL: Duration = Duration::from_millis(250);
const MOST_BYTES: u64 = 1 << 20;

pub struct LayoutFile {
    path: PathBuf,
    /// What the file and the game last agreed on.
    agreed: Layout,
    /// The last complaint about the file, which is not made twice.
    complaint: Option<String>,
    read_at: Option<Instant>,
}

impl LayoutFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, agreed: Layout::default(), complaint: None, read_at: None }
    }

    /// Writes `layout` if it has changed since the last call, and otherwise brings it up to date with the file.
    /// Returns what the player should be told.
    ///
    /// A file that cannot be read is set aside on the first call, or when it would be written over. In between someone
    /// may be half-way through editing it.
    pub fn keep_up(&mut self, layout: &mut Layout) -> Option<String> {
        let is_first = self.read_at.replace(Instant::now()).is_none();
        let (is_changed, shown) = (*layout != self.agreed, self.path.display());
        let mut news = Ok(None);
        match self.read() {
            Ok(_) if is_changed => {}
            Ok(stored) => *layout = stored,
            Err(reason) if is_first || is_changed => {
                let tell = |to: PathBuf| Some(format!("{shown} cannot be read: {reason}. It is now {}", to.display()));
                news = self.set_aside().map(tell);
            }
            Err(reason) => news = Ok(Some(format!("{shown} cannot be read: {reason}. The HUD stays as it is."))),
        }
        if is_changed {
            news = news.and_then(|news| settings::replace(&self.path, &layout.write()).map(|()| news));
        }
        // After a failed write the layout still differs, so it is kept, and written when it can be.
        if news.is_ok() {
            self.agreed.clone_from(layout);
        }
        let complaint = news.unwrap_or_else(|error| Some(format!("{error:#}")));
        let before = std::mem::replace(&mut self.complaint, complaint.clone());
        complaint.filter(|it| before.as_ref() != Some(it))
    }

    /// Changes are written at once. With `looks`, the file is also read a few times a second.
    pub(crate) fn follow(&mut self, client: &mut Client, looks: bool) {
        let board = client.interface().hud();
        let is_due = looks && self.read_at.is_none_or(|then| then.elapsed() >= POLL);
        if is_due || board.arrangement().layout != self.agreed {
            let mut layout = board.arrangement().layout.clone();
            let news = self.keep_up(&mut layout);
            board.set_layout(layout);
            if let Some(news) = news {
                tracing::warn!("{news}");
                client.tell(news);
            }
        }
    }

    fn read(&self) -> Result<Layout, String> {
        let mut bytes = Vec::new();
        match File::open(&self.path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                Ok(Layout::default())
            }
            Err(error) => Err(error.to_string()),
            Ok(length) if length as u64 > MOST_BYTES => Err(format!("it is over {} MiB", MOST_BYTES >> 20)),
            Ok(_) => Layout::read(&bytes),
        }
    }

    /// Under the first name that is free.
    fn set_aside(&self) -> Result<PathBuf> {
        let mut names = (1u64..).map(|nth| self.path.with_extension(format!("unreadable-{nth}.json")));
        let free = names.find(|it| fs::symlink_metadata(it).is_err()).expect("a folder has fewer files");
        fs::rename(&self.path, &free).with_context(|| format!("cannot set {} aside", self.path.display()))?;
        Ok(free)
    }
}
