//! Reads from a page what its contract is checked against, and spells out its repeated slots.

use std::{fmt::Write, ops::Range};

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use packwright_base::Code;

use super::{
    Flaw, Link,
    outline::{Element, Outline},
    site::Checked,
    template::Text,
};
use crate::{fault::quoted, limits};

const VOID: [&str; 13] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"];
/// Elements whose end tag may be left out.
const SELF_ENDING: [&str; 8] = ["p", "li", "dt", "dd", "tr", "td", "th", "option"];

struct Reader<'a> {
    spelling: &'a str,
    text: &'a Text,
    links: Vec<Link>,
    outline: Outline,
    faults: Vec<Flaw>,
    /// The open elements, with the id of each that is a container.
    open: Vec<(String, Option<String>)>,
    slot_count: usize,
    expanded: String,
    copied_up_to: usize,
}

pub(super) fn read(spelling: &str, text: &Text) -> Checked {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (links, outline, faults, open, slot_count, expanded, copied_up_to) = Default::default();
    let mut reader = Reader { spelling, text, links, outline, faults, open, slot_count, expanded, copied_up_to };
    for Ok(token) in Tokenizer::new_with_emitter(text.as_str(), emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&tag, text.as_str()),
            Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name)),
            Token::Error(error) if error.value.as_str().starts_with("eof-in") => {
                let message = "the page ends in the middle of a tag or a comment";
                reader.fault(Code::Syntax, error.span.start..error.span.end, message);
            }
            _ => {}
        }
        if reader.faults.last().is_some_and(|fault| fault.code == Code::Limit) {
            break;
        }
    }
    reader.expanded.push_str(&text.as_str()[reader.copied_up_to..]);
    let is_whole = reader.faults.iter().all(|fault| !matches!(fault.code, Code::Limit | Code::Syntax));
    Checked {
        served: Some(reader.expanded.as_bytes().into()),
        outline: is_whole.then_some(reader.outline),
        links: reader.links,
        flaws: reader.faults,
        ..Checked::default()
    }
}

fn attribute(tag: &StartTag<usize>, name: &str) -> Option<(String, Range<usize>)> {
    let value = tag.attributes.get(name.as_bytes())?;
    Some((String::from_utf8_lossy(value).into_owned(), value.span.start..value.span.end))
}

impl Reader<'_> {
    fn fault(&mut self, code: Code, span: Range<usize>, message: impl Into<String>) {
        self.faults.push(self.text.origin(span).flaw(code, message));
    }

    fn start(&mut self, tag: &StartTag<usize>, text: &str) {
        let (name, span) = (String::from_utf8_lossy(&tag.name).into_owned(), tag.span.start..tag.span.end);
        let id = attribute(tag, "id");
        if let Some((id, span)) = &id
            && let Some(first) = self.outline.ids.insert(id.clone(), Element { at: self.text.origin(span.clone()) })
        {
            let fault =
                self.text.origin(span.clone()).flaw(Code::DuplicateId, format!("the id {} is used twice", quoted(id)));
            self.faults.push(Flaw { first: Some(first.at), ..fault });
        }
        let links = ["src", "href"].into_iter().filter_map(|key| attribute(tag, key));
        let links = links.filter(|(address, _)| !address.starts_with('#'));
        self.links.extend(links.map(|(address, span)| Link::new(self.spelling, &address, self.text.origin(span))));
        let container = (name == "container").then(|| id.map(|(id, _)| id).unwrap_or_default());
        match (&*name, &container) {
            (_, Some(id)) if id.is_empty() => self.fault(Code::BrokenContract, span.clone(), "a container needs an id"),
            (_, Some(id)) => self.outline.containers.push(id.clone()),
            ("slot", _) => self.slot(tag, text),
            _ => {}
        }
        let in_svg = name == "svg" || self.open.iter().any(|(open, _)| open == "svg");
        if VOID.contains(&&*name) || tag.self_closing && (in_svg || name == "slot") {
            return;
        }
        if SELF_ENDING.contains(&&*name) {
            self.open.pop_if(|(open, _)| *open == name);
        }
        self.open.push((name, container));
        if self.open.len() > limits::NESTING {
            self.fault(Code::Limit, span, format!("elements are nested more than {} deep", limits::NESTING));
        }
    }

    /// Closes only what a browser surely would, so that the depth is not underestimated.
    fn end(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|(open, _)| open == name) {
            let inside = self.open.split_off(depth).into_iter().skip(1);
            self.open.extend(inside.filter(|(open, _)| !SELF_ENDING.contains(&&**open)));
        }
    }

    fn slot(&mut self, tag: &StartTag<usize>, text: &str) {
        let span = tag.span.start..tag.span.end;
        let number = |key, default| attribute(tag, key).map_or(default, |(value, _)| value.trim().parse::<u32>().ok());
        let (Some(first), Some(repeat @ 1..)) = (number("slot-index", None), number("repeat", Some(1))) else {
            return self.fault(
                Code::BrokenContract,
                span,
                "a slot needs a `slot-index` from 0, and any `repeat` from 1",
            );
        };
        let Some(container) = self.open.iter().rev().find_map(|(_, container)| container.clone()) else {
            return self.fault(Code::BrokenContract, span, "a slot must be inside a <container>");
        };
        let indices = first as usize..first as usize + repeat as usize;
        self.slot_count += indices.len();
        if self.slot_count > limits::PAGE_SLOTS {
            return self.fault(Code::Limit, span, format!("a page has at most {} slots", limits::PAGE_SLOTS));
        }
        if (self.expanded.len() + span.len() * indices.len()) as u64 > limits::TEXT_BYTES {
            let message = format!("with its slots repeated, this page is over {} MiB", limits::TEXT_BYTES >> 20);
            return self.fault(Code::Limit, span, message);
        }
        self.expanded.push_str(&text[self.copied_up_to..span.start]);
        self.copied_up_to = span.end;
        for index in indices.clone() {
            // Copies keep only the class. The last keeps every attribute, and the author's end tag.
            let is_last = index + 1 == indices.end;
            let _ = write!(self.expanded, "<slot slot-index=\"{index}\"");
            for (key, value) in tag.attributes.iter().filter(|(key, _)| is_last || ***key == *b"class") {
                let (key, value) = (String::from_utf8_lossy(key), String::from_utf8_lossy(value));
                if key != "slot-index" && key != "repeat" {
                    let _ = write!(self.expanded, " {key}=\"{}\"", value.replace('&', "&amp;").replace('"', "&quot;"));
                }
            }
            self.expanded.push_str(if is_last && !tag.self_closing { ">" } else { "></slot>" });
        }
        self.outline.slots.push((container, indices, self.text.origin(span)));
    }
}
