//! Hosts the page engine: it opens a generation's HTML pages, sets bound values, takes the pointer and the keyboard,
//! finds slots, and paints on the CPU.
//!
//! Elements go by their ids. A slot or a row's element has its number after that: `input[0]`, `name[3]`.
//! A page is styled only when something in it has changed, and only what changed is painted.

mod clip_path;
mod damage;
mod elements;
mod geometry;
mod keyboard;
mod memory;
mod page;
mod pages;
mod picture;
mod pointer;
mod scrolling;
mod snapshot;
mod values;
mod viewport;

pub use elements::split_row;
pub use geometry::{Area, SlotArea};
pub use keyboard::{Keyed, Stroke};
pub use page::Page;
pub use pages::Pages;
pub use picture::Picture;
pub use viewport::Viewport;
