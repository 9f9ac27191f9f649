//! Rewrites a page for Tera, with a call to the meter before each tag and each run of text.

use std::{fmt::Write, ops::Range};

use packwright_base::{Code, did_you_mean};

use super::{
    file::{MOST_FLAWS, Template},
    lexer::{self, Piece, Tag},
    meter::{STEP, Step, WEIGH},
    names::{self, Meaning},
};
use crate::{
    fault::quoted,
    limits,
    pages::{Link, is_among},
};

/// A statement whose end has not come yet.
struct Open {
    step: usize,
    /// Tera's parser goes one call deeper for each `elif`.
    depth: usize,
}

struct Writer<'a> {
    template: Template,
    spelling: &'a str,
    out: String,
    open: Vec<Open>,
    /// Whether the next step is the first of a block or a component.
    enters: bool,
}

impl Template {
    pub(super) fn prepare(self, spelling: &str, text: &str) -> Self {
        let mut writer = Writer { template: self, spelling, out: String::new(), open: Vec::new(), enters: false };
        match lexer::pieces(text) {
            Ok(pieces) => writer.write(text, &pieces),
            Err((span, closer)) => {
                let help = (closer == "#}").then(|| "in CSS, put a space between { and #".to_owned());
                writer.template.refuse(Code::Template, span, format!("this is never closed by `{closer}`"), help);
            }
        }
        Self { prepared: Some(writer.out), ..writer.template }
    }
}

