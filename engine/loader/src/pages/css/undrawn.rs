//! Values that the page engine accepts for a property that it draws, and then does not draw.

use cssparser::Token;

use super::{is_among, tree::Node};

const ONE_FONT: &str = "every page has the engine's one font";
const FLAT: &str = "matrix3d perspective rotatex rotatey translatez";

/// Properties, the words and functions of theirs that are not drawn, and what to do instead.
const VALUES: [(&str, &str, &str); 9] = [
    ("font font-weight", "bold bolder lighter", "the font has one weight: use a colour"),
    ("font font-style", "italic oblique", "the font has no italic, and leans backwards: use a colour"),
    ("font font-family", "cursive fantasy monospace serif", ONE_FONT),
    ("font", "small-caps", "use `text-transform: uppercase`"),
    ("transform", FLAT, "only flat transforms are drawn"),
    ("position", "sticky", "put the element outside what scrolls"),
    ("background background-clip", "text", "use `color`"),
    (
        "outline outline-style",
        "dashed dotted double groove inset outset ridge",
        "an outline is always solid: use a border",
    ),
    ("content", "counter counters open-quote close-quote", "write the text out"),
];

/// What to do in place of this part of a value, if it is not drawn.
pub(super) fn advice(property: &str, node: &Node<'_>) -> Option<&'static str> {
    let word = match node.token {
        Token::Number { value: 600.0.., .. } if is_among(property, "font font-weight") => "bold".into(),
        _ => node.word().or(node.function())?,
    };
    VALUES.iter().find(|(names, words, _)| is_among(property, names) && is_among(&word, words)).map(|(.., help)| *help)
}

/// Whether a value asks for nothing, so that it does no harm for its property to be ignored.
pub(super) fn is_neutral(value: &[Node<'_>]) -> bool {
    let is_neutral = |word: String| is_among(&word, "auto clip inherit initial none normal revert unset");
    value.iter().all(|it| it.word().is_some_and(is_neutral) || matches!(it.token, Token::Number { value: 0.0, .. }))
}
