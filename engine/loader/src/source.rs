use std::{collections::BTreeMap, sync::Arc};

use packwright_base::{Code, closest};
use packwright_content::Digest;

use crate::limits;

/// One pack's files, wherever they came from.
#[derive(Clone, Debug, Default)]
pub struct PackSource {
    /// What messages put before a file's path.
    pub origin: String,
    /// Whether to load it only if another pack depends on it and none has its id.
    pub on_demand: bool,
    files: BTreeMap<Arc<str>, File>,
}

impl PackSource {
    pub fn from_files<P: Into<String>, B: AsRef<[u8]>>(origin: &str, files: impl IntoIterator<Item = (P, B)>) -> Self {
        let mut pack = Self { origin: origin.into(), ..Self::default() };
        pack.extend(files.into_iter().filter_map(|(path, bytes)| File::new(&path.into(), bytes.as_ref())));
        pack
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        self.files.get(path)
    }

    /// In order of path.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &File> {
        self.files.values()
    }

    pub fn remove(&mut self, path: &str) {
        self.files.remove(path);
    }
}

impl Extend<File> for PackSource {
    fn extend<I: IntoIterator<Item = File>>(&mut self, files: I) {
        let entries = files.into_iter().map(|file| (file.path.clone(), file));
        // Building a map whole compares far fewer paths than filling it does.
        if self.files.is_empty() { self.files = entries.collect() } else { self.files.extend(entries) }
    }
}

/// A file that the loader has a use for.
#[derive(Clone, Debug)]
pub struct File {
    pub(crate) path: Arc<str>,
    pub(crate) role: Role,
    pub(crate) contents: Result<Arc<[u8]>, (Code, String)>,
    /// Of the path and the contents: the key of the parse cache.
    pub(crate) digest: Digest,
}

impl File {
    /// `path` is relative to the pack, with `/` between folders. None if the loader has no use for it.
    pub fn new(path: &str, bytes: &[u8]) -> Option<Self> {
        let role = Role::of(path)?;
        if bytes.len() as u64 > role.size_limit() {
            return Self::too_large(path);
        }
        Some(Self { path: path.into(), role, contents: Ok(bytes.into()), digest: digest_of(path, bytes) })
    }

    /// A file that is over [`Role::size_limit`], and need not be read.
    pub fn too_large(path: &str) -> Option<Self> {
        let limit = Role::of(path)?.size_limit() >> 20;
        Some(Self::refused(path, Code::Limit, format!("this file is over the limit of {limit} MiB")))
    }

    /// Something in a pack that was not read, with the reason to report.
    pub fn refused(path: &str, code: Code, reason: String) -> Self {
        let (role, digest) = (Role::of(path).unwrap_or(Role::Misplaced), digest_of(path, reason.as_bytes()));
        Self { path: path.into(), role, contents: Err((code, reason)), digest }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The id of the pack whose file it stands in for.
    pub(crate) fn overridden(&self) -> Option<String> {
        split_override(&self.path).0.map(str::to_ascii_lowercase)
    }

    /// Its path in its pack, or in the pack that it overrides.
    pub(crate) fn inner_path(&self) -> &str {
        split_override(&self.path).1
    }
}

/// `overrides/core/pages/furnace.html` is `pages/furnace.html` of `core`.
fn split_override(path: &str) -> (Option<&str>, &str) {
    let inside = path.split_once('/').filter(|(folder, _)| folder.eq_ignore_ascii_case("overrides"));
    inside.and_then(|(_, rest)| rest.split_once('/')).map_or((None, path), |(pack, inner)| (Some(pack), inner))
}

pub(crate) fn digest_of(path: &str, bytes: &[u8]) -> Digest {
    Digest(blake3::Hasher::new().update(path.as_bytes()).update(&[0]).update(bytes).finalize().into())
}

/// What a file is to the loader, judged by its path. Letter case makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Manifest,
    Content,
    Model,
    Texture,
    Animation,
    Page,
    StyleSheet,
    /// An SVG file of `pages/`.
    Drawing,
    /// A PNG file of `pages/`.
    PageAsset,
    Test,
    Language,
    /// A mod's declarations.
    Mod,
    /// A mod's wasm.
    Module,
    /// `mods/NAME/lib.rs`. Only its path matters.
    ModSource,
    /// It looks meant for the loader, but would not be read. Only its path matters.
    Misplaced,
}

