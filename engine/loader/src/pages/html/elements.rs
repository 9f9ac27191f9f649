//! The elements and attributes that pages may not have, and those that the page engine does not draw.

use packwright_base::Code;

use super::Tag;
use crate::{
    fault::quoted,
    pages::{is_among, notes::Notes},
};

const NO_SCRIPTS: &str = "pages have no scripts: give the screen `bind` and `actions`";
const A_BAR: &str = "use a <div> whose width comes from a bound custom property";

const FORBIDDEN: [(&str, &str); 7] = [
    ("script noscript", NO_SCRIPTS),
    ("iframe frame frameset object embed applet", "to share markup, use {% include \"FILE\" %}"),
    ("base", "write addresses as /PACK/FILE"),
    ("form", "give a <button> an id, and the screen an action for it"),
    ("canvas image math", "use <img> or <svg>"),
    ("xmp plaintext", "use <pre>"),
    ("noembed noframes", "take it out"),
];

/// Names, what is wrong, and what to do instead.
const UNDRAWN: [(&str, &str, &str); 7] = [
    ("select datalist", "is not drawn", "use a <button> for each choice"),
    ("progress meter", "is not drawn", A_BAR),
    ("video audio", "is not drawn", "use an <img>, and animate it with CSS"),
    ("details", "never folds", "use tabs, or a bound class"),
    ("b strong", "is not drawn bold: the font has one weight", "use a <span> with a colour"),
    ("i em cite dfn var address", "is drawn leaning backwards: the font has no italic", "use a <span> with a colour"),
    ("q", "is drawn with no quotation marks", "type them"),
];

pub(super) fn check(tag: &Tag, notes: &mut Notes<'_>) {
    let name = &*tag.name;
    if let Some((_, help)) = FORBIDDEN.iter().find(|(names, _)| is_among(name, names)) {
        notes.advise(Code::Forbidden, tag.span.clone(), format!("a page cannot have <{name}>"), help);
    }
    // With a class or a style, an inline element is likely a hook for some other look.
    let is_restyled = is_among(name, "b strong i em") && tag.value("class").or(tag.value("style")).is_some();
    if let Some((_, fault, help)) = UNDRAWN.iter().find(|(names, ..)| is_among(name, names) && !is_restyled) {
        notes.advise(Code::NotDrawn, tag.span.clone(), format!("<{name}> {fault}"), help);
    }
    for attribute in &tag.attributes {
        let (key, span) = (&*attribute.name, attribute.span.clone());
        let (message, help) = match (name, key, &*attribute.value.to_ascii_lowercase()) {
            _ if key.len() > 4 && key.starts_with("on") && key.bytes().all(|it| it.is_ascii_alphabetic()) => {
                notes.advise(
                    Code::Forbidden,
                    span,
                    format!("a page cannot have the handler {}", quoted(key)),
                    NO_SCRIPTS,
                );
                continue;
            }
            (_, "placeholder", _) => ("a placeholder is not drawn".into(), "put a label beside the input"),
            (_, "srcset", _) => ("`srcset` is not read".into(), "use `src`"),
            ("input", "type", "password") => ("a password is drawn as plain text".into(), "leave `type` out"),
            ("input", "type", kind) if is_among(kind, "range color date datetime-local month week time file image") => {
                (format!("an input of type \"{kind}\" is not drawn"), "use a text input, or buttons")
            }
            _ => continue,
        };
        notes.advise(Code::NotDrawn, span, message, help);
    }
}

/// The page engine would read these as XML, by rules that nothing here has checked.
pub(super) fn check_dialect(notes: &mut Notes<'_>) {
    let text = notes.text.as_str();
    let first_line = text.lines().next().unwrap_or_default();
    let root =
        text.trim_start_matches('\u{feff}').trim_start().strip_prefix("<html").and_then(|it| it.split('>').next());
    let head = text.starts_with("<!DOCTYPE").then_some(first_line).or(root).unwrap_or_default();
    if text.starts_with("<?xml") || head.to_ascii_lowercase().contains("xhtml") {
        notes.advise(
            Code::Forbidden,
            0..0,
            "a page cannot be XHTML",
            "start it with <!DOCTYPE html> on a line of its own",
        );
    }
}

pub(super) fn is_forbidden(name: &str) -> bool {
    FORBIDDEN.iter().any(|(names, _)| is_among(name, names))
}
