use std::collections::BTreeSet;

use crate::resolve::is_template;

/// What is known of text that may define ids but could not be parsed. A reference to such an id raises no error.
#[derive(Clone, Debug, Default)]
pub(crate) struct Illegible {
    /// Whether some of it could not even be read, or has a template that could give any name.
    anything: bool,
    words: BTreeSet<String>,
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter)).filter(|word| !word.is_empty())
}

impl Illegible {
    pub(super) fn add(&mut self, text: &str) {
        self.anything |= text.is_empty() || text.contains('\0') || is_template(text);
        self.words.extend(words_of(text).map(Into::into));
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.anything |= other.anything;
        self.words.extend(other.words.iter().cloned());
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.anything && self.words.is_empty()
    }

    pub(crate) fn may_define(&self, name: &str) -> bool {
        self.anything || !self.is_empty() && words_of(name).all(|word| self.words.contains(word))
    }
}
