//! The file of a player's settings.

use std::{fs, io, path::Path};

use anyhow::{Context, Result};
use packwright_client::Settings;

/// The defaults if there is no file. One that cannot be understood is an error, so that it is never written over.
pub(crate) fn read(path: &Path) -> Result<Settings> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Settings::default()),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let parse = || {
        let settings: Settings = toml::from_str(&encoding_rs::UTF_8.decode(&bytes).0)?;
        settings.check().map(|()| settings).map_err(anyhow::Error::msg)
    };
    parse().with_context(|| format!("mend or delete {}", path.display()))
}

pub(crate) fn write(path: &Path, settings: &Settings) -> Result<()> {
    replace(path, &toml::to_string(settings)?)
}

/// A kill leaves either the old file or the new.
pub(crate) fn replace(path: &Path, text: &str) -> Result<()> {
    let draft = path.with_extension("new");
    (path.parent().into_iter().try_for_each(fs::create_dir_all))
        .and_then(|()| fs::write(&draft, text))
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
