//! One file to what it holds. The result depends on the file and its pack's id alone, so it can be cached.

mod content;
mod document;
mod illegible;
mod mended;
mod model;
mod page;
mod recover;
mod schema;
mod shape;
mod spans;
mod text;
mod texture;

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

pub(crate) use illegible::Illegible;
use packwright_base::{Code, Id, is_name};
use packwright_content::Digest;
use packwright_format as format;
pub(crate) use page::Outline;
pub(crate) use schema::faults_in_data;
use spans::Spans;
pub(crate) use texture::decoded_size;

use crate::{
    File, Role,
    definition::{Definition, Kind},
    fault::{Fault, Spot, quoted},
    source::{digest_of, misspelt_folder},
};

#[derive(Debug, Default)]
pub(crate) struct Parsed {
    /// Empty for a file that is not text.
    pub text: Arc<str>,
    /// The same however the file was saved: its encoding, its line ends, the letter case of its name.
    pub digest: Digest,
    /// Of its items, blocks, models and textures, if it has any.
    pub look_digest: Option<Digest>,
    pub definitions: Vec<Definition>,
    pub faults: Vec<Fault>,
    pub illegible: Illegible,
    pub mended: mended::Mended,
    pub whole: Whole,
    /// `text` with the tables that have syntax errors blanked out.
    legible_text: Option<String>,
    is_json: bool,
    spans: OnceLock<Spans>,
}

/// What a file is as a whole, besides its definitions.
#[derive(Debug, Default)]
pub(crate) enum Whole {
    #[default]
    Nothing,
    Manifest(Box<format::Pack>),
    Test(Box<format::Test>),
    /// What a page gets when it asks for the file.
    Served(Arc<[u8]>, Option<Box<Outline>>),
}

impl Parsed {
    pub(crate) fn new(file: &File, pack: &str) -> Self {
        let path = file.path.to_ascii_lowercase();
        let mut parsed = Self { digest: file.digest, ..Self::default() };
        match &file.contents {
            Ok(bytes) => parsed.read(file, bytes, &path, pack),
            Err((code, reason)) => parsed.give_up(Fault::new(*code, Spot::FILE, reason), file.role, &path, pack),
        }
        if matches!(file.role, Role::Model | Role::Texture | Role::Animation) {
            parsed.look_digest = Some(parsed.digest);
        }
        parsed
    }

    fn read(&mut self, file: &File, bytes: &Arc<[u8]>, path: &str, pack: &str) {
        let is_text = !matches!(file.role, Role::Texture | Role::PageAsset | Role::Misplaced);
        if is_text {
            let fault;
            (self.text, fault) = text::decode(bytes);
            if let Some(fault) = fault {
                return self.give_up(fault, file.role, path, pack);
            }
        }
        let clean = if is_text { self.text.as_bytes() } else { bytes };
        if clean != &**bytes || path != &*file.path {
            self.digest = digest_of(path, clean);
        }
        let id = file_id(path, pack);
        let is_named = !matches!(file.role, Role::Manifest | Role::Content | Role::Test | Role::Misplaced);
        if is_named && !is_name(id.name()) {
            let fault = Fault::new(Code::InvalidName, Spot::FILE, format!("{} is not a valid name", quoted(id.name())));
            self.faults.push(fault.help("rename the file, using only a-z 0-9 _ . -".to_owned()));
        }
        match file.role {
            Role::Manifest => self.whole = self.document().map_or(Whole::Nothing, Whole::Manifest),
            Role::Test => self.whole = self.document().map_or(Whole::Nothing, Whole::Test),
            Role::Content => self.content(pack),
            Role::Model => self.model(id),
            Role::Texture => self.texture(id, bytes),
            Role::Animation => self.animation(id),
            Role::Page => self.page(),
            Role::StyleSheet => self.whole = Whole::Served(self.text.as_bytes().into(), None),
            Role::PageAsset => self.whole = Whole::Served(bytes.clone(), None),
            Role::Misplaced => self.faults.push(misplaced(path)),
        }
    }

    fn give_up(&mut self, fault: Fault, role: Role, path: &str, pack: &str) {
        self.faults.push(fault);
        match role {
            Role::Model => self.definitions.push(Definition::new(Kind::Model, file_id(path, pack), None)),
            Role::Texture => self.define_texture(file_id(path, pack), None),
            Role::Page | Role::StyleSheet | Role::PageAsset => self.whole = Whole::Served(Arc::default(), None),
            Role::Content | Role::Misplaced => self.illegible.add(&self.text),
            Role::Manifest | Role::Animation | Role::Test => {}
        }
    }

    fn legible_text(&self) -> &str {
        self.legible_text.as_deref().unwrap_or(&self.text)
    }

    pub(crate) fn span(&self, spot: &Spot) -> Range<usize> {
        let spans = || {
            let build = if self.is_json { Spans::of_json } else { Spans::of_toml };
            self.spans.get_or_init(|| build(self.legible_text()))
        };
        match spot {
            Spot::Span(span) => span.clone(),
            Spot::Value(path) => spans().nearest(path).value.clone(),
            Spot::Key(path) => spans().nearest(path).key.clone(),
        }
    }
}

/// `textures/block/ore.png` is `PACK:block/ore`.
fn file_id(path: &str, pack: &str) -> Id {
    let name = path.split_once('/').map_or(path, |(_, name)| name);
    let name = name.strip_suffix(".mcmeta").unwrap_or(name);
    Id::new(pack, name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

fn misplaced(path: &str) -> Fault {
    let help = match misspelt_folder(path) {
        Some(meant) => format!("did you mean the folder \"{meant}\"?"),
        None => "a pack's files are content/*.toml, models/*.json, textures/*.png, pages/*.{html,css,png,svg} and \
                 tests/*.toml"
            .into(),
    };
    Fault::new(Code::IgnoredFile, Spot::FILE, "this file is not loaded").help(help)
}
