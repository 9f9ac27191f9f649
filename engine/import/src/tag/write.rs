//! Writes each source's additions to a tag in its own pack.

use std::collections::BTreeSet;

use packwright_base::Id;

use super::{Member, Tag, Tags};
use crate::{convert::Conversion, reference::Reference, registry::Registry, toml_text::Table};

impl Tags<'_> {
    pub(crate) fn write(&self, run: &mut Conversion, names: &Registry) {
        let own_file = self.kind.table().replace("tag.", "tags/");
        for (id, tag) in self.wanted().into_iter().filter_map(|id| self.tags.get_key_value(id)) {
            for pack in tag.files.iter().map(|file| file.pack).collect::<BTreeSet<_>>() {
                let members = tag.members.iter().filter(|member| member.file.is_some_and(|file| file.pack == pack));
                self.add(run, (pack, &own_file), id, members, names);
            }
            // A fact about something that its source lacks does not apply.
            let applies = |member: &&Member| match &member.reference {
                Reference::One(home) => names.contains(home) || !run.sources.is_source_pack(home.namespace()),
                Reference::Tag(_) => true,
            };
            let facts: Vec<_> = tag.members.iter().filter(|member| member.file.is_none()).filter(applies).collect();
            if !facts.is_empty() || tag.files.is_empty() {
                self.add(run, (0, &format!("{own_file}_from_map")), id, facts.into_iter(), names);
            }
            self.exclude_replaced(run, id, tag, names);
        }

        let used: BTreeSet<_> = self.uses.iter().map(|(id, _)| id).collect();
        let empty: BTreeSet<_> =
            used.into_iter().filter(|id| !self.contents(id).any(|it| names.contains(it))).collect();
        let mut declared = BTreeSet::new();
        for (id, file) in self.uses.iter().filter(|(id, _)| empty.contains(id)) {
            let (pack, is_known) = (file.map_or(0, |file| file.pack), self.contains(id));
            if !is_known && declared.insert((pack, id)) {
                self.add(run, (pack, &format!("{own_file}_unknown")), id, [].into_iter(), names);
            }
            let state = if is_known { "holds nothing of the sources'" } else { "is unknown, and is declared empty" };
            if let Some(file) = file {
                run.notes.guess(file, format!("`#{id}` {state}, so it matches only what other packs add"));
            }
        }
    }

    /// Those that have a file or a use, and the tags within them. The map has many more.
    fn wanted(&self) -> BTreeSet<&Id> {
        let with_files = self.tags.iter().filter(|(_, tag)| !tag.files.is_empty()).map(|(id, _)| id);
        let mut waiting: Vec<_> = with_files.chain(self.uses.iter().map(|(id, _)| id)).collect();
        let mut wanted = BTreeSet::new();
        while let Some(id) = waiting.pop() {
            let members = self.tags.get(id).filter(|_| wanted.insert(id)).into_iter().flat_map(|tag| &tag.members);
            waiting.extend(members.filter(|it| matches!(it.reference, Reference::Tag(_))).map(|it| it.reference.id()));
        }
        wanted
    }

    fn add<'a>(
        &self,
        run: &mut Conversion,
        (pack, file_name): (usize, &str),
        id: &Id,
        members: impl Iterator<Item = &'a Member<'a>>,
        names: &Registry,
    ) {
        let (mut values, mut exclude) = (Vec::new(), Vec::new());
        for member in members {
            let (exists, is_elsewhere) = match &member.reference {
                Reference::One(home) => (names.contains(home), false),
                Reference::Tag(inner) => {
                    let is_here = |tag: &Tag| tag.files.iter().any(|file| file.pack == pack) || tag.files.is_empty();
                    (self.contains(inner), !self.tags.get(inner).is_some_and(is_here))
                }
            };
            if let Some(file) = member.file.filter(|_| !exists && !member.is_optional) {
                run.notes.guess(file, "members that are missing or were left out are marked optional");
            }
            let text = run.packs[pack].spell_member(&member.reference, !exists || is_elsewhere);
            if member.is_excluded { &mut exclude } else { &mut values }.push(text);
        }
        let mut table = Table::default();
        table.set_list("values", values);
        table.set_list("exclude", exclude);
        let pack = &mut run.packs[pack];
        pack.add_content(file_name, [table.definition(self.kind.table(), pack.spell(id))]);
        pack.counts.tags += 1;
    }

    fn exclude_replaced(&self, run: &mut Conversion, id: &Id, tag: &Tag, names: &Registry) {
        let patches = run.patches();
        let gone = tag.replaced.iter().filter(|home| names.contains(home));
        let mut table = Table::default();
        table.set_list("exclude", gone.map(|home| patches.spell_member(&Reference::One(home.clone()), true)));
        if !table.is_empty() {
            patches.add_content("tags", [table.definition(self.kind.table(), patches.spell(id))]);
            patches.counts.patches += 1;
        }
    }
}
