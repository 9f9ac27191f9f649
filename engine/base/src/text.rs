use std::{
    fmt,
    ops::Range,
    sync::{Arc, OnceLock},
};

/// A file's text, under the path that messages show.
pub struct SourceText {
    pub path: String,
    pub text: Arc<str>,
    line_starts: OnceLock<Vec<usize>>,
    /// The characters before each block of bytes, so that a column far along one huge line is found at once.
    block_starts: OnceLock<Vec<usize>>,
}

const BLOCK: usize = 256;

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0b1100_0000 != 0b1000_0000).count()
}

impl SourceText {
    pub fn new(path: impl Into<String>, text: impl Into<Arc<str>>) -> Arc<Self> {
        Arc::new(Self {
            path: path.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
            block_starts: OnceLock::new(),
        })
    }

    fn characters_in(&self, span: Range<usize>) -> usize {
        let bytes = self.text.as_bytes();
        if span.len() <= BLOCK {
            return count_characters(&bytes[span]);
        }
        let starts = self.block_starts.get_or_init(|| {
            let ends = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += count_characters(block);
                Some(*total)
            });
            std::iter::once(0).chain(ends).collect()
        });
        let before = |at: usize| starts[at / BLOCK] + count_characters(&bytes[at - at % BLOCK..at]);
        before(span.end) - before(span.start)
    }

    /// The number, from 1, and the bytes of the line that holds `offset`.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self
            .line_starts
            .get_or_init(|| std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let number = starts.partition_point(|&start| start <= offset);
        (number, starts[number - 1]..starts.get(number).map_or(self.text.len(), |next| next - 1))
    }
}

/// A span of bytes in a file.
#[derive(Clone)]
pub struct Place {
    pub source: Arc<SourceText>,
    pub span: Range<usize>,
}

impl Place {
    /// Pulls `span` into the text and onto whole characters.
    pub fn new(source: &Arc<SourceText>, span: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(span.start);
        let end = source.text.ceil_char_boundary(span.end.clamp(start, source.text.len()));
        Self { source: source.clone(), span: start..end }
    }

    /// A file or folder as a whole, for faults that have no text to point at.
    pub fn whole(path: impl Into<String>) -> Self {
        Self::new(&SourceText::new(path, ""), 0..0)
    }

    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// The line and the column, both from 1. Columns count characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let (number, line) = self.source.line_at(self.span.start);
        (number, self.source.characters_in(line.start..self.span.start) + 1)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.path())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
