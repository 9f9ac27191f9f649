//! Puts a recipe in a pack that can name all that it needs.

use std::collections::BTreeSet;

use packwright_base::Id;

use super::{
    Recipe,
    bind::{Binder, Needs},
    read::Reading,
};
use crate::{
    reference::{DEFAULT_NAMESPACE, free_id},
    source::File,
    toml_text::Table,
};

/// A recipe as it was written.
pub(super) struct Defined {
    id: Id,
    fields: Table,
    when_packs: BTreeSet<String>,
}

impl<'a> Binder<'_, 'a> {
    pub(super) fn accept(&mut self, file: &'a File, reading: Reading) -> Option<(Recipe, Needs)> {
        let bound = match reading {
            Reading::Recipe(mut recipe) => self.bind(file, &mut recipe).map(|needs| (*recipe, needs)),
            Reading::Off(reason) => Err(reason),
        };
        bound.map_err(|reason| self.run.notes.leave_out(file, reason)).ok()
    }

    pub(super) fn define(&mut self, file: &File, recipe: &Recipe, needs: &Needs) -> Defined {
        let sources = self.run.sources;
        let mut id = file.home.clone();
        // Whatever is imported later will depend on vanilla, so vanilla can depend on nothing.
        let absent = needs.absent.first().filter(|_| id.namespace() == DEFAULT_NAMESPACE);
        let later =
            needs.present.last().filter(|&&pack| pack > sources.pack_of(&id)).map(|&pack| &sources.packs[pack].0);
        if let Some(other) = later.or(absent) {
            let moved = free_id(sources.guest_id(sources.patches(), &id), |id| !self.taken.insert(id.clone()));
            let (own, patches) = (id.namespace(), moved.namespace());
            let reason = format!("it names `{other}`, which loads after `{own}`, so its id is `{patches}:{own}/NAME`");
            self.run.notes.guess(file, reason);
            id = moved;
        }
        let when_packs = self.depend(&id, needs, recipe.is_conditional);
        let (fields, tags) = self.fields(&id, recipe);
        let mut table = Table::default();
        table.set_list("when_pack", when_packs.iter().cloned());
        table.append(fields.clone());
        let pack = self.run.pack_of(&id);
        pack.add_content(
            &format!("recipes/{}", id.name()),
            [table.definition("recipe", id.name())].into_iter().chain(tags),
        );
        pack.counts.recipes += 1;
        Defined { id, fields, when_packs }
    }

    /// Replaces a recipe, or without a `replacement` removes it.
    pub(super) fn patch(&mut self, original: Defined, replacement: Option<(Recipe, Needs)>) {
        let here = self.run.sources.guest_id(self.run.sources.patches(), &original.id);
        let (target, mut when_packs) = (self.run.patches().refer(&original.id).to_owned(), original.when_packs);
        let mut patch = match replacement {
            Some((recipe, needs)) => {
                when_packs.extend(self.depend(&here, &needs, false));
                let (fields, tags) = self.fields(&here, &recipe);
                self.run.patches().add_content("ingredients", tags);
                fields.patch("recipe", &target, &original.fields)
            }
            None => Table::default().with("kind", "recipe").with("id", target).with("remove", true),
        };
        when_packs.iter().for_each(|other| self.run.patches().depend_on(other, false));
        patch.set_list("when_pack", when_packs);
        self.run.patches().add_patch("recipe_patches", &patch);
    }

    /// Makes the pack of `id` depend on what a recipe needs, and returns the packs that it can load without.
    fn depend(&mut self, id: &Id, needs: &Needs, is_conditional: bool) -> BTreeSet<String> {
        let present = needs.present.iter().map(|&pack| &self.run.sources.packs[pack].0);
        let present = present.filter(|other| *other != id.namespace());
        let mut optional = BTreeSet::new();
        for (other, is_required) in present
            .map(|other| (other, !is_conditional || other == DEFAULT_NAMESPACE))
            .chain(needs.absent.iter().map(|other| (other, false)))
        {
            self.run.pack_of(id).depend_on(other, is_required);
            optional.extend((!is_required).then(|| other.clone()));
        }
        optional
    }
}
