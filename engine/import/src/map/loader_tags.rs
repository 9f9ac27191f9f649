//! Expands `loader_tags.toml`, which explains its own shorthand.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    reference::{MapId, Reference},
    tag::TagKind,
};

#[derive(Deserialize)]
struct LoaderTags {
    words: BTreeMap<String, Vec<String>>,
    tag: BTreeMap<TagKind, BTreeMap<String, Vec<String>>>,
    older: BTreeMap<String, String>,
}

pub(super) fn built_in() -> BTreeMap<TagKind, BTreeMap<MapId, Vec<Reference>>> {
    const TESTED: &str = "every test parses the loaders' tags";
    let file: LoaderTags = toml::from_str(include_str!("loader_tags.toml")).expect(TESTED);
    let parse = |(id, members): (String, Vec<String>)| {
        (id.try_into().expect(TESTED), members.iter().map(|member| Reference::parse(member).expect(TESTED)).collect())
    };
    file.tag.keys().map(|&kind| (kind, file.expand(kind).into_iter().map(parse).collect())).collect()
}

impl LoaderTags {
    fn expand(&self, kind: TagKind) -> BTreeMap<String, Vec<String>> {
        let mut tags = BTreeMap::<_, Vec<_>>::new();
        for (id, member) in self.tag[&kind].iter().flat_map(|(id, all)| all.iter().map(move |member| (id, member))) {
            for (id, member) in self.fill(id, member) {
                tags.entry(id).or_default().extend(self.fill(&member, "").into_iter().map(|(member, _)| member));
            }
        }
        let renamed = self.older.iter().filter(|_| kind == TagKind::Item).flat_map(|(old, new)| self.fill(old, new));
        let in_forge = tags.keys().filter_map(|id| Some((format!("forge:{}", id.strip_prefix("c:")?), id.clone())));
        for (older, newer) in renamed.chain(in_forge).collect::<Vec<_>>() {
            // Copies rather than `#newer`, since mods put either name inside the other.
            let inner = if older.starts_with("forge:") { "#forge:" } else { "#c:" };
            let members = tags[&newer].iter().map(|member| member.replace("#c:", inner)).collect();
            tags.entry(older).or_insert(members);
        }
        tags
    }

    /// The pair for each value of the word that `text` has.
    fn fill(&self, text: &str, beside: &str) -> Vec<(String, String)> {
        let mut words = self.words.iter().map(|(word, values)| (format!("{{{word}}}"), values));
        match words.find(|(word, _)| text.contains(word)) {
            Some((word, values)) => {
                values.iter().map(|it| (text.replace(&word, it), beside.replace(&word, it))).collect()
            }
            None => vec![(text.into(), beside.into())],
        }
    }
}
