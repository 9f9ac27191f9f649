//! What pack authors write. The doc comments on these types become the JSON Schemas in `schemas/`.
//!
//! Types here hold the author's words unchecked against each other; the loader links them. A field that holds ids
//! says of what kind with the schema keyword `x-id`.
//!
//! ```
//! let item: packwright_format::Item = serde_json::from_str("{}").unwrap();
//! assert_eq!(item.max_stack.get(), 64);
//! ```

mod ability;
mod animation;
mod biome;
mod block;
mod condition;
mod creature;
mod currency;
mod deal;
mod family;
mod fluid;
mod hud_element;
mod interaction;
mod item;
mod language;
mod list;
mod machine;
mod menu;
mod model;
mod model_data;
mod model_edit;
mod model_recipe;
mod mods;
mod pack;
mod patch;
mod recipe;
mod recipe_book;
mod recipe_type;
mod reserve;
pub mod schema;
mod screen;
mod shorthand;
mod structure;
mod tag;
mod terrain;
mod test;
mod transfer;
mod value;

pub use ability::*;
pub use animation::*;
pub use biome::*;
pub use block::*;
pub use condition::*;
pub use creature::*;
pub use currency::*;
pub use deal::*;
pub use family::*;
pub use fluid::*;
pub use hud_element::*;
pub use interaction::*;
pub use item::*;
pub use language::*;
pub use list::*;
pub use machine::*;
pub use menu::*;
pub use model::*;
pub use model_data::*;
pub use model_edit::*;
pub use model_recipe::*;
pub use mods::*;
pub use pack::*;
pub use patch::*;
pub use recipe::*;
pub use recipe_book::*;
pub use recipe_type::*;
pub use reserve::*;
pub use screen::*;
pub use shorthand::*;
pub use structure::*;
pub use tag::*;
pub use terrain::*;
pub use test::*;
pub use transfer::*;
pub use value::*;
