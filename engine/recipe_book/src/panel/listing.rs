//! All that one menu's book lists, in order. It is made once for a generation and a language.

use std::{collections::BTreeMap, ops::Range};

use packwright_content::{CategoryId, Key, MenuId, RecipeId, Resource};

use super::{bits::Bits, search::Search};
use crate::{Catalogue, Display, Entry};

#[derive(Debug)]
pub(super) struct Listing {
    entries: Vec<Entry>,
    /// By tab, and those of one button together.
    pub rows: Vec<Row>,
    /// The last row of each button.
    pub ends: Bits,
    /// Those that have any recipe, each with its rows.
    pub tabs: Vec<(CategoryId, Range<usize>)>,
    pub search: Search,
}

/// One display of one recipe.
#[derive(Debug)]
pub(super) struct Row {
    entry: usize,
    pub alternative: usize,
    /// The first row of its button.
    pub first: usize,
}

impl Listing {
    pub(super) fn new(catalogue: &Catalogue, menu: MenuId, language: &str) -> Self {
        let generation = catalogue.generation();
        let listed = (0..generation.recipes.len()).filter_map(|it| catalogue.entry(menu, RecipeId::from_index(it)));
        let mut leaders = BTreeMap::new();
        // A group comes where its first recipe would.
        let keyed = listed.map(|entry| {
            let lead = |group| *leaders.entry((entry.tab, group)).or_insert(entry.recipe);
            ((entry.tab.unwrap_or(usize::MAX), entry.group.clone().map_or(entry.recipe, lead)), entry)
        });
        let mut keyed: Vec<_> = keyed.collect();
        keyed.sort_by_key(|(button, _)| *button);

        let (mut rows, mut ends, mut tabs) = (Vec::new(), Vec::new(), BTreeMap::<_, Range<usize>>::new());
        let numbered: Vec<_> = keyed.iter().enumerate().collect();
        for button in numbered.chunk_by(|(_, a), (_, b)| a.0 == b.0) {
            let first = rows.len();
            for &(entry, (_, it)) in button {
                rows.extend((0..it.displays.len()).map(|alternative| Row { entry, alternative, first }));
            }
            ends.push(rows.len() - 1);
            if let Some(tab) = button[0].1.1.tab {
                tabs.entry(tab).or_insert(first..first).end = rows.len();
            }
        }
        let entries: Vec<Entry> = keyed.into_iter().map(|(_, entry)| entry).collect();
        let title = |resource: Resource| catalogue.catalog().resource_title(resource, language);
        let names = |row: &Row| {
            let results = entries[row.entry].displays[row.alternative].result.stacks();
            results.map(|it| title(it.resource)).collect::<Vec<_>>().join("\n")
        };
        let tabs = tabs.into_iter().map(|(tab, rows)| (generation.recipe_books.menus[&menu].tabs[tab], rows)).collect();
        Self { search: Search::new(rows.iter().map(names)), ends: Bits::of(rows.len(), ends), entries, rows, tabs }
    }

    pub(super) fn entry(&self, row: usize) -> &Entry {
        &self.entries[self.rows[row].entry]
    }

    pub(super) fn display(&self, row: usize) -> &Display {
        &self.entry(row).displays[self.rows[row].alternative]
    }

    pub(super) fn those(&self, is_wanted: impl Fn(usize) -> bool) -> Bits {
        Bits::of(self.rows.len(), (0..self.rows.len()).filter(|row| is_wanted(*row)))
    }
}
