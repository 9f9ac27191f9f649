//! CSS as a tree of tokens with spans.

use std::ops::Range;

use cssparser::{ParseError, Parser, Token};
use packwright_base::Code;

use super::Sheet;
use crate::limits;

pub(super) struct Node<'a> {
    pub token: Token<'a>,
    /// Of the token alone: for a block, its opening.
    pub span: Range<usize>,
    pub children: Vec<Node<'a>>,
    /// Whether it has or holds a syntax error, which other mistakes there may only follow from.
    pub is_broken: bool,
}

impl<'a> Node<'a> {
    /// In lower case.
    pub(super) fn word(&self) -> Option<String> {
        if let Token::Ident(word) = &self.token { Some(word.to_ascii_lowercase()) } else { None }
    }

    /// In lower case.
    pub(super) fn function(&self) -> Option<String> {
        if let Token::Function(name) = &self.token { Some(name.to_ascii_lowercase()) } else { None }
    }
}

/// The nodes and all that they hold, in the order of the text.
pub(super) fn descendants<'n, 'a>(nodes: &'n [Node<'a>]) -> impl Iterator<Item = &'n Node<'a>> {
    let mut stack = vec![nodes.iter()];
    std::iter::from_fn(move || {
        loop {
            let Some(node) = stack.last_mut()?.next() else {
                stack.pop();
                continue;
            };
            stack.push(node.children.iter());
            return Some(node);
        }
    })
}

pub(super) fn parse<'a>(parser: &mut Parser<'a>, depth: usize, sheet: &mut Sheet<'_, '_>) -> Vec<Node<'a>> {
    let mut nodes = Vec::new();
    loop {
        let start = parser.position();
        let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return nodes };
        let (text, span) = (parser.slice_from(start), start.byte_index()..parser.position().byte_index());
        let mut node = Node { token, span, children: Vec::new(), is_broken: false };
        let is_unclosed_string = text.len() < 2 || text.as_bytes().first() != text.as_bytes().last();
        let fault = match node.token {
            Token::Comment(_) if text.len() < 4 || !text.ends_with("*/") => Some("this comment is never closed".into()),
            Token::WhiteSpace(_) | Token::Comment(_) | Token::CDO | Token::CDC => continue,
            Token::QuotedString(_) if !is_unclosed_string => None,
            Token::QuotedString(_) | Token::BadString(_) => Some("this string is never closed".into()),
            Token::BadUrl(_) => Some("this address needs quotes, or its `)`".into()),
            Token::CloseParenthesis | Token::CloseSquareBracket | Token::CloseCurlyBracket => {
                Some(format!("this `{text}` closes nothing"))
            }
            Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                block(parser, &mut node, depth, sheet).then(|| format!("this `{text}` is never closed"))
            }
            _ => None,
        };
        // What is left open swallows the closers around it, so only the first fault of a block is reported.
        let is_first = depth == 0 || !nodes.last().is_some_and(|last: &Node<'_>| last.is_broken);
        if let Some(message) = fault.as_ref().filter(|_| is_first) {
            sheet.mistake(Code::Css, node.span.clone(), message.clone(), || None);
        }
        node.is_broken |= fault.is_some() || !is_first;
        nodes.push(node);
    }
}

/// Tells whether the block is left open with no fault inside it.
fn block<'a>(parser: &mut Parser<'a>, node: &mut Node<'a>, depth: usize, sheet: &mut Sheet<'_, '_>) -> bool {
    let mut inner_end = parser.position();
    let _ = parser.parse_nested_block(|inside| {
        if depth < limits::STYLE_NESTING {
            node.children = parse(inside, depth + 1, sheet);
        } else {
            sheet.limit(node.span.clone(), format!("brackets are nested more than {} deep", limits::STYLE_NESTING));
            sheet.is_quiet = true;
        }
        inner_end = inside.position();
        Ok::<_, ParseError<()>>(())
    });
    node.is_broken = node.children.last().is_some_and(|last| last.is_broken);
    !node.is_broken && parser.position() == inner_end
}
