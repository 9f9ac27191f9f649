//! `validate --watch`: a pass at the start, and another whenever a change has settled.

use std::{convert::Infallible, time::Instant};

use packwright_base::{Code, Diagnostic, Place};
use packwright_loader::{Loader, Outcome};
use packwright_sources::{Change, SourceError, Sources, Watcher};

use crate::Validate;

/// How many passes in a row may go unprinted because files changed while they were read.
const MOST_SKIPPED: u32 = 3;

impl Validate {
    /// Ends only if the first pass cannot read a path, or if the output is closed.
    pub(crate) fn watch(&self) -> anyhow::Result<Infallible> {
        let started = Instant::now();
        let (mut sources, mut loader) = (Sources::unread(&self.paths), Loader::default());
        let read = sources.refresh(&Change::Anything);
        let mut failure = read.as_ref().err().map(ToString::to_string);
        let outcome = self.check(read, &sources, &mut loader)?;
        let mut watcher = Watcher::new(&sources)?;
        self.format.print(&outcome, Some(started.elapsed()))?;

        let mut skipped = 0;
        loop {
            let change = watcher.wait();
            let started = Instant::now();
            let read = sources.refresh(&change);
            if let Err(error) = watcher.follow(&sources) {
                eprintln!("warning: {error}; some will be noticed late");
            }
            let last_failure = std::mem::replace(&mut failure, read.as_ref().err().map(ToString::to_string));
            if !matches!(read, Ok(true)) && failure == last_failure && skipped == 0 {
                continue;
            }
            let outcome = self.check(read, &sources, &mut loader).unwrap_or_else(|error| unreadable(&error));
            if skipped < MOST_SKIPPED && watcher.has_news() {
                skipped += 1;
                continue;
            }
            skipped = 0;
            self.format.print(&outcome, Some(started.elapsed()))?;
        }
    }
}

/// A path that was there at the start may well come back, so its absence is one more error to wait out.
fn unreadable(error: &SourceError) -> Outcome {
    let place = Place::whole(error.path().map(|path| path.to_string_lossy()).unwrap_or_default());
    Outcome { generation: None, diagnostics: vec![Diagnostic::new(Code::UnreadableFile, place, error.to_string())] }
}
