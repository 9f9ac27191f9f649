//! Reads a rendered page: its outline, what it fetches, and whether the page engine can be given it.

mod elements;
mod nesting;
mod slots;

use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use nesting::Nesting;
use packwright_base::{Code, did_you_mean};

use super::{
    address::Purpose,
    checked::Checked,
    css,
    drawing::{self, Drawing},
    is_among,
    notes::Notes,
    outline::{Element, Outline},
    template::Text,
};
use crate::{fault::quoted, limits};

struct Tag {
    name: String,
    span: Range<usize>,
    attributes: Vec<Attribute>,
    is_self_closing: bool,
}

struct Attribute {
    name: String,
    value: String,
    /// From its name to the end of its value.
    span: Range<usize>,
}

impl Tag {
    fn new(tag: &StartTag<usize>) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes = tag.attributes.iter();
        let attributes = attributes.map(|(name, it)| Attribute {
            name: text(name),
            value: text(it),
            span: it.span.start..it.span.end,
        });
        Self {
            name: text(&tag.name),
            span: tag.span.start..tag.span.end,
            attributes: attributes.collect(),
            is_self_closing: tag.self_closing,
        }
    }

    fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|it| it.name == name)
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|it| &*it.value)
    }
}

#[derive(Default)]
struct Reader {
    outline: Outline,
    nesting: Nesting,
    drawing: Drawing,
    expansion: slots::Expansion,
    /// The open element that holds only text, and where that starts.
    raw: Option<(String, usize)>,
    /// The id that each tab controls.
    tabs: Vec<(String, Range<usize>)>,
    /// Those of every `<html>` and `<body>`, which the parser merges.
    root_attributes: usize,
    spanned_cells: usize,
}

pub(super) fn read(spelling: &str, text: &Text) -> Checked {
    let (mut reader, mut notes, page) = (Reader::default(), Notes::new(spelling, text), text.as_str());
    elements::check_dialect(&mut notes);
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&Tag::new(&tag), &mut notes),
            Token::EndTag(tag) => {
                reader.end(&String::from_utf8_lossy(&tag.name), tag.span.start..tag.span.end, &mut notes)
            }
            // In a drawing it would hide from us what the parser sees.
            Token::Comment(comment) if comment.starts_with(b"[CDATA[") => {
                notes.advise(
                    Code::Forbidden,
                    comment.span.start..comment.span.end,
                    "a page cannot have CDATA",
                    "write the text alone",
                );
            }
            Token::Error(error) if error.value.as_str().starts_with("eof-in") => {
                notes.add(
                    Code::Syntax,
                    error.span.start..error.span.end,
                    "the page ends in the middle of a tag or a comment",
                );
            }
            _ => {}
        }
        if notes.has(Code::Limit) {
            return notes.checked;
        }
    }
    let unclosed = reader.raw.take().or(reader.drawing.innermost().map(|name| (name.into(), page.len())));
    if let Some((name, at)) = unclosed.filter(|_| !notes.has(Code::Syntax) && !notes.has(Code::Forbidden)) {
        notes.add(Code::Syntax, at..at, format!("<{name}> is never closed"));
    }
    if notes.has(Code::Syntax) {
        return notes.checked;
    }
    reader.outline.has_all_slots = !notes.has(Code::BrokenContract);
    reader.check_tabs(&mut notes);
    Checked {
        served: Some(reader.expansion.finish(page).as_bytes().into()),
        outline: Some(reader.outline),
        ..notes.checked
    }
}

impl Reader {
    fn start(&mut self, tag: &Tag, notes: &mut Notes<'_>) {
        let is_drawn = tag.name == "svg" || self.drawing.innermost().is_some();
        if is_drawn {
            let unprefixed = |it: &Attribute| it.name.rsplit(':').next().unwrap_or_default().to_owned();
            let attributes = Vec::from_iter(tag.attributes.iter().map(|it| (unprefixed(it), &*it.value)));
            self.drawing.start(&tag.name, &attributes, tag.span.clone(), notes);
        } else {
            elements::check(tag, notes);
        }
        self.read_attributes(tag, is_drawn, notes);
        self.add_to_outline(tag, notes);
        self.nesting.start(&tag.name, tag.value("id"), tag.span.clone(), notes);
        if is_among(&tag.name, "style title textarea") {
            self.raw = Some((tag.name.clone(), tag.span.end));
        } else if tag.is_self_closing && (is_drawn || tag.name == "slot") {
            self.end(&tag.name, tag.span.clone(), notes);
        }
    }

