//! Splits a page into text and Tera's tags, where Tera would.

use std::ops::Range;

pub(super) enum Piece<'a> {
    /// Without the white space that its neighbours trim.
    Text(Range<usize>),
    Tag(Tag<'a>),
}

pub(super) struct Tag<'a> {
    pub span: Range<usize>,
    /// `{% … %}`, as opposed to `{{ … }}`.
    pub is_statement: bool,
    pub tokens: Vec<Token<'a>>,
}

/// A string with its quotes, a word, or one sign.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }
}

impl<'a> Tag<'a> {
    /// Empty past either end.
    pub(super) fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub(super) fn keyword(&self) -> &'a str {
        if self.is_statement { self.word(0) } else { "" }
    }

    /// The name that starts at this token, with any `.field` after it.
    pub(super) fn dotted_name(&self, index: usize) -> String {
        let fields =
            self.tokens[index + 1..].chunks_exact(2).take_while(|pair| pair[0].text == "." && pair[1].is_name());
        fields.fold(self.word(index).to_owned(), |name, pair| name + "." + pair[1].text)
    }
}

/// What was opened and never closed, and how it should have been.
pub(super) type Unclosed = (Range<usize>, &'static str);

pub(super) fn next_tag(text: &str, from: usize) -> Option<usize> {
    let braces = text[from..].match_indices('{').map(|(at, _)| from + at);
    braces.into_iter().find(|at| matches!(text.as_bytes().get(at + 1), Some(b'{' | b'%' | b'#')))
}

pub(super) fn pieces(text: &str) -> Result<Vec<Piece<'_>>, Unclosed> {
    let (mut pieces, mut at, mut trims_next) = (Vec::new(), 0, false);
    let trims_before = |tag: usize| text.as_bytes().get(tag + 2) == Some(&b'-');
    let trims_after = |end: usize| text.as_bytes()[end - 3] == b'-';
    while let Some(start) = next_tag(text, at) {
        pieces.extend(trimmed(text, at..start, trims_next, trims_before(start)));
        let opener = start..start + 2;
        at = if text[start..].starts_with("{#") {
            start + 4 + text[start + 2..].find("#}").ok_or((opener, "#}"))?
        } else if let Some(body) = end_of_bare_tag(text, start, "raw") {
            let mut tags = text[body..].match_indices("{%").map(|(at, _)| body + at);
            let closer = tags.find_map(|tag| Some((tag, end_of_bare_tag(text, tag, "endraw")?)));
            let (tag, end) = closer.ok_or((start..body, "{% endraw %}"))?;
            pieces.extend(trimmed(text, body..tag, trims_after(body), trims_before(tag)));
            end
        } else {
            let tag = tag(text, start)?;
            let end = tag.span.end;
            pieces.push(Piece::Tag(tag));
            end
        };
        trims_next = trims_after(at);
    }
    pieces.extend(trimmed(text, at..text.len(), trims_next, false));
    Ok(pieces)
}

fn trimmed(text: &str, mut span: Range<usize>, at_start: bool, at_end: bool) -> Option<Piece<'static>> {
    if at_start {
        span.start = span.end - text[span.clone()].trim_start().len();
    }
    if at_end {
        span.end = span.start + text[span.clone()].trim_end().len();
    }
    (!span.is_empty()).then_some(Piece::Text(span))
}

fn end_of_bare_tag(text: &str, start: usize, name: &str) -> Option<usize> {
    let rest = text[start..].strip_prefix("{%")?;
    let rest = rest.strip_prefix('-').unwrap_or(rest).trim_ascii_start().strip_prefix(name)?.trim_ascii_start();
    Some(text.len() - rest.strip_prefix('-').unwrap_or(rest).strip_prefix("%}")?.len())
}

fn tag(text: &str, start: usize) -> Result<Tag<'_>, Unclosed> {
    let is_statement = text[start..].starts_with("{%");
    let closer = if is_statement { "%}" } else { "}}" };
    let (mut rest, mut tokens) = (&text[start + 2..], Vec::new());
    rest = rest.strip_prefix('-').unwrap_or(rest);
    loop {
        rest = rest.trim_ascii_start();
        if let Some(after) = rest.strip_prefix('-').unwrap_or(rest).strip_prefix(closer) {
            return Ok(Tag { span: start..text.len() - after.len(), is_statement, tokens });
        }
        let length = token_length(rest).ok_or((start..start + 2, closer))?;
        tokens.push(Token { start: text.len() - rest.len(), text: &rest[..length] });
        rest = &rest[length..];
    }
}

fn token_length(text: &str) -> Option<usize> {
    let run = |is_part: fn(&u8) -> bool| text.bytes().take_while(is_part).count();
    Some(match text.chars().next()? {
        quote @ ('"' | '\'' | '`') => {
            let mut is_escaped = false;
            2 + text[1..].find(|letter| {
                let closes = letter == quote && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                closes
            })?
        }
        '0'..='9' => run(u8::is_ascii_digit),
        'a'..='z' | 'A'..='Z' | '_' => run(|byte| byte.is_ascii_alphanumeric() || *byte == b'_'),
        '.' if text.starts_with("...") => 3,
        sign => sign.len_utf8(),
    })
}
