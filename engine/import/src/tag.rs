//! Tags of one kind, mended until the loader accepts them.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::Id;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    Kind,
    convert::Conversion,
    reference::{Reference, spell},
    source::{File, Role},
    toml_text::Table,
};

/// The loader allows 64, and a fuel may wrap a tag in one more.
const MAX_DEPTH: usize = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TagKind {
    Item,
    Block,
    Fluid,
}

impl TagKind {
    fn name(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Block => "block",
            Self::Fluid => "fluid",
        }
    }
}

pub(crate) struct Tags {
    kind: TagKind,
    tags: BTreeMap<Id, Tag>,
}

#[derive(Default)]
struct Tag {
    file: String,
    members: Vec<Member>,
    /// All that it holds, through other tags too. Linking fills it in.
    contents: BTreeSet<Id>,
    /// How many tags deep it goes.
    depth: usize,
}

struct Member {
    reference: Reference,
    optional: bool,
}

impl Tags {
    pub(crate) fn read(run: &mut Conversion, kind: TagKind) -> Self {
        let mut tags = BTreeMap::new();
        for (file, (members, replaces)) in run.source.parse(Role::Tag(kind), &mut run.notes, parse) {
            if replaces {
                run.notes.guess(
                    Kind::Tag,
                    &file.path,
                    "it takes members from other packs' tags, but here only adds its own",
                );
            }
            tags.insert(file.id.clone(), Tag { file: file.path.clone(), members, ..Tag::default() });
        }
        Self { kind, tags }
    }

    pub(crate) fn contains(&self, tag: &Id) -> bool {
        self.tags.contains_key(tag)
    }

    pub(crate) fn contents(&self, tag: &Id) -> impl Iterator<Item = &Id> + use<'_> {
        self.tags.get(tag).into_iter().flat_map(|tag| &tag.contents)
    }

    pub(crate) fn holds(&self, tag: &Id, member: &Id) -> bool {
        self.tags.get(tag).is_some_and(|tag| tag.contents.contains(member))
    }

    pub(crate) fn declare_empty(&mut self, tag: &Id) {
        self.tags.entry(tag.clone()).or_default();
    }

    /// Declares the members in the pack's own namespace, for a kind that has no files of its own.
    pub(crate) fn declare_members(&self, run: &mut Conversion) -> BTreeSet<Id> {
        let members = self.tags.values().flat_map(|tag| &tag.members).filter(|member| !member.optional);
        let own: BTreeSet<_> = members
            .filter_map(|member| match &member.reference {
                Reference::One(id) if id.namespace() == run.source.pack_id => Some(id.clone()),
                _ => None,
            })
            .collect();
        let kind = self.kind.name();
        run.output.add_content(&format!("{kind}s"), own.iter().map(|id| Table::default().definition(kind, id.name())));
        own
    }

    /// Makes unknown members optional, breaks cycles, and works out what each tag holds.
    pub(crate) fn link(&mut self, run: &mut Conversion, is_defined: impl Fn(&Id) -> bool) {
        let mut unlinked = std::mem::take(&mut self.tags);
        // A stack of its own, because a chain of tags may be deeper than the thread's.
        let mut open: Vec<(Id, Tag, usize)> = Vec::new();
        let mut open_ids = BTreeSet::new();
        while let Some((id, mut tag, next)) = open.pop().or_else(|| unlinked.pop_first().map(|(id, tag)| (id, tag, 0)))
        {
            let Some(member) = tag.members.get_mut(next) else {
                open_ids.remove(&id);
                self.tags.insert(id, tag);
                continue;
            };
            open_ids.insert(id.clone());
            if let Reference::Tag(inner) = &member.reference {
                if let Some((inner_id, inner_tag)) = unlinked.remove_entry(inner) {
                    open.extend([(id, tag, next), (inner_id, inner_tag, 0)]);
                    continue;
                }
                let depth = self.tags.get(inner).map_or(0, |inner| inner.depth + 1);
                if open_ids.contains(inner) || depth > MAX_DEPTH {
                    let fault = if depth > MAX_DEPTH { "nests too deeply" } else { "leads back to it" };
                    run.notes.guess(Kind::Tag, &tag.file, format!("`#{inner}` {fault}, and is dropped"));
                    tag.members.remove(next);
                    open.push((id, tag, next));
                    continue;
                }
                tag.depth = tag.depth.max(depth);
            }
            match &member.reference {
                Reference::One(one) if is_defined(one) => tag.contents.extend([one.clone()]),
                Reference::Tag(inner) if self.contains(inner) => tag.contents.extend(self.contents(inner).cloned()),
                _ if member.optional => {}
                _ => {
                    member.optional = true;
                    run.notes.guess(
                        Kind::Tag,
                        &tag.file,
                        "members that are missing or were left out are marked optional",
                    );
                }
            }
            open.push((id, tag, next + 1));
        }
    }

    /// Returns how many were written.
    pub(crate) fn write(&self, run: &mut Conversion) -> usize {
        let (kind, pack_id) = (self.kind.name(), &run.source.pack_id);
        let definitions = self.tags.iter().map(|(id, tag)| {
            let mut table = Table::default();
            table.set_list(
                "values",
                tag.members.iter().map(|member| {
                    let entry = Table::default().with("id", member.reference.spell(pack_id));
                    if member.optional { entry.with("optional", true) } else { entry }.or_shorthand()
                }),
            );
            table.definition(&format!("tag.{kind}"), spell(id, pack_id))
        });
        run.output.add_content(&format!("tags/{kind}"), definitions);
        self.tags.len()
    }
}

/// A tag's members, and whether it also takes members away.
fn parse(file: &File) -> Result<(Vec<Member>, bool), String> {
    #[derive(Deserialize)]
    struct TagFile {
        values: Vec<Value>,
        #[serde(default)]
        replace: bool,
        #[serde(default)]
        remove: Vec<Value>,
    }
    let TagFile { values, replace, remove } = file.json()?;
    let members = values.iter().map(|value| {
        let id =
            value.as_str().or(value["id"].as_str()).ok_or("a member is neither an id nor an object with an `id`")?;
        Ok(Member { reference: Reference::parse(id)?, optional: value["required"] == false })
    });
    Ok((members.collect::<Result<_, String>>()?, replace || !remove.is_empty()))
}