    fn read_attributes(&mut self, tag: &Tag, is_drawn: bool, notes: &mut Notes<'_>) {
        let is_root = is_among(&tag.name, "html body");
        self.root_attributes += if is_root { tag.attributes.len() } else { 0 };
        if tag.attributes.len().max(self.root_attributes) > limits::PAGE_ATTRIBUTES {
            notes.limit(tag.span.clone(), format!("an element has at most {} attributes", limits::PAGE_ATTRIBUTES));
        }
        for Attribute { name, value, span } in &tag.attributes {
            match (&*tag.name, &**name) {
                (_, "style") => css::read_attribute(value, span.clone(), is_drawn, notes),
                (_, "colspan" | "rowspan" | "span") => {
                    let extra = value.trim().parse::<u32>().map_or(0, |cells| cells.saturating_sub(1));
                    self.spanned_cells += extra as usize;
                    if self.spanned_cells > limits::PAGE_TRACKS {
                        notes
                            .limit(span.clone(), format!("a page's cells span at most {} others", limits::PAGE_TRACKS));
                    }
                }
                _ if is_drawn || elements::is_forbidden(&tag.name) => {}
                ("link", "href") => notes.link(value, Purpose::StyleSheet, span.clone()),
                (_, "href") if !value.starts_with('#') => notes.link(value, Purpose::Page, span.clone()),
                (_, "src" | "background") if !value.is_empty() => notes.link(value, Purpose::Picture, span.clone()),
                _ => {}
            }
        }
    }

    fn add_to_outline(&mut self, tag: &Tag, notes: &mut Notes<'_>) {
        if let Some(Attribute { value: id, span, .. }) = tag.attribute("id") {
            let within = self.nesting.id_of_nearest("template").map(String::from);
            let element = Element { tag: tag.name.clone(), within, at: notes.at(span.clone()) };
            if let Some(first) = self.outline.ids.insert(id.clone(), element)
                && let Some(flaw) =
                    notes.add(Code::DuplicateId, span.clone(), format!("the id {} is used twice", quoted(id)))
            {
                flaw.first = Some(first.at);
            }
        }
        match (&*tag.name, tag.value("id")) {
            ("container", None | Some("")) => {
                notes.add(Code::BrokenContract, tag.span.clone(), "a container needs an id");
            }
            ("container", Some(id)) => self.outline.containers.push(id.into()),
            ("slot", _) => {
                let run = self.expansion.slot(tag, &mut self.nesting, notes);
                self.outline
                    .slots
                    .extend(run.map(|(container, indices)| (container, indices, notes.at(tag.span.clone()))));
            }
            _ => {}
        }
        let controls = tag.attribute("aria-controls").filter(|_| tag.value("role") == Some("tab"));
        self.tabs.extend(controls.map(|it| (it.value.clone(), it.span.clone())));
    }

    fn end(&mut self, name: &str, span: Range<usize>, notes: &mut Notes<'_>) {
        if let Some((_, start)) = self.raw.take() {
            self.read_raw(name, start..span.start, notes);
        }
        match self.drawing.innermost() {
            Some(open) if open == name => self.drawing.end(notes),
            Some(open) if !notes.has(Code::Syntax) && !notes.has(Code::Forbidden) => {
                notes.add(Code::Syntax, span.clone(), format!("expected </{open}>"));
            }
            _ => {}
        }
        self.nesting.end(name, span, notes);
    }

    /// Where the parser takes such an element for part of a drawing, it reads tags in it, and entities.
    fn read_raw(&self, name: &str, span: Range<usize>, notes: &mut Notes<'_>) {
        let (text, is_drawn) = (&notes.text.as_str()[span.clone()], self.drawing.innermost().is_some());
        if let Some(at) = text.find(|sign| sign == '<' || sign == '&' && name == "style").filter(|_| is_drawn) {
            let message = format!("in a drawing, <{name}> holds only plain text");
            notes.advise(
                Code::Forbidden,
                span.start + at..span.start + at + 1,
                message,
                "move the drawing to an .svg file",
            );
        } else if name == "style" {
            if is_drawn {
                drawing::check_style(text, span.clone(), notes);
            }
            css::read_sheet(span, is_drawn, notes);
        }
    }

    fn check_tabs(&self, notes: &mut Notes<'_>) {
        let ids = &self.outline.ids;
        for (id, span) in self.tabs.iter().filter(|(id, _)| !ids.contains_key(id)) {
            let message = format!("this tab controls {}, but no element has that id", quoted(id));
            if let Some(flaw) = notes.add(Code::BrokenContract, span.clone(), message) {
                flaw.help = did_you_mean(id, ids.keys().map(String::as_str));
            }
        }
    }
}
