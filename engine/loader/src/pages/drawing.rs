//! SVG, in a file or in a page. The page engine reads any file of the disk that a drawing names, and bounds nothing.

use std::{collections::BTreeSet, ops::Range};

use packwright_base::Code;

use super::notes::Notes;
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
    /// The name and the id of each open element.
    open: Vec<(String, Option<String>)>,
    elements: usize,
    clipping_elements: usize,
    /// Each `<use>`'s target.
    uses: Vec<(String, Range<usize>)>,
    /// The ids of elements that are, or hold, a `<use>`.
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
        let is_known =
            |name: &str| SHAPES.contains(&name) || TEXT.contains(&name) || OTHERS.split(' ').any(|it| it == name);
        let parent = self.open.last().map_or("", |(name, _)| name);
        if (!is_known(name) || matches!(parent, "desc" | "title")) && self.open.iter().all(|(open, _)| is_known(open)) {
            let help = "draw with shapes, paths and gradients, or use a PNG";
            notes.advise(Code::Forbidden, span.clone(), format!("a drawing cannot have <{name}> here"), help);
        } else if name == "text" {
            notes.advise(Code::NotDrawn, span.clone(), "text in SVG is not drawn", "put HTML text over the drawing");
        }
        let id = attributes.iter().find(|(key, _)| key == "id").map(|(_, id)| (*id).to_owned());
        self.open.push((name.into(), id));
        if name == "use" {
            self.users.extend(self.open.iter().filter_map(|(_, id)| id.clone()));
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
        self.clipping_elements += usize::from(self.open.iter().any(|(open, _)| open == "clippath"));
        for (count, limit, what) in [
            (self.open.len(), limits::NESTING, "levels"),
            (self.elements, limits::DRAWING_ELEMENTS, "elements"),
            (self.uses.len(), limits::DRAWING_REFERENCES, "references"),
            (self.clipping_elements, limits::DRAWING_CLIPS, "elements in its clip paths"),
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
                notes.limit(span, "a <use> cannot show an element that holds another <use>".into());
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
    if !MEASURES.split(' ').any(|it| it == key) {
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

pub(super) fn read_file(notes: &mut Notes<'_>) {
    let text = notes.text.as_str();
    if let Some(at) = text.find("<!ENTITY") {
        return notes.advise(Code::Forbidden, at..at + 8, "a drawing cannot declare entities", "write their text out");
    }
    // The parser compares each of an element's attributes with all the others.
    if text.split('<').any(|tag| tag.matches('=').count() > limits::PAGE_ATTRIBUTES) {
        return notes.limit(0..0, format!("an element has at most {} attributes", limits::PAGE_ATTRIBUTES));
    }
    let nodes_limit = 8 * limits::DRAWING_ELEMENTS as u32;
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
    match roxmltree::Document::parse_with_options(text, options) {
        Ok(document) => read_element(document.root_element(), &mut Drawing::default(), notes),
        Err(roxmltree::Error::NodesLimitReached) => {
            notes.limit(0..0, format!("a drawing has at most {} elements", limits::DRAWING_ELEMENTS));
        }
        Err(error) => {
            let line: usize = text.split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum();
            let at = line + text[line..].chars().take(error.pos().col as usize - 1).map(char::len_utf8).sum::<usize>();
            notes.add(Code::Syntax, at..at, format!("this is not SVG: {error}"));
        }
    }
}

fn read_element(element: roxmltree::Node<'_, '_>, drawing: &mut Drawing, notes: &mut Notes<'_>) {
    let (name, start) = (element.tag_name().name().to_ascii_lowercase(), element.range().start);
    let span = start..start + 1 + name.len();
    if name == "style" {
        check_style(element.text().unwrap_or_default(), span.clone(), notes);
    }
    // What an editor keeps in its own namespace is never read.
    if element.tag_name().namespace().is_some_and(|it| it != "http://www.w3.org/2000/svg") {
        return;
    }
    let attributes = Vec::from_iter(element.attributes().map(|it| (it.name().to_ascii_lowercase(), it.value())));
    drawing.start(&name, &attributes, span, notes);
    for child in element.children().filter(roxmltree::Node::is_element) {
        if !notes.has(Code::Limit) {
            read_element(child, drawing, notes);
        }
    }
    drawing.end(notes);
}
