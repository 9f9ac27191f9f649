use std::{ops::Range, sync::Arc};

use packwright_base::Code;

use super::{lexer, meter::Step};
use crate::{
    limits,
    pages::{Flaw, Link, Position},
};

pub(super) const MOST_FLAWS: usize = 100;

/// One file of markup, as far as it can be understood by itself.
#[derive(Debug, Default)]
pub(crate) struct Template {
    pub path: Arc<str>,
    /// The files that it extends or includes.
    pub links: Vec<Link>,
    pub flaws: Vec<Flaw>,
    pub(super) text: Arc<str>,
    /// What Tera is given. None if the file has none of its syntax.
    pub(super) prepared: Option<String>,
    /// Where each stretch of `prepared` starts, and what of `text` it stands for.
    pub(super) origins: Vec<(usize, Range<usize>)>,
    pub(super) steps: Vec<Step>,
    pub(super) parent: Option<String>,
    pub(super) blocks: Vec<(String, Range<usize>)>,
    pub(super) components: Vec<(String, Range<usize>)>,
    pub(super) calls: Vec<(String, Range<usize>)>,
}

impl Template {
    pub(crate) fn new(spelling: &str, text: &str) -> Self {
        let mut template = Self { path: spelling.to_ascii_lowercase().into(), ..Self::default() };
        if text.len() > limits::PAGE_BYTES {
            template.refuse(Code::Limit, 0..0, format!("a page is at most {} MiB", limits::PAGE_BYTES >> 20), None);
            return template;
        }
        template.text = text.into();
        if lexer::next_tag(text, 0).is_none() { template } else { template.prepare(spelling, text) }
    }

    /// A file with none of Tera's syntax is prepared only when another includes it.
    pub(super) fn for_tera(self: &Arc<Self>) -> Arc<Self> {
        let plain = || Self { path: self.path.clone(), text: self.text.clone(), ..Self::default() };
        if self.prepared.is_some() { self.clone() } else { Arc::new(plain().prepare(&self.path, &self.text)) }
    }

    pub(super) fn at(&self, span: Range<usize>) -> Position {
        Position::new(&self.path, span)
    }

    /// Where a stretch of `prepared` came from.
    pub(super) fn origin(&self, span: &Range<usize>) -> Position {
        let origin = |offset: usize| {
            let after = self.origins.partition_point(|(start, _)| *start <= offset);
            self.origins.get(after.saturating_sub(1)).map_or(0..0, |(_, origin)| origin.clone())
        };
        let (first, last) = (origin(span.start), origin(span.end.saturating_sub(1)));
        self.at(first.start..first.end.max(last.end))
    }

    pub(super) fn refuse(&mut self, code: Code, span: Range<usize>, message: String, help: Option<String>) {
        if self.flaws.len() < MOST_FLAWS {
            self.flaws.push(self.at(span).flaw(code, message).help(help));
        }
    }
}
