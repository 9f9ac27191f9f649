use std::{ops::Range, sync::Arc};

use packwright_base::Code;

/// A stretch of a file as its author wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// As `/PACK/FILE`, in lower case.
    pub file: Arc<str>,
    pub span: Range<usize>,
}

impl Position {
    pub(super) fn new(file: &Arc<str>, span: Range<usize>) -> Self {
        Self { file: file.clone(), span }
    }

    pub(super) fn flaw(self, code: Code, message: impl Into<String>) -> Flaw {
        Flaw { code, at: self, message: message.into(), help: None, first: None }
    }
}

/// A mistake in a page, which may lie in any of the files that it is made from.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub code: Code,
    pub at: Position,
    pub message: String,
    pub help: Option<String>,
    /// Where the same id was first used.
    pub first: Option<Position>,
}

impl Flaw {
    /// Whether the page engine must not be given the file, as opposed to drawing it wrongly.
    pub(crate) fn is_unsafe(&self) -> bool {
        !matches!(self.code, Code::Css | Code::NotDrawn | Code::DuplicateId)
    }

    pub(super) fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}
