//! Turns the ids that a recipe names into homes, and finds the packs that it needs.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::Id;
use packwright_loader::limits;

use super::{Names, Recipe, ingredient::Choice};
use crate::{convert::Conversion, map::Substance, reference::Reference, registry::Registry, source::File, tag::Tags};

pub(super) struct Binder<'r, 'a> {
    pub run: &'r mut Conversion<'a>,
    pub names: &'r mut Names<'a>,
    /// The ids of recipes, and of the tags that are made for them.
    pub taken: BTreeSet<Id>,
    /// The home of each mapped recipe type in use, and its id in the map.
    pub types: BTreeMap<Id, Id>,
    /// How many more members of tags the loader will expand.
    room: usize,
}

#[derive(Default)]
pub(super) struct Needs {
    /// By number.
    pub present: BTreeSet<usize>,
    /// The namespaces that no source has.
    pub absent: BTreeSet<String>,
}

impl<'a> Names<'a> {
    pub(super) fn of(&mut self, substance: Substance) -> &mut (Registry<'a>, Tags<'a>) {
        if substance == Substance::Fluid { &mut self.fluids } else { &mut self.items }
    }
}

impl<'r, 'a> Binder<'r, 'a> {
    pub(super) fn new(run: &'r mut Conversion<'a>, names: &'r mut Names<'a>, taken: BTreeSet<Id>) -> Self {
        Self { run, names, taken, types: BTreeMap::new(), room: limits::TAG_MEMBERS as usize / 2 }
    }

    /// Nothing is declared for a recipe that fails.
    pub(super) fn bind(&mut self, file: &'a File, recipe: &mut Recipe) -> Result<Needs, String> {
        let sources = self.run.sources;
        let (mut required, mut named, mut tags, mut cost) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for entry in recipe.lists.iter_mut().flatten() {
            let (substance, (names, known_tags)) = (entry.substance, &*self.names.of(entry.substance));
            let is_absent = |choice: &Choice| matches!(choice, Choice::Named(Reference::One(id)) if !sources.is_source_pack(names.locate(id).namespace()));
            if entry.choices.iter().any(is_absent) && !entry.choices.iter().all(is_absent) {
                // As a tag's members, they can be optional.
                entry.choices = vec![Choice::Except(std::mem::take(&mut entry.choices), Vec::new())];
            }
            visit(&mut entry.choices, 0, true, &mut |reference, depth, is_wanted| match reference {
                Reference::One(id) => {
                    let id = std::mem::replace(id, names.locate(id));
                    required.extend((depth == 0).then(|| reference.id().clone()));
                    named.extend(is_wanted.then(|| (substance, reference.id().clone(), id)));
                }
                Reference::Tag(tag) => {
                    cost += known_tags.size(tag) * (depth + 1);
                    tags.push((substance, tag.clone()));
                }
            });
        }
        let mapped_type = recipe
            .is_mapped
            .then(|| sources.home_for(&recipe.recipe_type).unwrap_or_else(|| recipe.recipe_type.clone()));

        let mut needs = Needs { absent: recipe.waits_for.clone(), ..Needs::default() };
        for home in required.iter().chain(&mapped_type) {
            match (home.namespace(), sources.pack_of(home)) {
                (namespace, _) if sources.is_reserved(namespace) => {
                    return Err(format!("it names `{home}`, but no mod can have the id `{namespace}` here"));
                }
                (namespace, usize::MAX) => needs.absent.insert(namespace.into()),
                (_, pack) => needs.present.insert(pack),
            };
        }
        self.room =
            self.room.checked_sub(cost).ok_or("with it, recipes use more members of tags than can be loaded")?;

        if let Some(home) = mapped_type {
            let id = std::mem::replace(&mut recipe.recipe_type, home.clone());
            self.types.extend(sources.is_source_pack(home.namespace()).then_some((home, id)));
        }
        for (substance, tag) in tags {
            self.names.of(substance).1.add_use(&tag, Some(file));
        }
        self.declare(file, named);
        for absent in &needs.absent {
            let reason =
                format!("it needs `{absent}`, which is not among the sources, so it loads only beside that pack");
            self.run.notes.guess(file, reason);
        }
        recipe.guesses.drain(..).for_each(|guess| self.run.notes.guess(file, guess));
        recipe.dropped.drain(..).for_each(|field| self.run.notes.drop_field(file.pack, field));
        Ok(needs)
    }

    fn declare(&mut self, file: &File, named: Vec<(Substance, Id, Id)>) {
        for (substance, home, id) in named {
            if self.run.map.other_names(&id).any(|other| *other == home) {
                self.run.notes.guess(file, format!("`{id}` is read as `{home}`, its name in another version"));
            }
            if self.names.of(substance).0.declare(&home, &id) && substance == Substance::Item {
                self.run.notes.guess(file, "it names an item that lacks a model or a name, which is declared for it");
            }
        }
    }
}

/// Calls `each` with every reference, how many differences it is within, and whether none of them subtracts it.
fn visit(choices: &mut [Choice], depth: usize, is_wanted: bool, each: &mut impl FnMut(&mut Reference, usize, bool)) {
    for choice in choices {
        match choice {
            Choice::Named(reference) => each(reference, depth, is_wanted),
            Choice::Except(base, minus) => {
                visit(base, depth + 1, is_wanted, each);
                visit(minus, depth + 1, false, each);
            }
        }
    }
}
