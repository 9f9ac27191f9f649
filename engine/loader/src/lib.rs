//! Turns pack sources into a generation: parse, expand, patch, link, freeze. It does no I/O.
//!
//! ```
//! use packwright_loader::{Loader, PackSource};
//!
//! let files = [
//!     ("pack.toml", "format = 1\nid = 'pottery'\nversion = '1.0.0'"),
//!     ("content/items.toml", "[item.clay_pot]\nmax_stack = 16"),
//! ];
//! let outcome = Loader::default().load(&[PackSource::from_files("pottery", files)]);
//! assert!(outcome.generation.unwrap().items.find("pottery:clay_pot").is_some());
//! ```

mod built_in;
mod definition;
mod dump;
mod fault;
pub mod limits;
mod link;
mod loader;
mod pack;
mod pages;
mod parse;
mod resolve;
mod resolved;
mod source;
mod test_reload;
mod trace;

pub use loader::{Loader, Outcome};
pub use pages::override_pages;
pub use parse::mod_declarations;
pub use resolved::Resolved;
pub use source::{File, PackSource, Role};
pub use test_reload::sources_after;
