use std::ops::Range;

use packwright_base::Code;

/// A mistake within one file. It becomes a diagnostic once the file's place among the sources is known.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub code: Code,
    pub message: String,
    pub spot: Spot,
    pub help: Option<String>,
    /// Where the same id was first defined, in this file.
    pub first: Option<Spot>,
}

/// Definitions keep no spans. A mistake names its keys and indices instead, which are looked up only if it happens.
#[derive(Clone, Debug)]
pub(crate) enum Spot {
    Span(Range<usize>),
    Value(Vec<String>),
    Key(Vec<String>),
}

impl Spot {
    pub(crate) const FILE: Self = Self::Span(0..0);
}

impl Fault {
    pub(crate) fn new(code: Code, spot: Spot, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), spot, help: None, first: None }
    }

    pub(crate) fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

/// Users' text as messages quote it: escaped, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(120)];
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}
