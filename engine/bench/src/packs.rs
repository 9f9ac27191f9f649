//! The packs that `validate`, `reload` and `mesh-models` load.

mod needs;
mod synthetic;

use std::{collections::BTreeMap, env, fs, path::Path};

use anyhow::{Context, Result};
use walkdir::WalkDir;

const RECIPES: &str = "content/recipes/";
const ITEM_TAGS: &str = "content/tags/item.toml";

/// A pack with one recipe to a file, which can be written under any id.
pub(crate) struct Pack {
    /// Where it came from, for the name of a case.
    pub origin: &'static str,
    files: BTreeMap<String, Vec<u8>>,
}

impl Pack {
    /// All of vanilla, or without the corpus as many seeded recipes.
    pub(crate) fn new(seed: u64) -> Result<Self> {
        Ok(Self::vanilla()?.unwrap_or_else(|| Self { origin: "synthetic", files: synthetic::files(seed) }))
    }

    /// None without the corpus.
    pub(crate) fn vanilla() -> Result<Option<Self>> {
        let folder = env::var_os("PACKWRIGHT_CORPORA").filter(|folder| !folder.is_empty());
        folder.map(|folder| Self::import(&Path::new(&folder).join("vanilla-26.2.zip"))).transpose()
    }

    fn import(archive: &Path) -> Result<Self> {
        let out = tempfile::tempdir()?;
        let report = packwright_import::import(&[archive.into()], out.path())?;
        let folder = &report.packs[0].folder;
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            let name = entry.path().strip_prefix(folder)?.to_string_lossy().into_owned();
            if entry.file_type().is_file() {
                let mut bytes = fs::read(entry.path())?;
                if name.starts_with("models/") {
                    // A bare name means the pack's own, whatever its id is.
                    bytes = String::from_utf8(bytes)?.replace("\"minecraft:", "\"").into();
                }
                files.insert(name, bytes);
            }
        }
        Ok(Self { origin: "vanilla", files })
    }

    /// Keeps up to `limit` recipes, and the bare items and the tags that they need.
    pub(crate) fn only_recipes(mut self, limit: usize) -> Result<Self> {
        let tags = self.files.remove(ITEM_TAGS).context("the pack has no item tags")?;
        let mut files: BTreeMap<_, _> =
            self.files.into_iter().filter(|(name, _)| name.starts_with(RECIPES)).take(limit).collect();
        let needs = needs::of(files.values(), &tags)?;
        files.insert("content/items_and_tags.toml".into(), needs.into());
        Ok(Self { origin: self.origin, files })
    }

    /// Each recipe's name, and its file's path in the pack.
    pub(crate) fn recipes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.keys().filter_map(|path| Some((path.strip_prefix(RECIPES)?.strip_suffix(".toml")?, &**path)))
    }

    /// Writes the pack `copies` times over, and returns the ids, which are also the names of their folders.
    pub(crate) fn write(&self, copies: usize, folder: &Path) -> Result<Vec<String>> {
        let ids: Vec<_> = (0..copies).map(|copy| format!("copy_{copy}")).collect();
        for id in &ids {
            for (name, bytes) in &self.files {
                write_file(&folder.join(id).join(name), bytes)?;
            }
            let manifest = format!("format = 1\nid = \"{id}\"\nversion = \"1.0.0\"\n\n[dependencies]\ncore = \"1\"\n");
            write_file(&folder.join(id).join("pack.toml"), manifest)?;
        }
        Ok(ids)
    }
}

/// Makes any folders above it.
pub(crate) fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
