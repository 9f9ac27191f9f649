//! Real connections on loopback, to a real server.

mod content;
mod joining;
mod keys;
mod misbehaviour;
mod raw;
mod recipe_books;
mod site;
