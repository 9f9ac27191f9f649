//! What a client and a server say to each other about books.

use packwright_content::{BookSettings, BuiltInBook, Digest};
use packwright_mod_api::DisplayEntry;
use serde::{Deserialize, Serialize};

/// The bytes of names in one [`Ask`], which must fit in a request.
const NAME_BYTES: usize = 3500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    BuiltIn(BuiltInBook, BookSettings),
    /// A [`Payload`](crate::sync::Payload), still encoded, so that a malformed one is refused like any other.
    Custom(Vec<u8>),
    /// The player has seen these highlighted recipes.
    Seen(Vec<String>),
    Place(Placing),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    BuiltIn([BookSettings; 4]),
    /// A [`Payload`](crate::sync::Payload). Only a client that has offered keys is sent any.
    Custom(Vec<u8>),
    /// Recipes that have been unlocked, each with whether it is highlighted.
    Known(Vec<(String, bool)>),
    /// All that are known are about to be sent again.
    ForgetKnown,
    /// What a mod has supplied for the recipe type of this id. It holds until the next generation.
    Displays(String, Vec<DisplayEntry>),
    /// The open menu, if it has a book.
    Window(Option<Window>),
    /// The answer to the [`Placing`] with this `click`, if nothing was placed.
    Unplaced {
        window: Window,
        click: u64,
        why: Unplaced,
    },
}

/// One opening of one menu, on one connection and in one generation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub connection: u64,
    pub opening: u64,
    pub menu: String,
    pub content: Digest,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    pub window: Window,
    /// Counts up, so that the client can tell the answer to its last click from an earlier one's.
    pub click: u64,
    pub recipe: String,
    /// A place among the recipe's displays.
    pub alternative: usize,
    /// As many as possible, and not one more.
    pub is_maximum: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Unplaced {
    #[error("The menu has changed since that click.")]
    Stale,
    #[error("This book cannot place that recipe.")]
    NotPlaceable,
    #[error("You lack some of the ingredients.")]
    MissingIngredients,
    #[error("You have no room for what is in those slots now.")]
    NoRoom,
}

/// Splits names into runs that each fit in one [`Ask`].
pub(crate) fn in_batches<T>(all: impl IntoIterator<Item = T>, name: impl Fn(&T) -> &str) -> Vec<Vec<T>> {
    let (mut batches, mut bytes) = (Vec::<Vec<T>>::new(), 0);
    for one in all {
        let size = name(&one).len() + 2;
        match batches.last_mut().filter(|_| bytes + size <= NAME_BYTES) {
            Some(last) => last.push(one),
            None => {
                batches.push(vec![one]);
                bytes = 0;
            }
        }
        bytes += size;
    }
    batches
}
