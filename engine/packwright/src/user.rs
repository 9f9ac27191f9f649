//! What is kept for the person at this computer.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use directories_next::ProjectDirs;
use packwright_net::{Guest, Identity, JoinOptions, Link};
use packwright_protocol::Profile;

use crate::Connection;

/// The same key and name serve in their own worlds and on every server.
pub struct User {
    folders: ProjectDirs,
    identity: Identity,
    name: String,
}

impl User {
    /// Makes a key pair the first time. A `name` is remembered, and is the default from then on.
    pub fn load(name: Option<&str>) -> Result<Self> {
        name.into_iter().try_for_each(Profile::check_name).map_err(anyhow::Error::msg)?;
        let folders = ProjectDirs::from("", "", "packwright").context("found no home folder to keep your key in")?;
        let identity = Identity::load_or_create(&folders.data_dir().join("player.key"))?;
        let file = folders.data_dir().join("name.txt");
        if let Some(name) = name {
            fs::write(&file, name).with_context(|| format!("cannot write {}", file.display()))?;
        }
        let remembered = fs::read_to_string(&file).unwrap_or_default();
        let name = match name.unwrap_or(remembered.trim_start_matches('\u{feff}').trim()) {
            name if Profile::check_name(name).is_ok() => name.into(),
            // Two people who chose no name can still meet.
            _ => format!("Player-{:.4}", identity.key().to_string()),
        };
        Ok(Self { folders, identity, name })
    }

    /// As they are in a world of their own, where they are an operator.
    pub fn profile(&self) -> Profile {
        Profile { key: self.identity.key(), name: self.name.clone(), is_operator: true }
    }

    pub fn default_world(&self) -> PathBuf {
        self.folders.data_dir().join("world")
    }

    pub fn settings_file(&self) -> PathBuf {
        self.folders.config_dir().join("settings.toml")
    }

    pub fn hud_file(&self) -> PathBuf {
        self.folders.config_dir().join("hud.json")
    }

    pub fn override_folder(&self) -> PathBuf {
        self.folders.config_dir().join("pages")
    }

    /// Joins the server at `HOST` or `HOST:PORT`. The connection lasts as long as the link is kept.
    pub fn join(&self, address: &str) -> Result<(Connection, Link)> {
        let options = JoinOptions::new(
            self.folders.data_dir().join("known_servers.toml"),
            self.folders.cache_dir().join("pieces"),
        );
        let Guest { end, shelf, link } = Guest::join(address, &self.identity, &self.name, &options)?;
        Ok((Connection { end, shelf }, link))
    }
}
