//! Every recipe of a generation, as books have it.

use std::{collections::BTreeMap, sync::Arc};

use packwright_content::{Catalog, Generation, Ingredient, Key, MenuId, RecipeId, RecipeType, RecipeTypeId, TraitType};
use packwright_mod_api::DisplayEntry;

use crate::{DisplayError, Entry, Picture, derived::derive, pictures::Painter, supplied::Supplied};

/// The server's is the truth. A client's is made from the same generation, and from what the server's mods supplied.
#[derive(Debug)]
pub struct Catalogue {
    catalog: Catalog,
    /// By recipe type. It is empty if no menu has a book.
    fuels: Vec<Picture>,
    supplied: BTreeMap<RecipeId, Supplied>,
    /// What has been accepted, as it came.
    batches: BTreeMap<RecipeTypeId, Vec<DisplayEntry>>,
}

fn fuel_of(recipe_type: &RecipeType) -> Picture {
    let Some(fuels) = &recipe_type.fuels else { return Picture::default() };
    let entries = fuels.members().iter().flat_map(|it| &it.inputs).filter(|it| it.kind == TraitType::Items);
    Picture::of(&entries.flat_map(|it| it.ingredient.members()).copied().collect::<Ingredient>(), 1)
}

impl Catalogue {
    pub fn new(generation: Arc<Generation>) -> Self {
        let has_books = !generation.recipe_books.menus.is_empty();
        let fuels = generation.recipe_types.values().iter().take_while(|_| has_books).map(fuel_of).collect();
        Self { catalog: Catalog::new(generation), fuels, supplied: BTreeMap::new(), batches: BTreeMap::new() }
    }

    pub fn generation(&self) -> &Arc<Generation> {
        self.catalog.generation()
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub(crate) fn batches(&self) -> &BTreeMap<RecipeTypeId, Vec<DisplayEntry>> {
        &self.batches
    }

    /// Takes all of a mod's entries for a type, or none. The error names the recipe at fault.
    pub fn supply(
        &mut self,
        recipe_type: RecipeTypeId,
        entries: Vec<DisplayEntry>,
    ) -> Result<(), (String, DisplayError)> {
        let fuel = fuel_of(&self.generation().recipe_types[recipe_type]);
        let (painter, mut batch) = (Painter { catalog: &self.catalog, fuel: &fuel }, BTreeMap::new());
        for entry in &entries {
            let checked = Supplied::link(entry, recipe_type, &painter).and_then(|(recipe, supplied)| {
                self.check_menus(&supplied)?;
                batch.insert(recipe, supplied).map_or(Ok(()), |_| Err(DisplayError::Duplicate))
            });
            checked.map_err(|error| (entry.recipe.clone(), error))?;
        }
        self.supplied.append(&mut batch);
        self.batches.insert(recipe_type, entries);
        Ok(())
    }

    fn check_menus(&self, supplied: &Supplied) -> Result<(), DisplayError> {
        let generation = self.generation();
        for (menu, book) in generation.recipe_books.menus.iter().filter(|(_, it)| it.tab_of(&supplied.filing).is_some())
        {
            let Some(layout) = book.layout_for(supplied.filing.recipe_type) else { continue };
            let id = || generation.menus.id(*menu).to_string();
            if supplied.placement.is_none() {
                return Err(DisplayError::NoPlacement(id()));
            }
            if book.must_fit_all() && supplied.fit(layout).is_none() {
                return Err(DisplayError::Unfit(id()));
            }
        }
        Ok(())
    }

    /// None if the menu's book does not list the recipe.
    pub fn entry(&self, menu: MenuId, recipe: RecipeId) -> Option<Entry> {
        let (generation, supplied) = (self.generation(), self.supplied.get(&recipe));
        let (books, book) = (&generation.recipe_books, generation.recipe_books.menus.get(&menu)?);
        let filing = supplied.map_or(&books.filings[recipe.index()], |it| &it.filing);
        let (tab, layout) = (book.tab_of(filing)?, book.layout_for(filing.recipe_type));
        let (displays, cells) = match (supplied, layout) {
            (Some(supplied), None) => (supplied.displays.clone(), None),
            (Some(supplied), Some(layout)) => {
                (supplied.displays.clone(), Some(supplied.fit(layout)?).filter(|it| !it.is_empty()))
            }
            (None, _) if books.suppliers.contains_key(&filing.recipe_type) => return None,
            (None, _) => {
                let (bound, fuel) =
                    (layout.map(|it| (it, &generation.menus[menu])), self.fuels[filing.recipe_type.index()].clone());
                derive(&generation.recipes[recipe], bound, fuel, generation)
                    .map(|(display, cells)| (vec![display], cells))?
            }
        };
        Some(Entry { recipe, tab, group: filing.group.clone(), displays, cells })
    }
}
