//! Hosts the page engine: it opens a generation's HTML pages, sets bound values, finds slots, and paints on the CPU.
//!
//! A page is styled and painted only when something in it has changed.

mod fetch;
mod page;
mod picture;

pub use page::{Page, SlotArea, Viewport};
pub use picture::Picture;
