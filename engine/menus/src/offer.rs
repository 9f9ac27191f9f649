//! What is put before a player by someone else, who may change it while a click is on its way.

use std::hash::{DefaultHasher, Hash, Hasher};

use packwright_content::Stack;

/// As the server last showed it. Only a client keeps one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    /// The other player's, in a shared menu.
    pub slots: Vec<Stack>,
    /// Goes back with a click, which is refused if they are no longer the terms.
    pub terms: u64,
}

pub(crate) fn digest(parts: impl Iterator<Item = impl Hash>) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}

/// It changes with any item, wear, amount or place.
pub fn terms_of(slots: &[Stack]) -> u64 {
    digest(slots.iter().map(|it| (it.resource, it.amount)))
}
