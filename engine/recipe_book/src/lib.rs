//! Recipe books: players' settings and their sync, how recipes are shown, the panel's model, and placing ingredients.
//!
//! A server has a [`Keeper`] for each player, and a client a [`Reader`]. They exchange [`Ask`]s and [`News`], and count
//! time in ticks.
//!
//! ```
//! use packwright_content::{Book, BookSettings};
//!
//! let (mut settings, pot) = (packwright_recipe_book::Settings::default(), Book::parse("cooking:pot")?);
//! assert_eq!(settings.set(&pot, BookSettings { open: true, filtering: false }), Ok(true));
//! assert!(settings.get(&pot).open && !settings.get(&Book::parse("furnace")?).open);
//! # Ok::<(), String>(())
//! ```

mod catalogue;
mod choice;
mod derived;
mod entry;
mod keeper;
mod message;
mod panel;
mod pictures;
mod placement;
mod reader;
mod settings;
mod supplied;
pub mod sync;
mod toggle;

pub use catalogue::Catalogue;
pub use entry::{Cell, Display, Entry, Picture};
pub use keeper::Keeper;
pub use message::{Ask, News, Placing, Unplaced, Window};
pub use panel::{Alternative, Button, Ghost, Input, PAGE_SIZE, Page, Panel, TABS_TO_A_PAGE, Tab, View};
pub use placement::{Placed, Worktop};
pub use reader::{Reader, Scene, Synced};
pub use settings::{Books, Settings, Unset};
pub use supplied::DisplayError;
pub use toggle::{Frame, Mode, Rect, frame};
