//! Checks the displays and the placement that a mod supplies for a recipe.

use packwright_content::{BookForm, BookLayout, Filing, Ingredient, Key, ModValue, RecipeId, RecipeTypeId};
use packwright_mod_api::{self as api, DisplayEntry, DisplayLayout};

use crate::{Cell, Display, Picture, pictures::Painter};

/// As many as a menu has slots.
const MOST_CELLS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DisplayError {
    #[error("there is no {0} {1:.80?}")]
    Unknown(&'static str, String),
    #[error("it has {0}")]
    Layout(&'static str),
    #[error("it has two entries")]
    Duplicate,
    #[error("the {0} {1:.80?} is of another recipe type")]
    Foreign(&'static str, String),
    #[error("it has no placement, which the menu \"{0}\" needs: `NOT_PLACEABLE` says that it is only shown")]
    NoPlacement(String),
    #[error("it does not suit the layout of the menu \"{0}\"")]
    Unfit(String),
}

#[derive(Debug)]
pub(crate) struct Supplied {
    pub filing: Filing,
    pub displays: Vec<Display>,
    pub placement: Option<Placement>,
}

#[derive(Debug)]
pub(crate) struct Placement {
    shape: Option<[usize; 2]>,
    cells: Vec<Option<(Ingredient, u64, Option<ModValue>)>>,
}

fn require(holds: bool, fault: &'static str) -> Result<(), DisplayError> {
    holds.then_some(()).ok_or(DisplayError::Layout(fault))
}

fn check_cells(shape: Option<[usize; 2]>, count: usize) -> Result<(), DisplayError> {
    require(count <= MOST_CELLS, "more cells than a menu can have")?;
    require(
        shape.is_none_or(|[width, height]| count > 0 && width * height == count),
        "a shape that its cells do not fill",
    )
}

impl Supplied {
    pub(crate) fn link(
        entry: &DisplayEntry,
        recipe_type: RecipeTypeId,
        painter: &Painter<'_>,
    ) -> Result<(RecipeId, Self), DisplayError> {
        let (generation, books) = (painter.catalog.generation(), &painter.catalog.generation().recipe_books);
        let unknown = |noun, id: &String| DisplayError::Unknown(noun, id.clone());
        let of_type =
            |noun, id: &String, own| (own == recipe_type).then_some(()).ok_or(DisplayError::Foreign(noun, id.clone()));
        let recipe = generation.recipes.find(&entry.recipe).ok_or_else(|| unknown("recipe", &entry.recipe))?;
        let mut filing = books.filings[recipe.index()].clone();
        of_type("recipe", &entry.recipe, filing.recipe_type)?;
        if let Some(id) = &entry.category {
            let category = books.categories.find(id).ok_or_else(|| unknown("category", id))?;
            of_type("category", id, books.categories[category].recipe_type)?;
            filing.category = Some(category);
        }
        filing.group = entry.group.as_deref().map(Into::into).or(filing.group);
        require(!entry.displays.is_empty(), "no display")?;
        let displays = entry.displays.iter().map(|it| display(it, painter)).collect::<Result<_, _>>()?;
        let placement = entry.placement.as_ref().map(|it| placement(it, painter)).transpose()?;
        Ok((recipe, Self { filing, displays, placement }))
    }

    /// The cells to place, which are none for `NOT_PLACEABLE`. None if a display or the placement does not suit.
    pub(crate) fn fit(&self, layout: &BookLayout) -> Option<Vec<Cell>> {
        let suits = |it: &Display| it.form == layout.form && layout.slots_for(it.shape, it.inputs.len()).is_some();
        self.displays.iter().all(suits).then_some(())?;
        let Placement { shape, cells } = self.placement.as_ref()?;
        let cell = |(slot, cell): (usize, &Option<_>)| {
            cell.clone().map(|(ingredient, amount, test)| Cell { slot, ingredient, amount, is_kept: false, test })
        };
        Some(layout.slots_for(*shape, cells.len())?.into_iter().zip(cells).filter_map(cell).collect())
    }
}

fn display(
    api::Display { layout, result, station }: &api::Display,
    painter: &Painter<'_>,
) -> Result<Display, DisplayError> {
    let (form, shape, inputs, fuel) = match layout {
        DisplayLayout::Shaped { width, height, ingredients } => {
            (BookForm::Crafting, Some([*width, *height].map(usize::from)), ingredients.iter().collect(), None)
        }
        DisplayLayout::Shapeless { ingredients } => (BookForm::Crafting, None, ingredients.iter().collect(), None),
        DisplayLayout::Furnace { ingredient, fuel } => (BookForm::Furnace, None, vec![ingredient], Some(fuel)),
        DisplayLayout::Stonecutter { input } => (BookForm::Stonecutter, None, vec![input], None),
        DisplayLayout::Smithing { template, base, addition } => {
            (BookForm::Smithing, None, vec![template, base, addition], None)
        }
    };
    check_cells(shape, inputs.len())?;
    let result = painter.picture(result)?;
    require(result.stacks().next().is_some(), "a result that shows nothing")?;
    Ok(Display {
        form,
        shape,
        inputs: inputs.into_iter().map(|it| painter.picture(it)).collect::<Result<_, _>>()?,
        fuel: fuel.map_or(Ok(Picture::default()), |it| painter.picture(it))?,
        extras: Vec::new(),
        result,
        station: painter.picture(station)?,
    })
}

fn placement(
    api::Placement { cells, shape }: &api::Placement,
    painter: &Painter<'_>,
) -> Result<Placement, DisplayError> {
    let shape = shape.map(|it| it.map(usize::from));
    check_cells(shape, cells.len())?;
    let cell = |api::Cell { items, amount, test }: &api::Cell| {
        require(*amount > 0, "a cell that takes none")?;
        Ok((painter.ingredient(items)?, *amount, test.clone()))
    };
    Ok(Placement { shape, cells: cells.iter().map(|it| it.as_ref().map(cell).transpose()).collect::<Result<_, _>>()? })
}
