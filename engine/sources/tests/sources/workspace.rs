use std::{fs, io::Write, path::PathBuf};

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

    pub(crate) fn zip(&self, name: &str, files: &[(&str, &str)]) {
        let mut zip = zip::ZipWriter::new(fs::File::create(self.path(name)).unwrap());
        for (name, text) in files {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
    }

    pub(crate) fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    pub(crate) fn add_pack(&self, folder: &str, id: &str, content: &str) {
        self.write(&format!("{folder}/pack.toml"), &manifest(id));
        self.write(&format!("{folder}/content/items.toml"), content);
    }

    pub(crate) fn read(&self, name: &str) -> Sources {
        Sources::read(&[self.path(name)]).unwrap()
    }
}

pub(crate) fn manifest(id: &str) -> String {
    format!("format = 1\nid = '{id}'\nversion = '1.0.0'\n")
}

/// The files that [`Sources::warnings`] names, from inside the workspace.
pub(crate) fn warned_of(workspace: &Workspace, sources: &Sources) -> Vec<String> {
    let top = workspace.path("").to_string_lossy().into_owned();
    sources.warnings().iter().map(|warning| warning.place.path().replace(&top, "")).collect()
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
