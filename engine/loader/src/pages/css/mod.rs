//! Checks CSS for mistakes, for what the page engine does not draw, and for what it must not be given.

mod declaration;
mod properties;
mod rules;
mod selector;
mod tree;
mod undrawn;
mod variables;

use std::ops::Range;

use cssparser::{Parser, Token};
use packwright_base::Code;
use tree::Node;
pub(super) use variables::Variables;

use super::{address::Purpose, is_among, notes::Notes};
use crate::limits;

/// One run of CSS. Spans are of its own text.
struct Sheet<'n, 'a> {
    notes: &'n mut Notes<'a>,
    /// Where it is in the text that is being read.
    span: Range<usize>,
    /// False if entities have shifted its characters.
    is_exact: bool,
    /// A drawing has properties of its own.
    is_drawing: bool,
    /// Whether to pass over mistakes, and report only what is unsafe.
    is_quiet: bool,
}

/// `span` is a whole .css file, or the inside of a `<style>`.
pub(super) fn read_sheet(span: Range<usize>, is_drawing: bool, notes: &mut Notes<'_>) {
    let text = &notes.text.as_str()[span.clone()];
    Sheet { notes, span, is_exact: true, is_drawing, is_quiet: is_drawing }.read(text, rules::Context::TOP);
}

/// `span` is of the whole attribute.
pub(super) fn read_attribute(value: &str, span: Range<usize>, is_drawing: bool, notes: &mut Notes<'_>) {
    let start = notes.text.as_str().get(span.clone()).and_then(|written| written.rfind(value));
    let span = span.start + start.unwrap_or(0)..span.end;
    Sheet { notes, span, is_exact: start.is_some(), is_drawing, is_quiet: is_drawing }
        .read(value, rules::Context::ATTRIBUTE);
}

impl Sheet<'_, '_> {
    fn read(&mut self, text: &str, context: rules::Context) {
        self.notes.checked.style_bytes += text.len();
        if self.notes.checked.style_bytes > limits::STYLE_BYTES {
            return self.limit(0..0, format!("a page has at most {} KiB of CSS", limits::STYLE_BYTES >> 10));
        }
        let nodes = tree::parse(&mut Parser::new(text), 0, self);
        rules::read(&nodes, context, self);
    }

    fn outer(&self, span: Range<usize>) -> Range<usize> {
        if self.is_exact { self.span.start + span.start..self.span.start + span.end } else { self.span.clone() }
    }

    fn mistake(&mut self, code: Code, span: Range<usize>, message: String, help: impl FnOnce() -> Option<String>) {
        let span = self.outer(span);
        if let Some(flaw) = (!self.is_quiet).then(|| self.notes.add(code, span, message)).flatten() {
            flaw.help = help();
        }
    }

    fn undrawn(&mut self, span: Range<usize>, message: String, help: &str) {
        self.mistake(Code::NotDrawn, span, message, || Some(help.into()));
    }

    fn limit(&mut self, span: Range<usize>, message: String) {
        self.notes.limit(self.outer(span), message);
    }

    /// Notes the file that a node names, if it is a `url()`, or a string after `@import`.
    fn link(&mut self, node: &Node<'_>, purpose: Purpose) {
        let is_url = node.function().is_some_and(|name| name == "url" || name == "src");
        let named = if is_url { node.children.first().unwrap_or(node) } else { node };
        let address = match &named.token {
            Token::UnquotedUrl(address) => address,
            Token::QuotedString(address) if is_url || purpose == Purpose::StyleSheet => address,
            _ => return,
        };
        if !(self.is_drawing && purpose == Purpose::Picture && address.starts_with('#')) {
            self.notes.link(address, purpose, self.outer(node.span.start..named.span.end));
        }
    }
}
