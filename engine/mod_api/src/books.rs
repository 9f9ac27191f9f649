//! Recipe books' identities and settings, and a mod's hold on one player's.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{Refusal, registrar::refuse};

/// The id of a book that a pack or a mod adds, such as `cooking:pot`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct BookKey(String);

impl BookKey {
    /// In bytes.
    pub const LONGEST: usize = 256;
    /// That may be registered, and that one player may have settings for.
    pub const MOST: usize = 1024;

    /// The error is the rule that `id` breaks.
    pub fn parse(id: &str) -> Result<Self, String> {
        let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.' | b'-');
        match id.split_once(':') {
            _ if id.len() > Self::LONGEST => Err(format!("a book's key has at most {} bytes", Self::LONGEST)),
            None | Some(("", _) | (_, "")) => Err("a book's key is a namespace, a colon and a name".into()),
            Some((reserved @ ("minecraft" | "packwright"), _)) => {
                Err(format!("a book's key may not be in the namespace `{reserved}`"))
            }
            Some((namespace, name))
                if namespace.bytes().all(is_allowed) && name.bytes().all(|it| is_allowed(it) || it == b'/') =>
            {
                Ok(Self(id.into()))
            }
            Some(_) => Err("a book's key uses only a-z 0-9 _ . -, and / in its name".into()),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn namespace(&self) -> &str {
        self.0.split(':').next().unwrap_or_default()
    }
}

impl TryFrom<String> for BookKey {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        Self::parse(&id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BuiltInBook {
    Crafting,
    Furnace,
    BlastFurnace,
    Smoker,
}

impl BuiltInBook {
    pub const ALL: [Self; 4] = [Self::Crafting, Self::Furnace, Self::BlastFurnace, Self::Smoker];

    pub fn name(self) -> &'static str {
        ["crafting", "furnace", "blast_furnace", "smoker"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Book {
    BuiltIn(BuiltInBook),
    Custom(BookKey),
}

impl Book {
    /// By a built-in book's name, with or without `packwright:`, or by a key. The error is the rule that `id` breaks.
    pub fn parse(id: &str) -> Result<Self, String> {
        let name = id.strip_prefix("packwright:").unwrap_or(id);
        let built_in = BuiltInBook::ALL.into_iter().find(|it| it.name() == name);
        built_in.map_or_else(|| BookKey::parse(id).map(Self::Custom), |it| Ok(Self::BuiltIn(it)))
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(book) => write!(f, "packwright:{}", book.name()),
            Self::Custom(key) => f.write_str(key.as_str()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BookSettings {
    pub open: bool,
    /// Whether it shows only what the player can make.
    pub filtering: bool,
}

/// Where a listener runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Realm {
    Server,
    Client,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BookEvent {
    /// The player has come, and their settings can be read.
    Joined,
    /// Once for each change that the server has accepted, whoever made it.
    SettingsChanged { book: Book, settings: BookSettings },
}

/// One player's settings, as they are at the call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerBooks {
    /// Empty on a client, where it is the one who plays.
    pub name: String,
    realm: Realm,
    settings: BTreeMap<Book, BookSettings>,
    #[serde(skip)]
    pub(crate) changes: BTreeMap<Book, BookSettings>,
}

impl PlayerBooks {
    pub fn new(name: &str, realm: Realm, settings: BTreeMap<Book, BookSettings>) -> Self {
        Self { name: name.into(), realm, settings, changes: BTreeMap::new() }
    }

    /// None for a book that is not registered, and on a client for one that is not in step with the server.
    pub fn settings(&self, book: &Book) -> Option<BookSettings> {
        self.settings.get(book).copied()
    }

    /// On the server only. It takes effect when the call ends.
    pub fn set(&mut self, book: &Book, settings: BookSettings) -> Result<(), Refusal> {
        self.change(Realm::Server, "only the server can `set` a book's settings", book, settings)?;
        self.settings.insert(book.clone(), settings);
        Ok(())
    }

    /// On a client only. Nothing changes until the server has agreed.
    pub fn request(&mut self, book: &Book, settings: BookSettings) -> Result<(), Refusal> {
        self.change(Realm::Client, "only a client can `request` a book's settings", book, settings)
    }

    fn change(&mut self, realm: Realm, rule: &str, book: &Book, settings: BookSettings) -> Result<(), Refusal> {
        if self.realm != realm {
            return Err(refuse(rule.into()));
        }
        if !self.settings.contains_key(book) {
            return Err(Refusal(format!("the book \"{book}\" is not available")));
        }
        self.changes.insert(book.clone(), settings);
        Ok(())
    }
}
