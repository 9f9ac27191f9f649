//! An .svg file, read by the same parser as the page engine uses.

use packwright_base::Code;

use super::{Drawing, check_style};
use crate::{limits, pages::notes::Notes};

pub(in crate::pages) fn read_file(notes: &mut Notes<'_>) {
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
    // What an editor keeps in its own namespace is not drawn, but a `<use>` can reach what lies inside it.
    let is_foreign = element.tag_name().namespace().is_some_and(|it| it != "http://www.w3.org/2000/svg");
    let attributes =
        element.attributes().filter(|_| !is_foreign).map(|it| (it.name().to_ascii_lowercase(), it.value()));
    drawing.start(if is_foreign { "g" } else { &name }, &Vec::from_iter(attributes), span, notes);
    for child in element.children().filter(roxmltree::Node::is_element) {
        if !notes.has(Code::Limit) {
            read_element(child, drawing, notes);
        }
    }
    drawing.end(notes);
}
