//! One `property: value`. A value is called wrong only where that is sure.

use cssparser::{Token, color::parse_hash_color};
use packwright_base::{Code, closest};

use super::{
    Sheet, is_among,
    properties::{self, PROPERTIES, Property},
    tree::{Node, descendants},
    undrawn,
};
use crate::{fault::quoted, limits, pages::address::Purpose};

const UNITS: &str = "px em rem ex rex ch rch cap rcap ic ric lh rlh cm mm q in pt pc vw vh vi vb vmin vmax svw svh svi \
    svb svmin svmax lvw lvh lvi lvb lvmin lvmax dvw dvh dvi dvb dvmin dvmax cqw cqh cqi cqb cqmin cqmax fr deg grad rad \
    turn s ms dpi dpcm dppx x";
const FUNCTIONS: &str = "abs acos alpha anchor anchor-size asin atan atan2 attr blur brightness calc circle clamp color \
    color-mix conic-gradient contrast contrast-color cos counter counters cross-fade cubic-bezier drop-shadow ellipse env \
    exp fit-content grayscale hsl hsla hue-rotate hwb hypot image image-set inset invert lab lch light-dark linear \
    linear-gradient log matrix matrix3d max min minmax mod oklab oklch opacity path perspective polygon pow progress \
    radial-gradient ray rect rem repeat repeating-conic-gradient repeating-linear-gradient repeating-radial-gradient rgb \
    rgba rotate rotate3d rotatex rotatey rotatez round saturate scale scale3d scalex scaley scalez scroll sepia shape \
    sibling-count sibling-index sign sin skew skewx skewy sqrt steps tan translate translate3d translatex translatey \
    translatez url var view xywh";

fn suggest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    closest(typed, known).map(|meant| format!("did you mean \"{meant}\"?"))
}

