//! Recipes: one file in, one file out.

mod bind;
mod entry;
mod fields;
pub(crate) mod fuel;
mod ingredient;
mod mapped;
mod pattern;
mod place;
mod read;
mod vanilla;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use bind::Binder;
use entry::Entry;
use packwright_base::Id;
use pattern::Pattern;
use read::Reading;
pub(crate) use vanilla::{VANILLA_TYPES, VanillaType};

use crate::{
    convert::Conversion, load_condition::World, map::TypeRule, merge::Versions, registry::Registry, source::Role,
    tag::Tags, toml_text::Table,
};

/// Of differences and intersections within each other.
pub(crate) const MAX_INGREDIENT_DEPTH: usize = 4;

struct Recipe {
    recipe_type: Id,
    /// Whether its type is a mod's own, rather than that of a pack outside the import, such as `core`.
    is_mapped: bool,
    /// None where it is the recipe type's.
    duration: Option<i64>,
    pattern: Option<Pattern>,
    /// Inputs, outputs, tick inputs and tick outputs.
    lists: [Vec<Entry>; 4],
    data: Table,
    /// Its tab and its button in a recipe book.
    category: Option<Id>,
    group: Option<String>,
    /// Whether load conditions let it in.
    is_conditional: bool,
    /// The absent mods that they ask for.
    waits_for: BTreeSet<String>,
    guesses: Vec<String>,
    /// What its file says that a pack cannot.
    dropped: Vec<String>,
}

impl Recipe {
    fn new(recipe_type: Id) -> Self {
        let (duration, pattern, lists, data, is_conditional, waits_for, guesses, dropped) = Default::default();
        Self {
            recipe_type,
            is_mapped: false,
            duration,
            pattern,
            lists,
            data,
            category: None,
            group: None,
            is_conditional,
            waits_for,
            guesses,
            dropped,
        }
    }

    /// Two files may differ only in their layout, or in what a pack cannot say.
    fn is_same_as(&self, other: &Self) -> bool {
        (&self.recipe_type, self.duration, &self.pattern, &self.lists, &self.data)
            == (&other.recipe_type, other.duration, &other.pattern, &other.lists, &other.data)
            && (&self.category, &self.group) == (&other.category, &other.group)
    }
}

/// What recipes name, and may add to.
pub(crate) struct Names<'a> {
    pub items: (Registry<'a>, Tags<'a>),
    pub fluids: (Registry<'a>, Tags<'a>),
    /// The items that wear out.
    pub durable: BTreeSet<Id>,
}

impl Names<'_> {
    fn world<'a>(&'a self, run: &Conversion<'a>, blocks: (&'a Registry, &'a Tags)) -> World<'a> {
        let (items, fluids) = ((&self.items.0, &self.items.1), (&self.fluids.0, &self.fluids.1));
        World { sources: run.sources, map: run.map, items, blocks, fluids }
    }
}

/// Returns the ids that are taken, of recipes and of their tags. What only a recipe names is declared.
pub(crate) fn convert<'a>(run: &mut Conversion<'a>, names: &mut Names<'a>, blocks: (&Registry, &Tags)) -> BTreeSet<Id> {
    let (sources, world) = (run.sources, names.world(run, blocks));
    let readings = sources.parse_versions(Role::Recipe, &mut run.notes, |file| read::read(file.json()?, world));
    let taken = sources.files(Role::Recipe).iter().map(|file| file.home.clone()).collect();
    let mut binder = Binder::new(run, names, taken);
    for Versions { first: (file, first), replacement } in readings {
        let first = binder.accept(file, first);
        let Some((later, replacement)) = replacement else {
            first.into_iter().for_each(|(recipe, needs)| _ = binder.define(file, &recipe, &needs));
            continue;
        };
        let off = match &replacement {
            Reading::Off(reason) => Some(reason.clone()),
            Reading::Recipe(it) => {
                it.waits_for.first().map(|id| format!("it needs `{id}`, which is not among the sources"))
            }
        };
        let is_off = off.is_some();
        let replacement = match off.filter(|_| first.is_some()) {
            Some(reason) => Reading::Off(format!("{reason}, so a patch removes the recipe that it replaces")),
            None => replacement,
        };
        match (first, binder.accept(later, replacement)) {
            (Some((recipe, needs)), replacement) => {
                let defined = binder.define(file, &recipe, &needs);
                if is_off || replacement.as_ref().is_some_and(|(later, _)| !later.is_same_as(&recipe)) {
                    binder.patch(defined, replacement);
                }
            }
            (None, Some((recipe, needs))) => _ = binder.define(later, &recipe, &needs),
            (None, None) => {}
        }
    }
    let Binder { taken, types, .. } = binder;
    write_types(run, types);
    taken
}

/// `types` has the home of each mapped type that a recipe uses, and its id in the map.
fn write_types(run: &mut Conversion, types: BTreeMap<Id, Id>) {
    for (home, id) in types {
        let mut table = Table::default();
        if let Some(TypeRule::Own(rule)) = run.map.recipe_type.get(&id)
            && let Some(duration) = rule.duration
        {
            table.set("duration", duration.get());
        }
        run.pack_of(&home).add_content("recipe_types", [table.definition("recipe_type", home.name())]);
    }
}
