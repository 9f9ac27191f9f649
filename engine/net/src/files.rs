//! Small files that people may edit, and that are never seen half written.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use serde::{Serialize, de::DeserializeOwned};
use tempfile::NamedTempFile;

use crate::NetError;

/// A file beside `path` that only its owner may read, ready to be renamed to it.
pub(crate) fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    Ok(file)
}

/// None if there is no such file. A byte order mark is left out.
pub(crate) fn read_text(path: &Path) -> Result<Option<String>, NetError> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text.trim_start_matches('\u{feff}').into())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(NetError::file("read", path)(error)),
    }
}

pub(crate) fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T, NetError> {
    toml::from_str(&read_text(path)?.unwrap_or_default()).map_err(NetError::file("read", path))
}

pub(crate) fn write_toml(path: &Path, heading: &str, value: &impl Serialize) -> Result<(), NetError> {
    let text = toml::to_string(value).map_err(NetError::file("write", path))?;
    let write = || -> io::Result<_> {
        let file = stage(path, [heading, &text].join("\n").as_bytes())?;
        file.as_file().sync_all()?;
        Ok(file.persist(path)?)
    };
    write().map(drop).map_err(NetError::file("write", path))
}

/// A key as it is written in a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct WrittenKey(pub packwright_protocol::PlayerKey);

impl TryFrom<String> for WrittenKey {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

impl From<WrittenKey> for String {
    fn from(WrittenKey(key): WrittenKey) -> Self {
        key.to_string()
    }
}
