use std::collections::{BTreeMap, BTreeSet};

use packwright_content::{Book, BookKey, BookSettings, BuiltInBook};

use crate::{Ask, sync::Mirror};

/// What a client knows of every book's settings. Asking changes none of them: only the server's answer does.
#[derive(Debug)]
pub struct Synced {
    built_in: Option<[BookSettings; 4]>,
    pending: BTreeMap<BuiltInBook, BookSettings>,
    mirror: Mirror,
    has_keys: bool,
    asks: Vec<Ask>,
}

impl Synced {
    pub(super) fn new(keys: &BTreeSet<BookKey>) -> Self {
        let (built_in, pending, asks) = Default::default();
        Self { built_in, pending, mirror: Mirror::new(keys), has_keys: !keys.is_empty(), asks }
    }

    /// None until the server has said, and while a custom book may be out of step.
    pub fn get(&self, book: &Book) -> Option<BookSettings> {
        match book {
            Book::BuiltIn(book) => Some(self.built_in?[*book as usize]),
            Book::Custom(key) => self.mirror.view()?.get(key).copied(),
        }
    }

    /// None unless every book's are known.
    pub fn all(&self) -> Option<BTreeMap<Book, BookSettings>> {
        let custom = if self.has_keys { Some(self.mirror.view()?) } else { None };
        let custom = custom.into_iter().flatten().map(|(key, settings)| (Book::Custom(key.clone()), *settings));
        Some(BuiltInBook::ALL.map(Book::BuiltIn).into_iter().zip(self.built_in?).chain(custom).collect())
    }

    fn pending(&self, book: &Book) -> Option<BookSettings> {
        match book {
            Book::BuiltIn(book) => self.pending.get(book).copied(),
            Book::Custom(key) => self.mirror.pending(key),
        }
    }

    pub fn is_pending(&self, book: &Book) -> bool {
        self.pending(book).is_some()
    }

    /// What they will be if the server agrees, so that two quick clicks both count.
    pub(super) fn intent(&self, book: &Book) -> Option<BookSettings> {
        self.pending(book).or(self.get(book))
    }

    /// False if the book's settings are not known.
    pub fn request(&mut self, book: &Book, settings: BookSettings) -> bool {
        match book {
            Book::Custom(key) => self.mirror.request(key, settings),
            Book::BuiltIn(_) if self.built_in.is_none() => false,
            Book::BuiltIn(book) => {
                self.pending.insert(*book, settings);
                self.asks.push(Ask::BuiltIn(*book, settings));
                true
            }
        }
    }

    pub(super) fn hear_built_in(&mut self, all: [BookSettings; 4]) {
        (self.built_in, self.pending) = (Some(all), BTreeMap::new());
    }

    pub(super) fn hear_custom(&mut self, bytes: &[u8]) {
        self.mirror.hear(bytes);
    }

    pub(super) fn tick(&mut self) {
        self.mirror.tick();
    }

    pub(super) fn take_asks(&mut self) -> impl Iterator<Item = Ask> {
        self.mirror.take_payloads().into_iter().map(|it| Ask::Custom(it.encode())).chain(self.asks.drain(..))
    }
}
