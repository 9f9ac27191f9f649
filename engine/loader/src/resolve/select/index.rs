//! The definitions as they stand between two patches, indexed on demand, so that a `where` costs what it finds.

use std::sync::OnceLock;

use packwright_format as format;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::spellings::Spellings;
use crate::{
    definition::Kind,
    link::{At, Declared, Linker, Scope, Tag, flat_tags},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Part {
    Type,
    Input,
    Output,
}

/// What a recipe names in one of its parts, by kind and number.
pub(super) type Mention = (Part, Kind, usize);

pub(in crate::resolve) struct Index {
    /// Of items, and of fluids.
    tags: [OnceLock<Tags>; 2],
    recipes: OnceLock<Recipes>,
    spellings: [OnceLock<Spellings>; Kind::COUNT],
}

struct Tags {
    flat: Vec<Tag>,
    /// Each member with a tag that holds it, sorted.
    holders: Vec<(u32, usize)>,
}

struct Recipes {
    mentions: Vec<Vec<Mention>>,
    /// Recipes that have, or once had, each mention.
    by_mention: FxHashMap<Mention, Vec<usize>>,
}

impl Default for Index {
    fn default() -> Self {
        Self { tags: <_>::default(), recipes: OnceLock::new(), spellings: [const { OnceLock::new() }; Kind::COUNT] }
    }
}

impl Index {
    fn tags_of(&self, linker: &Linker<'_>, kind: Kind) -> &Tags {
        self.tags[usize::from(kind == Kind::Fluid)].get_or_init(|| {
            // Their mistakes are reported when they are linked, if no patch has mended them by then.
            let flat = linker.quietly(|| flat_tags(linker, kind));
            let pairs =
                flat.iter().enumerate().flat_map(|(number, tag)| tag.members.iter().map(move |it| (*it, number)));
            let mut holders: Vec<_> = pairs.collect();
            holders.sort_unstable();
            Tags { flat, holders }
        })
    }

    pub(in crate::resolve) fn tag(&self, linker: &Linker<'_>, member_kind: Kind, number: usize) -> &Tag {
        &self.tags_of(linker, member_kind).flat[number]
    }

    /// An item or a fluid, or a tag and its members; and every tag that holds any of those.
    pub(super) fn ways_to_mention(
        &self,
        linker: &Linker<'_>,
        part: Part,
        (kind, is_tag, number): (Kind, bool, usize),
    ) -> Vec<Mention> {
        let (Tags { flat, holders }, itself) = (self.tags_of(linker, kind), [number as u32]);
        let members = if is_tag { &flat[number].members[..] } else { &itself };
        let holders_of = |&member: &u32| {
            let from = holders.partition_point(|(other, _)| *other < member);
            holders[from..].iter().take_while(move |(other, _)| *other == member).map(|(_, tag)| *tag)
        };
        let tags = members.iter().flat_map(holders_of).chain(is_tag.then_some(number));
        let tags = tags.filter_map(|tag| Some((part, kind.tag_kind()?, tag)));
        members.iter().map(|member| (part, kind, *member as usize)).chain(tags).collect()
    }

    fn recipes(&self, linker: &Linker<'_>) -> &Recipes {
        self.recipes.get_or_init(|| {
            let all = linker.declared(Kind::Recipe).par_iter().with_min_len(256);
            let mentions: Vec<_> = all.map(|recipe| mentions_in(linker, *recipe)).collect();
            let mut by_mention = FxHashMap::<_, Vec<_>>::default();
            for (number, own) in mentions.iter().enumerate() {
                own.iter().for_each(|mention| by_mention.entry(*mention).or_default().push(number));
            }
            Recipes { mentions, by_mention }
        })
    }

    /// Indexing uses every thread, so it must be done before they ask for [`Self::mentions`].
    pub(super) fn prepare(&self, linker: &Linker<'_>) {
        self.recipes(linker);
    }

    pub(super) fn mentions(&self, linker: &Linker<'_>, recipe: usize) -> &[Mention] {
        &self.recipes(linker).mentions[recipe]
    }

    /// The recipes that may have one mention of each group. None if there are no groups.
    pub(super) fn candidates(&self, linker: &Linker<'_>, groups: &[Vec<Mention>]) -> Option<Vec<usize>> {
        let having = |mention: &Mention| self.recipes(linker).by_mention.get(mention).map_or(&[][..], Vec::as_slice);
        let rarest = groups.iter().min_by_key(|group| group.iter().map(|it| having(it).len()).sum::<usize>())?;
        Some(rarest.iter().flat_map(having).copied().collect())
    }

    /// The definitions that any of `globs` may match.
    pub(super) fn named_like(&self, linker: &Linker<'_>, kind: Kind, globs: &[String]) -> Vec<usize> {
        let spellings = self.spellings[kind as usize].get_or_init(|| Spellings::new(linker.names(kind).ids()));
        globs.iter().flat_map(|glob| spellings.candidates(glob)).collect()
    }

    /// Follows a patch's change to one definition.
    pub(in crate::resolve) fn update(&mut self, linker: &Linker<'_>, kind: Kind, number: usize) {
        if kind.is_tag() {
            self.tags = Default::default();
        }
        if let Some(Recipes { mentions, by_mention }) = self.recipes.get_mut().filter(|_| kind == Kind::Recipe) {
            let now = mentions_in(linker, linker.declared(kind)[number]);
            for new in now.iter().filter(|it| !mentions[number].contains(it)) {
                by_mention.entry(*new).or_default().push(number);
            }
            mentions[number] = now;
        }
    }
}

fn mentions_in(linker: &Linker<'_>, declared: Declared<'_>) -> Vec<Mention> {
    let Some(recipe) = declared.definition.value::<format::Recipe>() else { return Vec::new() };
    let scope = Scope::of(linker, declared);
    let at = scope.root();
    let own_type = at.key("type").look_up(Kind::RecipeType, &recipe.recipe_type).ok();
    let mut all = Vec::from_iter(own_type.map(|number| (Part::Type, Kind::RecipeType, number)));
    let mut add = |part, at: &At<'_>, entry: &format::Entry| {
        for (kind, names) in [(Kind::Item, &entry.item), (Kind::Fluid, &entry.fluid)] {
            for (at, name) in at.key(kind.table()).each(names.as_deref().unwrap_or_default()) {
                let (name, kind) = name.strip_prefix('#').zip(kind.tag_kind()).unwrap_or((name, kind));
                all.extend(at.look_up(kind, name).ok().map(|number| (part, kind, number)));
            }
        }
    };
    for (part, key, list) in [
        (Part::Input, "inputs", &recipe.inputs),
        (Part::Input, "tick_inputs", &recipe.tick_inputs),
        (Part::Output, "outputs", &recipe.outputs),
        (Part::Output, "tick_outputs", &recipe.tick_outputs),
    ] {
        at.key(key).each(list).for_each(|(at, entry)| add(part, &at, entry));
    }
    recipe.key.iter().flatten().for_each(|(symbol, entry)| add(Part::Input, &at.key("key").key(symbol), entry));
    all
}
