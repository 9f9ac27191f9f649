//! A finished pack in memory, and its way to the disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{ErrorKind, Write},
    path::Path,
    sync::Arc,
};

use rayon::prelude::*;

use crate::ImportError;

/// The pack whose recipe types and machines imported content uses.
pub(crate) const CORE: &str = "core";

/// The pack that every other may refer to without depending on it.
pub(crate) const ENGINE: &str = "packwright";

/// Fewer definitions than this do not get a file to themselves.
const SMALLEST_GROUP: usize = 6;

pub(crate) struct Output {
    manifest: String,
    files: BTreeMap<String, Arc<[u8]>>,
}

impl Output {
    pub(crate) fn new(pack_id: &str) -> Self {
        let manifest =
            format!("format = 1\nid = \"{pack_id}\"\nversion = \"1.0.0\"\n\n[dependencies]\n{CORE} = \"1\"\n");
        Self { manifest, files: BTreeMap::new() }
    }

    pub(crate) fn add(&mut self, path: String, bytes: Arc<[u8]>) {
        self.files.insert(path, bytes);
    }

    /// Adds `content/NAME.toml`, unless there are no definitions.
    pub(crate) fn add_content(&mut self, name: &str, definitions: impl IntoIterator<Item = String>) {
        let text = definitions.into_iter().collect::<Vec<_>>().join("\n");
        if !text.is_empty() {
            self.add(format!("content/{name}.toml"), text.into_bytes().into());
        }
    }

    /// Sorts definitions into files by the last word of their names, so that all stairs are in `stairs.toml`.
    pub(crate) fn add_grouped(&mut self, folder: &str, definitions: Vec<(&str, String)>) {
        fn last_word(name: &str) -> &str {
            name.rsplit(|letter: char| !letter.is_ascii_alphanumeric()).next().unwrap_or(name)
        }
        let mut sizes = BTreeMap::<_, usize>::new();
        for (name, _) in &definitions {
            *sizes.entry(last_word(name)).or_default() += 1;
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (name, text) in definitions {
            let word = last_word(name);
            let group = if sizes[word] >= SMALLEST_GROUP && !word.is_empty() { word } else { "other" };
            groups.entry(group).or_default().push(text);
        }
        for (group, texts) in groups {
            self.add_content(&format!("{folder}/{group}"), texts);
        }
    }

    pub(crate) fn write(self, folder: &Path) -> Result<(), ImportError> {
        let parents = self.files.keys().filter_map(|path| Some(path.rsplit_once('/')?.0));
        for parent in parents.chain([""]).collect::<BTreeSet<_>>() {
            let parent = folder.join(parent);
            fs::create_dir_all(&parent).map_err(ImportError::writing(&parent))?;
        }
        self.files.par_iter().try_for_each(|(path, bytes)| create(&folder.join(path), bytes))?;
        // Last, so that an import that was cut short is never taken for a pack.
        create(&folder.join("pack.toml"), self.manifest.as_bytes())
    }
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), ImportError> {
    fs::File::create_new(path).and_then(|mut file| file.write_all(bytes)).map_err(ImportError::writing(path))
}

pub(crate) fn check_vacant(folder: &Path) -> Result<(), ImportError> {
    match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
        Ok(true) => Ok(()),
        Ok(false) => Err(ImportError::TargetNotEmpty { path: folder.into() }),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(ImportError::Write { path: folder.into(), cause }),
    }
}
