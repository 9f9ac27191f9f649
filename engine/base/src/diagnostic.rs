use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

macro_rules! codes {
    ($($variant:ident = $text:literal, $severity:ident;)*) => {
        /// The stable name of a kind of mistake.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Code { $($variant),* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $text),* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity),* }
            }
        }
    };
}

codes! {
    Syntax = "syntax", Error;
    Encoding = "encoding", Error;
    UnreadableFile = "unreadable-file", Error;
    Limit = "limit", Error;
    UnknownKey = "unknown-key", Error;
    MissingKey = "missing-key", Error;
    WrongType = "wrong-type", Error;
    InvalidValue = "invalid-value", Error;
    InvalidName = "invalid-name", Error;
    UnknownId = "unknown-id", Error;
    DuplicateId = "duplicate-id", Error;
    TagCycle = "tag-cycle", Error;
    ModelCycle = "model-cycle", Error;
    MissingDependency = "missing-dependency", Error;
    DependencyVersion = "dependency-version", Error;
    DependencyCycle = "dependency-cycle", Error;
    UndeclaredDependency = "undeclared-dependency", Error;
    MissingFile = "missing-file", Error;
    BrokenImage = "broken-image", Error;
    BrokenContract = "broken-contract", Error;
    Css = "css", Error;
    Forbidden = "forbidden", Error;
    LetterCase = "letter-case", Error;
    Template = "template", Error;
    NothingMatched = "nothing-matched", Error;
    Conflict = "conflict", Error;
    StaleMod = "stale-mod", Error;
    ModFault = "mod-fault", Error;
    FailedExpectation = "failed-expectation", Error;
    EmptyTag = "empty-tag", Warning;
    MissingTexture = "missing-texture", Warning;
    UnknownPack = "unknown-pack", Warning;
    IgnoredFile = "ignored-file", Warning;
    NotDrawn = "not-drawn", Warning;
}

/// One mistake in a pack: where it is, what it is and, where possible, how to fix it.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    pub place: Place,
    pub help: Option<String>,
    /// A second place that takes part, with a label.
    pub related: Option<(Place, String)>,
}

/// Longer lines are named and not quoted, which keeps reports on minified files short and quick.
const LONGEST_QUOTED_LINE: usize = 2000;

impl Diagnostic {
    pub fn new(code: Code, place: Place, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), place, help: None, related: None }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }

    /// The message with the source quoted, in ANSI colours.
    pub fn annotated(&self) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code.as_str()));
        group = quote(group, &self.place, AnnotationKind::Primary, None);
        if let Some((place, label)) = &self.related {
            group = quote(group, place, AnnotationKind::Context, Some(label));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        Renderer::styled().render(&[group])
    }
}

/// Help and paths come from packs, and unlike titles and sources the renderer passes them on raw.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn quote<'a>(group: Group<'a>, place: &'a Place, kind: AnnotationKind, label: Option<&'a str>) -> Group<'a> {
    let (number, line) = place.source.line_at(place.span.start);
    let path = printable(place.path());
    if place.source.text.is_empty() {
        return group.element(Origin::path(path));
    }
    if line.len() > LONGEST_QUOTED_LINE {
        return group.element(Origin::path(path).line(number).char_column(place.line_and_column().1));
    }
    let span = place.span.start - line.start..place.span.end.min(line.end) - line.start;
    let snippet = Snippet::source(&place.source.text[line]).line_start(number).path(path);
    group.element(snippet.annotation(kind.span(span).label(label)))
}

/// The whole diagnostic on one line.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}
