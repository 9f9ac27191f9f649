use std::{fs, path::PathBuf};

use packwright_loader::{Loader, Outcome};
use packwright_sources::Sources;

/// A temporary folder to write packs in.
pub(crate) struct Workspace(tempfile::TempDir);

impl Workspace {
    /// With the pack `p`, which has the item `pot`.
    pub(crate) fn new() -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        workspace.add_pack("p", "p", "[item.pot]");
        workspace
    }

    /// As a watcher would report it.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    pub(crate) fn add_pack(&self, folder: &str, id: &str, content: &str) {
        self.write(&format!("{folder}/pack.toml"), &format!("format = 1\nid = '{id}'\nversion = '1.0.0'\n"));
        self.write(&format!("{folder}/content/items.toml"), content);
    }

    pub(crate) fn read(&self, name: &str) -> Sources {
        Sources::read(&[self.path(name)]).unwrap()
    }
}

pub(crate) fn load(sources: &Sources) -> Outcome {
    Loader::default().load(sources.packs())
}

/// Empty if the packs have an error.
pub(crate) fn items(sources: &Sources) -> Vec<String> {
    load(sources).generation.iter().flat_map(|it| it.items.names().ids()).map(ToString::to_string).collect()
}

pub(crate) fn codes(sources: &Sources) -> Vec<&'static str> {
    load(sources).diagnostics.iter().map(|diagnostic| diagnostic.code.as_str()).collect()
}
