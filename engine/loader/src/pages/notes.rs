//! What is gathered while one file, or one rendered page, is read.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use packwright_base::Code;

use super::{
    Flaw, Link, Position,
    address::{self, Purpose},
    checked::Checked,
    css::Variables,
    template::Text,
};
use crate::limits;

/// Of each code, so that a flood of mistakes is still reported quickly.
const MOST_FLAWS: usize = 100;

/// Spans are of the text that is being read.
pub(super) struct Notes<'a> {
    /// The file whose folder relative addresses start at.
    spelling: &'a str,
    pub text: &'a Text,
    pub checked: Checked,
    counts: BTreeMap<Code, usize>,
    linked: BTreeSet<(String, String, usize)>,
}

impl<'a> Notes<'a> {
    pub(super) fn new(spelling: &'a str, text: &'a Text) -> Self {
        Self { spelling, text, checked: Checked::default(), counts: BTreeMap::new(), linked: BTreeSet::new() }
    }

    pub(super) fn at(&self, span: Range<usize>) -> Position {
        self.text.origin(span)
    }

    pub(super) fn has(&self, code: Code) -> bool {
        self.counts.contains_key(&code)
    }

    pub(super) fn variables(&mut self) -> &mut Variables {
        &mut self.checked.variables
    }

    /// Gives the flaw if it is kept. Past one limit, the others go unreported.
    pub(super) fn add(&mut self, code: Code, span: Range<usize>, message: impl Into<String>) -> Option<&mut Flaw> {
        let count = self.counts.entry(code).or_default();
        *count += 1;
        (*count <= if code == Code::Limit { 1 } else { MOST_FLAWS }).then_some(())?;
        Some(self.checked.flaws.push_mut(self.text.origin(span).flaw(code, message)))
    }

    pub(super) fn advise(&mut self, code: Code, span: Range<usize>, message: impl Into<String>, help: &str) {
        self.add(code, span, message).into_iter().for_each(|flaw| flaw.help = Some(help.into()));
    }

    pub(super) fn limit(&mut self, span: Range<usize>, message: String) {
        self.add(Code::Limit, span, message);
    }

    pub(super) fn link(&mut self, written: &str, purpose: Purpose, span: Range<usize>) {
        if let Some((message, help)) = address::objection(written, purpose) {
            return self.advise(Code::Forbidden, span, message, help);
        }
        let link = Link::new(self.spelling, written, self.at(span.clone()));
        // A style sheet is read again each time that it is named, and a picture is not.
        let is_new = self.linked.insert((link.target.clone(), link.at.file.to_string(), link.at.span.start));
        if self.checked.links.len() == limits::PAGE_LINKS {
            self.limit(span, format!("a file names at most {} others", limits::PAGE_LINKS));
        } else if is_new || purpose == Purpose::StyleSheet {
            self.checked.links.push(link);
        }
    }
}
