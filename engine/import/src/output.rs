//! A pack while it is being put together in memory.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::Id;
use packwright_loader::limits;

use crate::{
    Counts,
    reference::Reference,
    toml_text::{Table, Toml},
};

/// The pack whose recipe types and machines imported content uses.
pub(crate) const CORE: &str = "core";

/// The pack that every other may refer to without depending on it.
pub(crate) const ENGINE: &str = "packwright";

/// Fewer definitions than this do not get a file to themselves.
const SMALLEST_GROUP: usize = 6;

/// More text than this goes on in another file.
const FILE_BYTES: usize = limits::TEXT_BYTES as usize / 8;

pub(crate) struct Output {
    pub id: String,
    pub counts: Counts,
    /// With whether each is required.
    dependencies: BTreeMap<String, bool>,
    /// The definitions of each file of `content/`.
    content: BTreeMap<String, Vec<String>>,
    files: BTreeMap<String, Arc<[u8]>>,
}

impl Output {
    pub(crate) fn new(id: &str) -> Self {
        let (counts, content, files) = Default::default();
        Self { id: id.into(), counts, dependencies: [(CORE.into(), true)].into(), content, files }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.content.is_empty() && self.files.is_empty()
    }

    /// How this pack writes `id`.
    pub(crate) fn spell<'a>(&self, id: &'a Id) -> &'a str {
        if id.namespace() == self.id { id.name() } else { id.as_str() }
    }

    pub(crate) fn spell_reference(&self, reference: &Reference) -> String {
        match reference {
            Reference::One(id) => self.spell(id).into(),
            Reference::Tag(id) => format!("#{}", self.spell(id)),
        }
    }

    /// A member of a tag. One of another pack is optional, which needs no dependency.
    pub(crate) fn spell_member(&self, member: &Reference, may_be_missing: bool) -> Toml {
        let is_anothers = matches!(member, Reference::One(id) if id.namespace() != self.id && !self.requires(id));
        let entry = Table::default().with("id", self.spell_reference(member));
        if may_be_missing || is_anothers { entry.with("optional", true) } else { entry }.or_shorthand()
    }

    fn requires(&self, id: &Id) -> bool {
        self.dependencies.get(id.namespace()) == Some(&true)
    }

    /// Spells `id`, and depends on its pack, which must load before this one.
    pub(crate) fn refer<'a>(&mut self, id: &'a Id) -> &'a str {
        self.depend_on(id.namespace(), true);
        self.spell(id)
    }

    pub(crate) fn depend_on(&mut self, pack_id: &str, is_required: bool) {
        if pack_id != self.id && pack_id != ENGINE {
            *self.dependencies.entry(pack_id.into()).or_default() |= is_required;
        }
    }

    pub(crate) fn add(&mut self, path: String, bytes: Arc<[u8]>) {
        self.files.insert(path, bytes);
    }

    /// Adds a file that takes the place of the one at `path` in the pack that defines `home`.
    pub(crate) fn add_override(&mut self, home: &Id, path: &str, bytes: Arc<[u8]>) {
        self.depend_on(home.namespace(), true);
        self.add(format!("overrides/{}/{path}", home.namespace()), bytes);
        self.counts.patches += 1;
    }

    pub(crate) fn add_patch(&mut self, file_name: &str, patch: &Table) {
        self.add_content(file_name, [patch.under("[[patch]]")]);
        self.counts.patches += 1;
    }

    /// Adds to `content/NAME.toml`.
    pub(crate) fn add_content(&mut self, name: &str, definitions: impl IntoIterator<Item = String>) {
        for definition in definitions {
            self.content.entry(name.into()).or_default().push(definition);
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

    /// Its manifest, and its other files by path.
    pub(crate) fn finish(mut self) -> (String, BTreeMap<String, Arc<[u8]>>) {
        for (name, definitions) in &self.content {
            let mut bytes = 0;
            let parts = definitions.split_inclusive(|text| {
                bytes = if bytes >= FILE_BYTES { 0 } else { bytes } + text.len();
                bytes >= FILE_BYTES
            });
            for (nth, part) in parts.enumerate() {
                // No id has a plus sign, so no other file has this name.
                let path = if nth == 0 { format!("content/{name}.toml") } else { format!("content/{name}+{nth}.toml") };
                self.files.insert(path, part.join("\n").into_bytes().into());
            }
        }
        let dependencies = self.dependencies.iter().map(|(id, &is_required)| {
            let version = Table::default().with("version", "1");
            (id, if is_required { version } else { version.with("optional", true) }.or_shorthand())
        });
        let dependencies = dependencies.collect::<Table>().under("[dependencies]");
        (format!("format = 1\nid = \"{}\"\nversion = \"1.0.0\"\n\n{dependencies}", self.id), self.files)
    }
}
