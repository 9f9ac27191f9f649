//! What a world keeps of one player's books.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use packwright_content::{Book, BookKey, BookSettings, BuiltInBook, Id};

/// Cloning it is a copy that shares nothing changeable, and assigning it replaces all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Books {
    pub settings: Settings,
    /// The recipes that have been unlocked. Those that are gone stay, for their pack's return.
    pub known: Arc<BTreeSet<Id>>,
    /// Those of them that the player has not yet seen in a book.
    pub highlighted: Arc<BTreeSet<Id>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    built_in: [BookSettings; 4],
    /// It keeps those of books that are no longer registered.
    custom: BTreeMap<BookKey, BookSettings>,
}

/// Why settings were left as they were.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unset {
    #[error("there is no recipe book \"{0}\"")]
    Unregistered(Book),
    #[error("the player already has settings for {} books, counting those whose packs are gone", BookKey::MOST)]
    Full,
}

impl Settings {
    pub fn get(&self, book: &Book) -> BookSettings {
        match book {
            Book::BuiltIn(book) => self.built_in[*book as usize],
            Book::Custom(key) => self.custom.get(key).copied().unwrap_or_default(),
        }
    }

    /// Says whether that changed anything.
    pub fn set(&mut self, book: &Book, settings: BookSettings) -> Result<bool, Unset> {
        let is_change = self.get(book) != settings;
        if is_change { self.store(book, settings).map(|()| true) } else { Ok(false) }
    }

    /// As [`set`](Self::set), but a custom book gets an entry even for the default settings.
    pub fn store(&mut self, book: &Book, settings: BookSettings) -> Result<(), Unset> {
        match book {
            Book::BuiltIn(book) => self.built_in[*book as usize] = settings,
            Book::Custom(key) if self.custom.len() >= BookKey::MOST && !self.custom.contains_key(key) => {
                return Err(Unset::Full);
            }
            Book::Custom(key) => _ = self.custom.insert(key.clone(), settings),
        }
        Ok(())
    }

    pub fn built_in(&self) -> [BookSettings; 4] {
        self.built_in
    }

    pub fn custom(&self) -> &BTreeMap<BookKey, BookSettings> {
        &self.custom
    }
}

/// The built-in books, and those with these keys.
pub(crate) fn all_books(keys: &BTreeSet<BookKey>) -> impl Iterator<Item = Book> {
    BuiltInBook::ALL.map(Book::BuiltIn).into_iter().chain(keys.iter().cloned().map(Book::Custom))
}
