//! SVG, in a file or in a page. The page engine reads any file of the disk that a drawing names, and bounds nothing.

mod file;

use std::{collections::BTreeSet, ops::Range};

pub(super) use file::read_file;
use packwright_base::Code;

use super::{is_among, notes::Notes};
use crate::{fault::quoted, limits};

pub(super) const SHAPES: [&str; 7] = ["circle", "ellipse", "line", "path", "polygon", "polyline", "rect"];
/// In lower case, as HTML gives them.
const OTHERS: &str = "clippath defs desc g lineargradient metadata radialgradient stop style svg symbol title use";
const TEXT: [&str; 3] = ["text", "textpath", "tspan"];
/// The attributes and properties that hold coordinates.
const MEASURES: &str = "cx cy d height points r rx ry stroke-dasharray stroke-dashoffset stroke-width transform viewbox \
    width x x1 x2 y y1 y2";
const SHORTEST_DASH: f64 = 0.1;

#[derive(Default)]
pub(super) struct Drawing {
    /// The name of each open element, and its `id` in any namespace.
    open: Vec<(String, Vec<String>)>,
    elements: usize,
    clip_paths: usize,
    clipping_elements: usize,
    /// The target of each `href`.
    uses: Vec<(String, Range<usize>)>,
    /// The ids of elements that have or hold an `href`. Naming one could multiply it, or close a circle.
    users: BTreeSet<String>,
}

impl Drawing {
    /// Names have no namespace, and are in lower case.
    pub(super) fn start(
        &mut self,
        name: &str,
        attributes: &[(String, &str)],
        span: Range<usize>,
        notes: &mut Notes<'_>,
    ) {
        let is_known = |name: &str| SHAPES.contains(&name) || TEXT.contains(&name) || is_among(name, OTHERS);
        let parent = self.open.last().map_or("", |(name, _)| name);
        if (!is_known(name) || matches!(parent, "desc" | "title")) && self.open.iter().all(|(open, _)| is_known(open)) {
            let help = "draw with shapes, paths and gradients, or use a PNG";
            notes.advise(Code::Forbidden, span.clone(), format!("a drawing cannot have <{name}> here"), help);
        } else if name == "text" {
            notes.advise(Code::NotDrawn, span.clone(), "text in SVG is not drawn", "put HTML text over the drawing");
        }
        let ids = attributes.iter().filter(|(key, _)| key == "id").map(|(_, id)| (*id).to_owned());
        self.open.push((name.into(), ids.collect()));
        if attributes.iter().any(|(key, _)| key == "href") {
            self.users.extend(self.open.iter().flat_map(|(_, ids)| ids.clone()));
        }
        for (key, value) in attributes.iter().filter(|_| is_known(name)) {
            match (&**key, value.trim().strip_prefix('#')) {
                ("href", Some(id)) => self.uses.push((id.trim().into(), span.clone())),
                ("href", None) => {
                    let message = format!("a drawing cannot fetch {}", quoted(value));
                    notes.advise(Code::Forbidden, span.clone(), message, "name one of its own elements, as #ID");
                }
                ("style", _) => check_style(value, span.clone(), notes),
                _ => check_measure(key, value, span.clone(), notes),
            }
        }
        self.elements += 1;
        self.clip_paths += usize::from(name == "clippath");
        self.clipping_elements += usize::from(self.open.iter().any(|(open, _)| open == "clippath"));
        for (count, limit, what) in [
            (self.open.len(), limits::NESTING, "levels"),
            (self.elements, limits::DRAWING_ELEMENTS, "elements"),
            (self.uses.len(), limits::DRAWING_REFERENCES, "references"),
            (self.clip_paths, limits::DRAWING_CLIPS, "clip paths"),
            (self.clipping_elements, limits::DRAWING_CLIP_ELEMENTS, "elements in its clip paths"),
        ] {
            if count > limit {
                notes.limit(span.clone(), format!("a drawing has at most {limit} {what}"));
            }
        }
    }

    pub(super) fn innermost(&self) -> Option<&str> {
        self.open.last().map(|(name, _)| &**name)
    }

    pub(super) fn end(&mut self, notes: &mut Notes<'_>) {
        self.open.pop();
        if self.open.is_empty() {
            let Self { uses, users, .. } = std::mem::take(self);
            for (_, span) in uses.into_iter().filter(|(id, _)| users.contains(id)) {
                notes.limit(span, "an `href` cannot name an element that has or holds another".into());
            }
        }
    }
}

/// The text of a `<style>` or a `style`. The drawing's own reader of these knows no escapes.
pub(super) fn check_style(text: &str, span: Range<usize>, notes: &mut Notes<'_>) {
    for (key, value) in text.split([';', '{', '}']).filter_map(|part| part.split_once(':')) {
        check_measure(key.rsplit("*/").next().unwrap_or(key).trim(), value, span.clone(), notes);
    }
}

fn check_measure(key: &str, value: &str, span: Range<usize>, notes: &mut Notes<'_>) {
    if !is_among(key, MEASURES) {
        return;
    }
    if numbers(value).any(|number| number > limits::PAGE_NUMBER.into()) {
        notes.limit(span, format!("a number in a drawing is at most {}", limits::PAGE_NUMBER));
    } else if key == "stroke-dasharray" && numbers(value).any(|number| 0.0 < number && number < SHORTEST_DASH) {
        notes.limit(span, format!("a dash is at least {SHORTEST_DASH} long"));
    }
}

/// Without their signs. Path data runs them together, as in `1.5.5-2e3`.
fn numbers(mut text: &str) -> impl Iterator<Item = f64> {
    std::iter::from_fn(move || {
        text = &text[text.find(|it: char| it.is_ascii_digit() || it == '.')?..];
        let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
        let after = |at: usize, signs: [char; 2]| text[at..].starts_with(signs).then_some(at + 1);
        let fraction = after(digits(0), ['.', '.']).map_or(digits(0), digits);
        let exponent = after(fraction, ['e', 'E']).map(|at| after(at, ['+', '-']).unwrap_or(at));
        let number;
        (number, text) = text.split_at(exponent.filter(|at| digits(*at) > *at).map_or(fraction, digits));
        Some(number.parse().unwrap_or(0.0))
    })
}
