//! A bound recipe as TOML.

use packwright_base::Id;

use super::{Recipe, bind::Binder, entry::Entry, ingredient::Choice};
use crate::{
    map::Substance,
    reference::{Reference, free_id},
    toml_text::{Table, Toml},
};

const LIST_NAMES: [&str; 4] = ["inputs", "outputs", "tick_inputs", "tick_outputs"];

impl Binder<'_, '_> {
    /// The fields of the recipe `id` as its pack spells them, and the definitions of the tags that were made for it.
    pub(super) fn fields(&mut self, id: &Id, recipe: &Recipe) -> (Table, Vec<String>) {
        let mut tags = Vec::new();
        let pack = self.run.pack_of(id);
        let recipe_type =
            if recipe.is_mapped { pack.spell(&recipe.recipe_type) } else { pack.refer(&recipe.recipe_type) };
        let mut table = Table::default().with("type", recipe_type);
        if let Some(category) = &recipe.category {
            table.set("category", pack.refer(category));
        }
        if let Some(group) = &recipe.group {
            table.set("group", group.as_str());
        }
        if let Some(duration) = recipe.duration {
            table.set("duration", duration);
        }
        for (name, list) in LIST_NAMES.into_iter().zip(&recipe.lists) {
            let entries: Vec<_> = list.iter().map(|entry| self.entry(id, entry, &mut tags)).collect();
            match recipe.pattern.as_ref().filter(|_| name == "inputs") {
                Some(pattern) => {
                    table.set_list("pattern", pattern.rows.iter().cloned());
                    table.set("key", pattern.symbols.iter().copied().zip(entries).collect::<Table>());
                }
                None => table.set_list(name, entries),
            }
        }
        if !recipe.data.is_empty() {
            table.set("data", recipe.data.clone());
        }
        (table, tags)
    }

    fn entry(&mut self, id: &Id, entry: &Entry, tags: &mut Vec<String>) -> Toml {
        let references: Vec<_> = entry.choices.iter().map(|it| self.reference(id, it, entry.substance, tags)).collect();
        let pack = self.run.pack_of(id);
        let names = Toml::one_or_more(references.iter().map(|reference| pack.spell_reference(reference)));
        let mut table = match entry.substance {
            Substance::Item => Table::default().with("item", names),
            Substance::Fluid => Table::default().with("fluid", names),
            Substance::Energy => Table::default().with("energy", entry.amount),
        };
        if entry.amount != 1 && entry.substance != Substance::Energy {
            table.set("amount", entry.amount);
        }
        if entry.is_tool && self.can_wear(entry) {
            table.set("damage", 1);
        } else if entry.is_tool {
            table.set("chance", 0);
        } else if entry.chance != 1.0 {
            table.set("chance", entry.chance);
        }
        if let Some(slot) = &entry.slot {
            table.set("slot", slot.as_str());
        }
        if let Some(slot) = entry.components_from {
            table.set("components_from", slot);
        }
        if !entry.components.is_empty() {
            table.set("components", entry.components.clone());
        }
        if entry.substance == Substance::Item && references.len() == 1 { table.or_shorthand() } else { table.into() }
    }

    /// The loader refuses `damage` where nothing has durability to lose.
    fn can_wear(&self, tool: &Entry) -> bool {
        let (names, tags) = &self.names.items;
        let is_durable = |home: &Id| self.names.durable.contains(home) && names.contains(home);
        let wears = |choice: &Choice| match choice {
            Choice::Named(Reference::One(home)) => is_durable(home),
            Choice::Named(Reference::Tag(tag)) => tags.contents(tag).any(is_durable),
            Choice::Except(..) => false,
        };
        tool.amount == 1 && tool.components.is_empty() && tool.choices.iter().any(wears)
    }

    /// A difference becomes a tag, so that it follows what other packs add to the tags within it.
    fn reference(&mut self, id: &Id, choice: &Choice, substance: Substance, tags: &mut Vec<String>) -> Reference {
        let (base, minus) = match choice {
            Choice::Named(reference) => return reference.clone(),
            Choice::Except(base, minus) => (base, minus),
        };
        let mut table = Table::default();
        for (key, choices) in [("values", base), ("exclude", minus)] {
            let members: Vec<_> = choices.iter().map(|inner| self.reference(id, inner, substance, tags)).collect();
            let (names, pack) = (&self.names.of(substance).0, self.run.pack_of(id));
            let is_missing = |member: &Reference| matches!(member, Reference::One(home) if !names.contains(home));
            table.set_list(key, members.iter().map(|member| pack.spell_member(member, is_missing(member))));
        }
        let known = &self.names.of(substance).1;
        let wanted = Id::new(id.namespace(), &format!("ingredient/{}/{}", id.name(), tags.len() + 1));
        let tag = free_id(wanted, |tag| known.contains(tag) || !self.taken.insert(tag.clone()));
        tags.push(table.definition(known.kind().table(), tag.name()));
        Reference::Tag(tag)
    }
}
