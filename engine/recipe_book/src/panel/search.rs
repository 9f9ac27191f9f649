//! Finds the rows whose names contain a text, in a time that hardly depends on how many do.
//!
//! It is a trie of every suffix of every name. A text that occurs often has its set of rows ready. The trie stops where
//! a text is rare, and keeps the places of those few occurrences to be compared.

use std::sync::Arc;

use super::bits::Bits;

/// In characters.
pub(super) const LONGEST_SEARCH: usize = 50;
const END: u8 = 0;
const HEAD: usize = size_of::<u64>();

#[derive(Debug)]
pub(super) struct Search {
    /// The names in lower case, each followed by [`END`].
    text: Vec<u8>,
    rows: usize,
    root: Node,
}

/// A place in the text, and the row whose name that is in.
type Occurrence = (u32, u32);

#[derive(Debug)]
enum Node {
    /// Each with the bytes that come next, so that few need a look at the text, which is too large for a cache.
    Rare(Box<[(Occurrence, u64)]>),
    /// With what it becomes by each next byte, in order.
    Common(Arc<Bits>, Vec<(u8, Node)>),
}

impl Search {
    /// A row may have several names, on separate lines.
    pub(super) fn new(names: impl ExactSizeIterator<Item = String>) -> Self {
        let (mut search, mut all) =
            (Self { text: Vec::new(), rows: names.len(), root: Node::Rare([].into()) }, Vec::new());
        for (row, name) in (0..).zip(names) {
            let start = search.text.len();
            search.text.extend(lower_case(&name).bytes().map(|byte| if byte == b'\n' { END } else { byte }));
            all.extend((start..search.text.len()).map(|place| (place as u32, row)));
            search.text.push(END);
        }
        search.root = search.node(all, 0, None);
        search
    }

    /// `same` is the parent's rows, if it has just the same occurrences.
    fn node(&self, all: Vec<Occurrence>, depth: usize, same: Option<&Arc<Bits>>) -> Node {
        // So a set is kept only in place of a list that would be as large.
        if all.len() <= (self.rows / 64).max(16) || depth >= LONGEST_SEARCH {
            return Node::Rare(all.into_iter().map(|it| (it, head(&self.text[it.0 as usize + depth..]))).collect());
        }
        let rows = same.cloned().unwrap_or_else(|| Arc::new(Bits::of(self.rows, all.iter().map(|it| it.1 as usize))));
        let (count, mut by_next) = (all.len(), vec![Vec::new(); 256]);
        all.into_iter().for_each(|it| by_next[usize::from(self.text[it.0 as usize + depth])].push(it));
        let children = (0..=u8::MAX).zip(by_next).filter(|(byte, some)| *byte != END && !some.is_empty());
        let child = |(byte, some): (u8, Vec<_>)| {
            let same = (some.len() == count).then_some(&rows);
            (byte, self.node(some, depth + 1, same))
        };
        let children = children.map(child).collect();
        Node::Common(rows, children)
    }

    /// Takes out of `rows` those that lack `text`, whatever its case.
    pub(super) fn narrow(&self, text: &str, rows: &mut Bits) {
        let (text, mut node) = (lower_case(text), &self.root);
        let mut rest = text.as_bytes();
        while let (Node::Common(_, children), [byte, after @ ..]) = (node, rest) {
            let Ok(place) = children.binary_search_by_key(byte, |(byte, _)| *byte) else {
                return *rows = Bits::of(self.rows, []);
            };
            (node, rest) = (&children[place].1, after);
        }
        match node {
            _ if text.is_empty() => {}
            Node::Common(found, _) => rows.keep(found),
            Node::Rare(few) => {
                let (wanted, mask) = (head(rest), head(&[u8::MAX; HEAD][..rest.len().min(HEAD)]));
                let is_whole =
                    |place: u32| rest.len() <= HEAD || self.text[place as usize..].starts_with(text.as_bytes());
                let found = few.iter().filter(|((place, _), next)| next & mask == wanted && is_whole(*place));
                rows.keep(&Bits::of(self.rows, found.map(|((_, row), _)| *row as usize)));
            }
        }
    }
}

/// The first few bytes as one number.
fn head(bytes: &[u8]) -> u64 {
    let short = || std::array::from_fn(|place| bytes.get(place).copied().unwrap_or(END));
    u64::from_le_bytes(bytes.first_chunk::<HEAD>().copied().unwrap_or_else(short))
}

/// Letter by letter, so that a part of a word changes as it does within the word.
fn lower_case(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).collect()
}
