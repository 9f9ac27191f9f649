//! The page engine drops a whole rule if it cannot read one of its selectors.

use cssparser::Token;
use packwright_base::{Code, closest};

use super::{
    Sheet, is_among,
    tree::{Node, descendants},
};
use crate::{fault::quoted, limits, pages::drawing::SHAPES};

const CLASSES: &str = "active any-link checked disabled empty enabled first-child first-of-type focus hover is \
    last-child last-of-type link not nth-child nth-last-child nth-last-of-type nth-of-type only-child only-of-type \
    root scope where";
const ELEMENTS: &str = "after before";
/// The page engine reads these, and no element ever has them.
const UNMATCHED: &str = "autofill backdrop color-swatch default defined details-content file-selector-button \
    first-letter focus-visible focus-within fullscreen host indeterminate invalid lang marker modal open optional \
    out-of-range placeholder placeholder-shown popover-open read-only read-write required selection slider-fill \
    slider-thumb slider-track state target user-invalid user-valid valid visited";
/// Sound CSS that it cannot read.
const UNREAD: &str = "dir first-line has in-range part slotted";

/// Of a list of selectors, with each `&` spelt out. Matching takes longer with either.
#[derive(Clone, Copy)]
pub(super) struct Size {
    tokens: usize,
    depth: usize,
}

impl Size {
    pub(super) const NONE: Self = Self { tokens: 0, depth: 0 };
}

pub(super) fn check(list: &[Node<'_>], block: &Node<'_>, parent: Size, sheet: &mut Sheet<'_, '_>) -> Size {
    let mut size = Size { tokens: 0, depth: parent.depth + depth(list) };
    for selector in list.split(|it| it.token == Token::Comma) {
        let parents = descendants(selector).filter(|it| it.token == Token::Delim('&')).count().max(1);
        size.tokens += descendants(selector).count() + parents * parent.tokens;
        match selector.last() {
            None => sheet.mistake(Code::Css, block.span.clone(), "a selector is missing before this".into(), || None),
            Some(last) if matches!(last.token, Token::Delim('>' | '+' | '~' | '.')) => {
                sheet.mistake(Code::Css, last.span.clone(), "this selector is not finished".into(), || None);
            }
            Some(last) => {
                let is_type =
                    selector.iter().nth_back(1).is_none_or(|it| !matches!(it.token, Token::Delim('.') | Token::Colon));
                if is_type && last.word().is_some_and(|name| SHAPES.contains(&&*name)) {
                    let help = "give the shape attributes, or use `currentColor` in it";
                    sheet.undrawn(last.span.clone(), "a page's CSS does not reach into SVG".into(), help);
                }
            }
        }
    }
    check_parts(list, sheet);
    if size.tokens > limits::STYLE_TOKENS || size.depth > limits::SELECTOR_DEPTH {
        let (tokens, depth) = (limits::STYLE_TOKENS, limits::SELECTOR_DEPTH);
        let message = format!("with the rules around them, selectors have at most {tokens} parts, nested {depth} deep");
        sheet.limit(list.first().unwrap_or(block).span.clone(), message);
        return Size::NONE;
    }
    size
}

fn depth(nodes: &[Node<'_>]) -> usize {
    1 + nodes.iter().filter(|it| it.function().is_some()).map(|it| depth(&it.children)).max().unwrap_or(0)
}

fn check_parts(nodes: &[Node<'_>], sheet: &mut Sheet<'_, '_>) {
    for (index, node) in nodes.iter().enumerate() {
        let next = nodes.get(index + 1).filter(|next| next.span.start == node.span.end);
        match (&node.token, next) {
            (Token::Colon, Some(Node { token: Token::Colon, .. })) => {}
            (Token::Colon, Some(next)) if next.word().or(next.function()).is_some() => {
                let is_element = index > 0 && nodes[index - 1].token == Token::Colon;
                check_pseudo(next, if is_element { "::" } else { ":" }, sheet);
            }
            (Token::Colon, _) => {
                let help = || Some("if this is a declaration, it needs a `;` after it".into());
                return sheet.mistake(
                    Code::Css,
                    node.span.clone(),
                    "expected a pseudo-class after this `:`".into(),
                    help,
                );
            }
            (Token::Hash(_) | Token::Number { .. } | Token::Dimension { .. }, _) => {
                sheet.mistake(
                    Code::Css,
                    node.span.clone(),
                    "a name in a selector cannot start with a digit".into(),
                    || None,
                );
            }
            _ => {}
        }
    }
}

fn check_pseudo(node: &Node<'_>, colons: &str, sheet: &mut Sheet<'_, '_>) {
    let (name, span) = (node.word().or(node.function()).unwrap_or_default(), node.span.clone());
    let counts_some = name.starts_with("nth-") && node.children.iter().any(|it| it.word().is_some_and(|it| it == "of"));
    let dropped = |what: String| format!("the page engine drops every rule that has `{what}`");
    if is_among(&name, "is not where") {
        check_parts(&node.children, sheet);
    } else if counts_some {
        sheet.undrawn(span, dropped(format!(":{name}(… of …)")), "give the elements a class");
    } else if is_among(&name, UNREAD) || name.starts_with('-') {
        sheet.undrawn(span, dropped(format!("{colons}{name}")), "give the element a class, or bind one");
    } else if is_among(&name, UNMATCHED) {
        let help = if name.starts_with("focus") { "use `:focus`" } else { "give the element a class, or bind one" };
        sheet.undrawn(span, format!("`{colons}{name}` matches nothing in the page engine"), help);
    } else if !is_among(&name, ELEMENTS) && (colons == "::" || !is_among(&name, CLASSES)) {
        let known =
            CLASSES.split_ascii_whitespace().map(|it| format!(":{it}")).chain(["::before".into(), "::after".into()]);
        let typed = format!("{colons}{name}");
        let help = || closest(&typed, &Vec::from_iter(known)).map(|meant| format!("did you mean \"{meant}\"?"));
        sheet.mistake(Code::Css, span, format!("unknown pseudo-class {}", quoted(&typed)), help);
    }
}
