//! Rendered text, with the place that each part of it came from.

use std::{ops::Range, sync::Arc};

use super::{Template, meter::Step};
use crate::{limits, pages::Position};

#[derive(Default)]
pub(crate) struct Text {
    text: String,
    parts: Vec<Part>,
    /// The step that is running.
    current: Option<Position>,
    /// Its text, until that is written.
    awaited: Option<Run>,
    /// Text that went into a value, such as a component's body, and may yet come out of one.
    captured: Vec<Run>,
    searched: usize,
}

type Run = (Arc<Template>, Range<usize>);

struct Part {
    start: usize,
    origin: Position,
    /// If not, it is what the expression at `origin` gave.
    is_verbatim: bool,
}

impl Text {
    pub(crate) fn verbatim(path: &Arc<str>, text: &str) -> Self {
        let whole = Part { start: 0, origin: Position::new(path, 0..text.len()), is_verbatim: true };
        Self { text: text.into(), parts: vec![whole], ..Self::default() }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    pub(super) fn current(&self) -> Option<Position> {
        self.current.clone()
    }

    pub(super) fn expect(&mut self, file: &Arc<Template>, step: &Step) {
        self.captured.extend(self.awaited.take().filter(|(file, span)| !file.text[span.clone()].trim().is_empty()));
        self.awaited = step.is_text.then(|| (file.clone(), step.span.clone()));
        self.current = Some(file.at(step.span.clone()));
    }

    pub(super) fn push(&mut self, text: &str) {
        let Some(origin) = self.current().filter(|_| !text.is_empty()) else { return };
        let (base, is_verbatim) = (self.text.len(), self.awaited.take().is_some());
        self.text.push_str(text);
        if is_verbatim || self.parts.last().is_none_or(|last| last.is_verbatim || last.origin != origin) {
            self.parts.push(Part { start: base, origin: origin.clone(), is_verbatim });
        }
        if is_verbatim || !text.contains('<') || self.searched > limits::PAGE_WORK {
            return;
        }
        let mut done = 0;
        self.captured.retain(|(file, span)| {
            self.searched += span.len() + text.len() - done;
            let found = (self.searched <= limits::PAGE_WORK).then(|| text[done..].find(&file.text[span.clone()]));
            let Some(offset) = found.flatten() else { return true };
            self.parts.push(Part { start: base + done + offset, origin: file.at(span.clone()), is_verbatim: true });
            done += offset + span.len();
            self.parts.push(Part { start: base + done, origin: origin.clone(), is_verbatim: false });
            false
        });
    }

    /// Where a stretch of the text starts in the files that were written, and as much of it as lies there.
    pub(crate) fn origin(&self, span: Range<usize>) -> Position {
        let after = self.parts.partition_point(|part| part.start <= span.start);
        let Part { start, origin, is_verbatim } = &self.parts[after.saturating_sub(1)];
        let shifted = |offset: usize| (origin.span.start + offset - start).min(origin.span.end);
        if *is_verbatim { Position::new(&origin.file, shifted(span.start)..shifted(span.end)) } else { origin.clone() }
    }
}
