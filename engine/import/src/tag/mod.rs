//! Tags of one kind, from the map and from every source.

mod link;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::Id;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    convert::Conversion,
    reference::Reference,
    registry::Registry,
    source::{File, Role},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TagKind {
    Item,
    Block,
    Fluid,
}

impl TagKind {
    pub(crate) fn table(self) -> &'static str {
        match self {
            Self::Item => "tag.item",
            Self::Block => "tag.block",
            Self::Fluid => "tag.fluid",
        }
    }
}

pub(crate) struct Tags<'a> {
    kind: TagKind,
    tags: BTreeMap<Id, Tag<'a>>,
    /// Each tag that a definition names, with the file that the definition comes from.
    uses: Vec<(Id, Option<&'a File>)>,
}

#[derive(Default)]
struct Tag<'a> {
    files: Vec<&'a File>,
    /// The map's, and then each file's.
    members: Vec<Member<'a>>,
    /// The homes of all that it names, through other tags too, whether they exist or not.
    contents: BTreeSet<Id>,
    /// What it would also hold but for a file that replaces those before it.
    replaced: BTreeSet<Id>,
    /// How many tags deep it goes.
    depth: usize,
}

struct Member<'a> {
    /// A tag, or a home.
    reference: Reference,
    is_optional: bool,
    is_excluded: bool,
    is_replaced: bool,
    /// None for the map's.
    file: Option<&'a File>,
}

#[derive(Deserialize)]
struct TagFile {
    #[serde(default)]
    values: Vec<Value>,
    #[serde(default)]
    replace: bool,
    #[serde(default, alias = "fabric:remove")]
    remove: Vec<Value>,
    /// An early form of Forge's.
    #[serde(default)]
    optional: Vec<Value>,
}

impl<'a> Tags<'a> {
    pub(crate) fn read(run: &mut Conversion<'a>, kind: TagKind, names: &Registry) -> Self {
        let member = |reference: &Reference, file| {
            let reference = match reference {
                Reference::One(id) => Reference::One(names.locate(id)),
                Reference::Tag(_) => reference.clone(),
            };
            Member { reference, is_optional: true, is_excluded: false, is_replaced: false, file }
        };
        let mut tags = BTreeMap::<_, Tag>::new();
        for (id, members) in run.map.tag.get(&kind).into_iter().flatten() {
            tags.entry(id.0.clone()).or_default().members.extend(members.iter().map(|it| member(it, None)));
        }
        for (file, written) in run.sources.parse(Role::Tag(kind), &mut run.notes, File::json::<TagFile>) {
            let tag = tags.entry(file.id.clone()).or_default();
            tag.files.push(file);
            if written.replace {
                tag.members.retain(|member| !member.is_excluded && member.file.is_some());
                tag.members.iter_mut().for_each(|member| member.is_replaced = true);
            }
            let lists =
                [(&written.values, false, false), (&written.optional, true, false), (&written.remove, true, true)];
            for (list, is_optional, is_excluded) in lists {
                for json in list {
                    let id = json.as_str().or(json["id"].as_str()).ok_or_else(|| format!("{json} is not an id"));
                    match id.and_then(Reference::parse) {
                        Ok(reference) => {
                            let is_optional = is_optional || json["required"] == false;
                            tag.members.push(Member { is_optional, is_excluded, ..member(&reference, Some(file)) });
                        }
                        Err(fault) => run.notes.guess(file, format!("a member is dropped: {fault}")),
                    }
                }
            }
        }
        Self { kind, tags: link::link(tags, &mut run.notes), uses: Vec::new() }
    }

    pub(crate) fn kind(&self) -> TagKind {
        self.kind
    }

    pub(crate) fn contains(&self, tag: &Id) -> bool {
        self.tags.contains_key(tag)
    }

    pub(crate) fn contents(&self, tag: &Id) -> impl Iterator<Item = &Id> + use<'_> {
        self.tags.get(tag).into_iter().flat_map(|tag| &tag.contents)
    }

    pub(crate) fn size(&self, tag: &Id) -> usize {
        self.tags.get(tag).map_or(0, |tag| tag.contents.len())
    }

    pub(crate) fn holds(&self, tag: &Id, home: &Id) -> bool {
        self.tags.get(tag).is_some_and(|tag| tag.contents.contains(home))
    }

    /// The ids, outside other tags, that some file insists on.
    pub(crate) fn required_members(&self) -> impl Iterator<Item = &Id> {
        let required = self.tags.values().flat_map(|tag| &tag.members).filter(|member| !member.is_optional);
        required.filter(|member| matches!(member.reference, Reference::One(_))).map(|member| member.reference.id())
    }

    /// Sees to it that `tag` is written, even if it is unknown.
    pub(crate) fn add_use(&mut self, tag: &Id, file: Option<&'a File>) {
        self.uses.push((tag.clone(), file));
    }
}
