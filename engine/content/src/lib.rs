//! The generation: every pack's content, linked into dense tables and frozen.
//!
//! Only the loader builds one. Indices such as [`ItemId`] mean something within one generation alone; a [`Catalog`]
//! carries what a world holds from one generation to the next, by name.

mod ability;
mod biome;
mod block;
mod catalog;
mod condition;
mod creature;
mod currency;
mod deal;
mod generation;
mod hud_element;
mod interaction;
mod item;
mod language;
mod machine;
mod menu;
mod model;
mod model_data;
mod model_edit;
mod model_recipe;
mod mods;
mod picker;
mod reading;
mod recipe;
mod recipe_book;
mod recipe_layout;
mod recipe_tree;
mod recipe_type;
mod reserve;
mod resource;
mod screen;
mod structure;
mod table;
mod terrain;
mod test;
mod texture;
mod transfer;
mod typed;
mod usage;

pub use ability::*;
pub use biome::*;
pub use block::*;
pub use catalog::*;
pub use condition::*;
pub use creature::*;
pub use currency::*;
pub use deal::*;
pub use generation::*;
pub use hud_element::*;
pub use interaction::*;
pub use item::*;
pub use language::*;
pub use machine::*;
pub use menu::*;
pub use model::*;
pub use model_data::*;
pub use model_edit::*;
pub use model_recipe::*;
pub use mods::*;
pub use packwright_base::Id;
pub use packwright_format::{
    Aid, Anchor, BodyPart, BookForm, DataType, Deed, DisplayContext, GuiLight, Io, PropertySource, Side, Start, Status,
    TraitType, ValueType, WaitingFor, Weather, Wording,
};
pub use packwright_mod_api::{Book, BookKey, BookSettings, BuiltInBook, List, Value as ModValue};
pub use picker::{PickerRow, categories as picker_categories};
pub use reading::*;
pub use recipe::*;
pub use recipe_book::*;
pub use recipe_layout::*;
pub use recipe_type::*;
pub use reserve::*;
pub use resource::*;
pub use screen::*;
pub use structure::*;
pub use table::*;
pub use terrain::*;
pub use test::*;
pub use texture::*;
pub use transfer::*;
pub use typed::*;
pub use usage::*;
