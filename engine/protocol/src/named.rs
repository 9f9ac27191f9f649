//! Stacks and sections with names in place of numbers.

use packwright_content::{Catalog, Resource, Stack, StateId};
use packwright_world::{CELLS, Section};
use serde::{Deserialize, Serialize};

/// A resource's name, its wear and an amount, or nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedStack(Option<(String, u32, u64)>);

impl NamedStack {
    pub fn new(stack: Stack, catalog: &Catalog) -> Self {
        Self((!stack.is_empty()).then(|| (catalog.resource_name(stack.resource), stack.resource.wear, stack.amount)))
    }

    pub fn resolve(&self, catalog: &mut Catalog) -> Stack {
        let Some((name, wear, amount)) = &self.0 else { return Stack::EMPTY };
        Stack::new(Resource { wear: *wear, ..catalog.resource(name) }, *amount)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedSection {
    palette: Vec<String>,
    /// A place in the palette, and how many cells in a row have it.
    runs: Vec<(u16, u16)>,
}

impl NamedSection {
    pub fn new(section: &Section, catalog: &Catalog) -> Self {
        Self {
            palette: section.palette().iter().map(|state| catalog.state_name(*state)).collect(),
            runs: section.runs().into_iter().map(|(place, length)| (place as u16, length)).collect(),
        }
    }

    /// None if its runs do not make up a section.
    pub fn resolve(&self, catalog: &mut Catalog) -> Option<Section> {
        (self.palette.len() <= CELLS).then_some(())?;
        let palette: Vec<StateId> = self.palette.iter().map(|name| catalog.state(name)).collect();
        let runs = self.runs.iter().map(|&(place, length)| Some((*palette.get(usize::from(place))?, length)));
        Section::from_runs(&runs.collect::<Option<Vec<_>>>()?)
    }
}