pub(super) fn check(nodes: &[Node<'_>], sheet: &mut Sheet<'_, '_>) {
    let Some(first) = nodes.first() else { return };
    let (span, name) = (first.span.clone(), first.word().unwrap_or_default());
    check_safety(&name, nodes, sheet);
    let (Token::Ident(spelling), [_, Node { token: Token::Colon, .. }, value @ ..]) = (&first.token, nodes) else {
        let message = if name.is_empty() {
            "expected a property".into()
        } else {
            format!("expected `:` after {}", quoted(&name))
        };
        return sheet.mistake(Code::Css, span, message, || {
            (first.token == Token::Delim('/')).then(|| "a comment is /* … */".into())
        });
    };
    if name.starts_with("--") {
        let at = sheet.notes.at(sheet.outer(span.clone()));
        sheet.notes.variables().define(spelling, value, at);
    }
    if let Some(colon) = value.iter().position(|it| it.token == Token::Colon) {
        // A custom property may hold anything, but not by chance what looks like another declaration.
        let before = &value[colon.saturating_sub(1)];
        if !name.starts_with("--")
            || before.word().is_some_and(|it| it.starts_with("--") || PROPERTIES.contains_key(&*it))
        {
            return sheet.mistake(Code::Css, before.span.clone(), "expected `;` before this".into(), || None);
        }
    }
    let value = match value {
        [value @ .., Node { token: Token::Delim('!'), .. }, last]
            if last.word().is_some_and(|it| it == "important") =>
        {
            value
        }
        value => value,
    };
    match PROPERTIES.get(&*name) {
        // Custom properties, and those of one browser.
        None if name.starts_with('-') => {}
        None => {
            let help = || suggest(&name, PROPERTIES.keys().copied());
            sheet.mistake(Code::Css, span, format!("unknown property {}", quoted(&name)), help);
        }
        Some(_) if value.is_empty() => sheet.mistake(Code::Css, span, format!("`{name}` has no value"), || None),
        Some(Property::Undrawn(_)) if undrawn::is_neutral(value) => {}
        Some(Property::Undrawn(help)) => sheet.undrawn(span, format!("`{name}` is not drawn"), help),
        Some(Property::Drawn(grammar)) => {
            descendants(value).for_each(|node| check_token(node, sheet));
            value.iter().for_each(|node| check_part(&name, grammar, node, sheet));
        }
    }
}

/// What is wrong in any property, at any depth.
fn check_token(node: &Node<'_>, sheet: &mut Sheet<'_, '_>) {
    let (noun, typed, known) = match &node.token {
        Token::Dimension { unit, .. } => ("unit", unit.to_ascii_lowercase(), UNITS),
        Token::Function(name) if !name.starts_with('-') => ("function", name.to_ascii_lowercase(), FUNCTIONS),
        Token::Hash(digits) | Token::IDHash(digits) if parse_hash_color(digits.as_bytes()).is_err() => {
            let help = || Some("write 3, 4, 6 or 8 hexadecimal digits".into());
            return sheet.mistake(
                Code::Css,
                node.span.clone(),
                format!("{} is not a colour", quoted(&format!("#{digits}"))),
                help,
            );
        }
        _ => return,
    };
    if !is_among(&typed, known) {
        let help = || suggest(&typed, known.split_ascii_whitespace());
        sheet.mistake(Code::Css, node.span.clone(), format!("unknown {noun} {}", quoted(&typed)), help);
    } else if typed == "var"
        && !node
            .children
            .first()
            .is_some_and(|it| it.function().is_some() || it.word().is_some_and(|it| it.starts_with("--")))
    {
        sheet.mistake(Code::Css, node.span.clone(), "`var()` takes a name that starts with `--`".into(), || None);
    }
}

fn check_part(name: &str, grammar: &'static str, node: &Node<'_>, sheet: &mut Sheet<'_, '_>) {
    let span = node.span.clone();
    if let Some(help) = undrawn::advice(name, node) {
        return sheet.undrawn(span, format!("this value of `{name}` is not drawn"), help);
    }
    match (&node.token, node.word()) {
        (Token::Delim('!'), _) => sheet.mistake(Code::Css, span, "expected `!important`, at the end".into(), || None),
        _ if grammar.is_empty() => {}
        (_, Some(word)) if !properties::allows(grammar, &word) => {
            let help = || suggest(&word, properties::words(grammar));
            sheet.mistake(Code::Css, span, format!("`{name}` has no value {}", quoted(&word)), help);
        }
        (Token::Number { value, .. }, _) if *value != 0.0 && !is_among("<number>", grammar) => {
            let help = || is_among("<length>", grammar).then(|| format!("did you mean \"{value}px\"?"));
            sheet.mistake(Code::Css, span, format!("`{name}` takes no bare number"), help);
        }
        _ => {}
    }
}

/// What holds however the page engine reads these tokens. `property` is empty for the inside of an at-rule.
pub(super) fn check_safety(property: &str, nodes: &[Node<'_>], sheet: &mut Sheet<'_, '_>) {
    let (parts, entries) = (descendants(nodes).count(), nodes.split(|it| it.token == Token::Comma).count());
    if parts > limits::STYLE_TOKENS || entries > limits::STYLE_LIST {
        let message =
            format!("a value has at most {} parts, in a list of {}", limits::STYLE_TOKENS, limits::STYLE_LIST);
        return sheet.limit(nodes[0].span.clone(), message);
    }
    for node in descendants(nodes) {
        sheet.link(node, Purpose::Picture);
        let (size, limit) = match &node.token {
            Token::Number { value, .. } if property.starts_with("grid") => (*value, limits::PAGE_TRACKS as u32),
            Token::Dimension { value, unit, .. } if !unit.eq_ignore_ascii_case("ms") => (*value, limits::PAGE_NUMBER),
            Token::Percentage { unit_value, .. } => (unit_value * 100.0, limits::PAGE_NUMBER),
            // It takes addresses as strings, which a custom property could supply unchecked.
            Token::Function(name) if name.to_ascii_lowercase().ends_with("image-set") => {
                let span = sheet.outer(node.span.clone());
                sheet.notes.advise(Code::Forbidden, span, "a page cannot have `image-set()`", "use `url()`");
                continue;
            }
            _ => continue,
        };
        if size.abs() > limit as f32 {
            sheet.limit(node.span.clone(), format!("this number is over the limit of {limit}"));
        }
    }
}