impl Writer<'_> {
    fn write(&mut self, text: &str, pieces: &[Piece<'_>]) {
        let tags = pieces.iter().filter_map(|piece| if let Piece::Tag(tag) = piece { Some(tag) } else { None });
        if pieces.len() > 2 * limits::PAGE_TAGS {
            let message = format!("a file has at most {} of Tera's tags", limits::PAGE_TAGS);
            return self.template.refuse(Code::Limit, 0..0, message, None);
        }
        // Tera allows nothing between the blocks of a file that extends another.
        let is_child = tags.clone().any(|tag| tag.keyword() == "extends");
        for piece in pieces {
            let is_between_blocks = is_child && self.open.is_empty();
            match piece {
                Piece::Text(span) if is_between_blocks && text[span.clone()].trim().is_empty() => {}
                Piece::Text(span) => {
                    let start = span.end - text[span.clone()].trim_start().len();
                    self.step(Step { span: span.clone(), is_text: true, ..Step::default() }, start..span.end);
                    self.out.extend(["{% raw %}", &text[span.clone()], "{% endraw %}"]);
                }
                Piece::Tag(tag) => self.tag(tag, is_between_blocks),
            }
        }
    }

    fn put(&mut self, text: &str, origin: Range<usize>) {
        self.template.origins.push((self.out.len(), origin));
        self.out.push_str(text);
    }

    fn step(&mut self, step: Step, origin: Range<usize>) {
        self.put("", origin);
        let _ = write!(self.out, "{{{{ {STEP}(file={:?}, n={}) }}}}", self.template.path, self.template.steps.len());
        self.template.steps.push(Step { enters: std::mem::take(&mut self.enters), ..step });
    }

    fn tag(&mut self, tag: &Tag<'_>, is_between_blocks: bool) {
        let (keyword, mut reads) = (tag.keyword(), self.check_names(tag));
        let ends_call = keyword == "<" && tag.word(1) == "/";
        let opener = self.open.last_mut().map(|open| (&mut self.template.steps, open));
        if let Some((steps, open)) = opener.filter(|(steps, open)| open.step < steps.len()) {
            match keyword {
                // Its condition runs with no step before it but the `if`'s.
                "elif" => steps[open.step].reads.append(&mut reads),
                // Their arguments are read once the body has run.
                _ if ends_call || matches!(keyword, "endfilter" | "endset") => {
                    reads.clone_from(&steps[open.step].reads)
                }
                _ => {}
            }
        }
        let step = self.template.steps.len();
        if !is_between_blocks {
            let leaves = matches!(keyword, "endblock" | "endcomponent");
            self.step(Step { span: tag.span.clone(), reads, leaves, ..Step::default() }, tag.span.clone());
        }
        self.enters = matches!(keyword, "block" | "component");
        let depth = self.open.last().map_or(0, |open| open.depth) + 1;
        match keyword {
            _ if ends_call || keyword.starts_with("end") => drop(self.open.pop()),
            "set" | "set_global" if tag.word(2) == "=" => {}
            "if" | "for" | "block" | "component" | "filter" | "set" | "set_global" | "<" => {
                self.open.push(Open { step, depth })
            }
            "elif" => self.open.last_mut().into_iter().for_each(|open| open.depth = depth),
            _ => {}
        }
        let is_too_deep = self.open.last().is_some_and(|open| open.depth > limits::PAGE_STATEMENT_DEPTH);
        if is_too_deep && self.template.flaws.iter().all(|flaw| flaw.code != Code::Limit) {
            let message = format!("statements are nested more than {} deep", limits::PAGE_STATEMENT_DEPTH);
            self.template.refuse(Code::Limit, tag.span.clone(), message, Some("each `elif` is one more level".into()));
        }
        self.copy(tag);
    }

    fn copy(&mut self, tag: &Tag<'_>) {
        let (opener, closer) = if tag.is_statement { ("{% ", " %}") } else { ("{{ ", " }}") };
        self.put(opener, tag.span.clone());
        for (index, token) in tag.tokens.iter().enumerate() {
            if index > 0 && tag.tokens[index - 1].span().end < token.start {
                self.out.push(' ');
            }
            match (index, tag.keyword()) {
                (1, "include" | "extends") if token.text.starts_with(['"', '\'', '`']) => {
                    let written = &token.text[1..token.text.len() - 1];
                    let link = Link::new(self.spelling, written, self.template.at(token.span()));
                    self.put(&format!("{:?}", link.path()), token.span());
                    if tag.keyword() == "extends" {
                        self.template.parent = Some(link.path());
                    }
                    self.template.links.push(link);
                }
                _ if token.text == "|" => self.put(&format!("| {WEIGH} |"), token.span()),
                _ => self.put(token.text, token.span()),
            }
        }
        self.put(closer, tag.span.end - 2..tag.span.end);
    }

    /// Gives the variables that the tag reads, once for each time that it names them.
    fn check_names(&mut self, tag: &Tag<'_>) -> Vec<String> {
        let (template, mut reads) = (&mut self.template, Vec::new());
        match (tag.keyword(), tag.tokens.get(1)) {
            ("block", Some(name)) => template.blocks.push((name.text.into(), name.span())),
            ("component", Some(name)) => template.components.push((tag.dotted_name(1), name.span())),
            _ => {}
        }
        for (index, token) in tag.tokens.iter().enumerate() {
            let (noun, known) = match names::meaning(tag, index) {
                _ if template.flaws.len() == MOST_FLAWS => break,
                _ if token.text.starts_with("__") => ("name", ""),
                Some(Meaning::Statement) => ("statement", names::STATEMENTS),
                Some(Meaning::Filter) => ("filter", names::FILTERS),
                Some(Meaning::Test) => ("test", names::TESTS),
                Some(Meaning::Function) => ("function", names::FUNCTIONS),
                Some(Meaning::Comprehension) => {
                    let help = Some("use {% for %}".into());
                    template.refuse(Code::Template, token.span(), "a page cannot loop inside a list".into(), help);
                    continue;
                }
                Some(meaning) => {
                    if meaning == Meaning::ComponentCall {
                        template.calls.push((tag.dotted_name(index), token.span()));
                    }
                    reads.push(tag.dotted_name(index));
                    continue;
                }
                None => continue,
            };
            // One mistake is enough for a pair of tags.
            let is_end_of_unknown = noun == "statement" && token.text.starts_with("end") && !template.flaws.is_empty();
            if !is_among(token.text, known) && !is_end_of_unknown {
                let help = match token.text {
                    "macro" | "import" => Some("Tera 2 has {% component NAME(…) %} in place of macros".into()),
                    typed => did_you_mean(typed, known.split_terminator(' ')),
                };
                template.refuse(
                    Code::Template,
                    token.span(),
                    format!("pages have no {noun} {}", quoted(token.text)),
                    help,
                );
                if noun == "statement" {
                    break;
                }
            }
        }
        reads
    }
}
