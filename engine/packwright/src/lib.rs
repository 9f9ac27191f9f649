//! Packwright: an engine for voxel crafting and factory games in which content is data.
//!
//! This crate is what a game embeds, and is also the `packwright` command.
//!
//! ```no_run
//! let sources = packwright::Sources::read(&["packs"])?;
//! let server = packwright::LocalServer::start(sources, packwright::ServerOptions::default())?;
//! let connection = server.connect(packwright::User::load(None)?.profile())?;
//! packwright::play(connection, packwright::PlayOptions::default())?;
//! server.stop()?;
//! # anyhow::Ok(())
//! ```

mod dedicated;
mod keys;
mod layout_file;
mod local_server;
mod overrides;
mod play;
mod settings;
mod user;
mod window;

pub use dedicated::{Console, DedicatedServer};
pub use layout_file::LayoutFile;
pub use local_server::{InvalidPacks, LocalServer, ServerOptions};
pub use packwright_actors::Mode;
pub use packwright_content::Generation;
pub use packwright_loader::{Loader, Outcome, mod_declarations};
pub use packwright_mod_api as mod_api;
pub use packwright_mod_host::{Mods, Native, registrations_of};
pub use packwright_protocol::{PlayerKey, Profile};
pub use packwright_render::Mesher;
pub use packwright_sources::Sources;
pub use packwright_wasm::mods;
pub use play::{Connection, PlayOptions, play};
pub use user::User;