const FOLDERS: [&str; 8] = ["content", "mods", "models", "textures", "pages", "tests", "lang", "overrides"];
/// Folders that are set aside or often tried, and whose files would otherwise be passed over in silence.
const UNREAD_FOLDERS: [&str; 8] = ["assets", "data", "items", "fluids", "tags", "blocks", "recipes", "machines"];
/// What build tools leave, which can be huge.
const BUILD_FOLDERS: [&str; 3] = ["target", "node_modules", "venv"];
/// The TOML files of other tools, which may lie anywhere.
const TOOLS: [&str; 8] = ["cargo", "taplo", "tombi", "rustfmt", "clippy", "rust-toolchain", "book", "pyproject"];

/// The folder for files of this type, if the first folder of `path` is nearly its name.
pub(crate) fn misspelt_folder(path: &str) -> Option<&'static str> {
    let (folder, _) = path.split_once('/').filter(|(folder, _)| !FOLDERS.contains(folder))?;
    let homes: &[&str] = match path.rsplit_once('.')?.1 {
        "toml" => &["content", "tests", "lang"],
        "json" => &["models"],
        "png" => &["textures"],
        "html" | "css" => &["pages"],
        _ => &[],
    };
    closest(folder, homes).copied()
}

impl Role {
    /// None for what editors, tools and authors leave beside the pack's own files.
    pub fn of(path: &str) -> Option<Self> {
        let path = path.to_ascii_lowercase();
        if path.split('/').any(Self::is_hidden) {
            return None;
        }
        if let (Some(_), inner) = split_override(&path)
            && let Some(role) = split_override(inner).0.map_or_else(|| Self::of(inner), |_| None)
        {
            let is_data = matches!(
                role,
                Self::Manifest
                    | Self::Content
                    | Self::Test
                    | Self::Language
                    | Self::Mod
                    | Self::Module
                    | Self::ModSource
            );
            return Some(if is_data { Self::Misplaced } else { role });
        }
        let (folder, _) = path.split_once('/').unwrap_or(("", ""));
        let (stem, ending) = path.rsplit_once('.')?;
        Some(match (folder, ending) {
            ("", "toml") if stem == "pack" => Self::Manifest,
            ("content", "toml") => Self::Content,
            ("models", "json") => Self::Model,
            ("textures", "png") => Self::Texture,
            ("textures", "mcmeta") if stem.ends_with(".png") => Self::Animation,
            ("pages", "html" | "tera") => Self::Page,
            ("pages", "css") => Self::StyleSheet,
            ("pages", "svg") => Self::Drawing,
            ("pages", "png") => Self::PageAsset,
            ("tests", "toml") => Self::Test,
            ("lang", "toml") => Self::Language,
            // A mod's source has a folder of its own.
            ("mods", "rs") if path.matches('/').count() == 2 && stem.ends_with("/lib") => Self::ModSource,
            ("mods", _) if path.matches('/').count() > 1 => return None,
            ("mods", "toml") => Self::Mod,
            ("mods", "wasm") => Self::Module,
            _ if !Self::may_hold_files(folder) => return None,
            ("content" | "tests" | "lang", "json" | "yaml" | "yml" | "tml" | "tom" | "tmol")
            | ("textures" | "pages", "jpg" | "jpeg" | "gif" | "webp" | "bmp" | "htm") => Self::Misplaced,
            (_, "toml" | "wasm" | "json" | "png" | "html" | "css")
                if FOLDERS.contains(&folder) || UNREAD_FOLDERS.contains(&folder) =>
            {
                Self::Misplaced
            }
            (_, "txt") if stem.ends_with(".toml") || stem.ends_with(".json") => Self::Misplaced,
            (_, "toml") if !TOOLS.contains(&stem.rsplit('/').next().unwrap_or(stem)) => Self::Misplaced,
            _ if misspelt_folder(&path).is_some() => Self::Misplaced,
            _ => return None,
        })
    }

    /// Whether a file or folder of this name is an editor's, a tool's or the system's.
    pub fn is_hidden(name: &str) -> bool {
        name.starts_with(['.', '#', '~']) || name.eq_ignore_ascii_case("__macosx")
    }

    /// Whether a folder at this path could hold a file that has a role. So could the pack's own, at `""`.
    pub fn may_hold_files(folder: &str) -> bool {
        let top = folder.split('/').next().unwrap_or_default().to_ascii_lowercase();
        !BUILD_FOLDERS.contains(&&*top) && (top != "mods" || folder.matches('/').count() < 2)
    }

    pub fn size_limit(self) -> u64 {
        match self {
            Self::Texture | Self::PageAsset | Self::Misplaced => limits::BINARY_BYTES,
            Self::Module => limits::MODULE_BYTES,
            _ => limits::TEXT_BYTES,
        }
    }
}
