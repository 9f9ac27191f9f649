//! One file to what it holds. The result depends on the file and its pack's id alone, so it can be cached.

mod built;
mod content;
mod directives;
mod document;
mod illegible;
mod kinds;
mod mended;
mod model;
mod mods;
mod recover;
mod schema;
mod shape;
mod spans;
pub(crate) mod text;
mod texture;

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

pub(crate) use built::{Built, unknown_keys};
pub(crate) use content::{id_among, id_of, look_digest, name_fault, schema_json};
pub(crate) use illegible::Illegible;
pub(crate) use mended::Mended;
pub use mods::mod_declarations;
use packwright_base::{Code, Id, is_name};
use packwright_content::Digest;
use packwright_format as format;
pub(crate) use schema::{PUT_IN_QUOTES, REMOVE_QUOTES, faults_in_data};
pub(crate) use shape::{allows, branch, rule_for};
use spans::Spans;
pub(crate) use texture::{decode_png, decoded_size, png_size};

use crate::{
    File, Role,
    definition::{Definition, Kind},
    fault::{Fault, Spot, quoted},
    source::{digest_of, misspelt_folder},
    trace::{Member, Trace},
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
    pub mended: Mended,
    pub whole: Whole,
    /// Whether it has a list, a family or a patch.
    pub has_rules: bool,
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
    /// With its code, such as `en_us`.
    Language(String, Box<format::Language>),
    Mod(Box<format::Mod>),
    Module(Arc<[u8]>, blake3::Hash),
    /// A file of `pages/`, if it could be read. What it holds is judged beside the files that it names.
    PageFile(Option<Arc<[u8]>>),
}

impl Parsed {
    pub(crate) fn new(file: &File, pack: &str) -> Self {
        let overridden = file.overridden();
        let id = Id::new(overridden.as_deref().unwrap_or(pack), &file_name(file).to_ascii_lowercase());
        let mut parsed = Self { digest: file.digest, ..Self::default() };
        match &file.contents {
            Ok(bytes) => parsed.read(file, bytes, id, pack),
            Err((code, reason)) => parsed.give_up(Fault::new(*code, Spot::FILE, reason), file.role, id),
        }
        for definition in parsed.definitions.iter_mut().filter(|_| !matches!(file.role, Role::Content | Role::Mod)) {
            definition.spelling = Some(file_name(file)).filter(|name| *name != definition.id.name()).map(Into::into);
            // An override is often an edited copy, which still names the files of the pack that it came from.
            let member =
                overridden.clone().map(|owner| Arc::new(Member { homes: vec![pack.into(), owner], label: None }));
            definition.trace = member.is_some().then(|| Box::new(Trace { member, ..Trace::default() }));
        }
        if matches!(file.role, Role::Model | Role::Texture | Role::Animation) {
            parsed.look_digest = Some(parsed.digest);
        }
        parsed
    }

    fn read(&mut self, file: &File, bytes: &Arc<[u8]>, id: Id, pack: &str) {
        let path = &file.path.to_ascii_lowercase();
        let is_text =
            !matches!(file.role, Role::Texture | Role::PageAsset | Role::Module | Role::ModSource | Role::Misplaced);
        if is_text {
            let fault;
            (self.text, fault) = text::decode(bytes);
            if let Some(fault) = fault {
                return self.give_up(fault, file.role, id);
            }
        }
        let clean = if is_text { self.text.as_bytes() } else { bytes };
        if clean != &**bytes || **path != *file.path {
            self.digest = digest_of(path, clean);
        }
        let is_named = !matches!(
            file.role,
            Role::Manifest | Role::Content | Role::Test | Role::Language | Role::ModSource | Role::Misplaced
        );
        if is_named && !is_name(id.name()) {
            let fault = Fault::new(Code::InvalidName, Spot::FILE, format!("{} is not a valid name", quoted(id.name())));
            self.faults.push(fault.help("rename the file, using only a-z 0-9 _ . -".to_owned()));
        }
        match file.role {
            Role::Manifest => self.whole = self.document().map_or(Whole::Nothing, Whole::Manifest),
            Role::Test => self.whole = self.document().map_or(Whole::Nothing, Whole::Test),
            Role::Language => {
                let code = id.name().split('/').next().unwrap_or_default().replace('-', "_");
                self.whole = self.document().map_or(Whole::Nothing, |language| Whole::Language(code, language));
            }
            Role::Content => self.content(pack),
            Role::Mod => self.mod_declarations(pack),
            Role::Module => self.whole = Whole::Module(bytes.clone(), blake3::hash(bytes)),
            Role::ModSource => {}
            Role::Model => self.model(id),
            Role::Texture => self.texture(id, bytes),
            Role::Animation => self.animation(id),
            Role::Page | Role::StyleSheet | Role::Drawing => {
                self.whole = Whole::PageFile(Some(self.text.clone().into()))
            }
            Role::PageAsset => self.whole = Whole::PageFile(Some(bytes.clone())),
            Role::Misplaced => self.faults.push(misplaced(path)),
        }
    }

    fn give_up(&mut self, fault: Fault, role: Role, id: Id) {
        self.faults.push(fault);
        match role {
            Role::Model => self.definitions.push(Definition::new(Kind::Model, id, None)),
            Role::Texture => self.define_texture(id, None),
            Role::Page | Role::StyleSheet | Role::Drawing | Role::PageAsset => self.whole = Whole::PageFile(None),
            Role::Content | Role::Mod | Role::Misplaced => self.illegible.add(&self.text),
            Role::Manifest | Role::Animation | Role::Test | Role::Language | Role::Module | Role::ModSource => {}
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

/// `textures/block/ore.png` is `block/ore`, and so is its `.mcmeta`.
fn file_name(file: &File) -> &str {
    let path = file.inner_path();
    let name = path.split_once('/').map_or(path, |(_, name)| name);
    name.rsplitn(if file.role == Role::Animation { 3 } else { 2 }, '.').last().unwrap_or(name)
}

fn misplaced(path: &str) -> Fault {
    let help = match misspelt_folder(path) {
        Some(meant) => format!("did you mean the folder \"{meant}\"?"),
        None if path.starts_with("overrides/") => {
            "overrides/PACK/ holds models/, textures/ and pages/; change anything else with a patch".into()
        }
        None => "a pack's files are content/*.toml, models/*.json, textures/*.png, pages/*.{html,css,png,svg}, \
                 lang/*.toml, mods/*.{toml,wasm} and tests/*.toml"
            .into(),
    };
    Fault::new(Code::IgnoredFile, Spot::FILE, "this file is not loaded").help(help)
}
