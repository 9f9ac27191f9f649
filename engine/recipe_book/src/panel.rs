//! The model of the panel: what is listed, and where in it the player is.

mod bits;
mod ghosts;
mod listing;
mod search;
mod view;

use std::{cell::OnceCell, sync::Arc};

use bits::Bits;
pub(crate) use ghosts::ghosts;
use listing::Listing;
use packwright_content::{BookForm, Generation, MenuId, RecipeId, Resource, Stack};
use packwright_inventory::totals;
use search::LONGEST_SEARCH;
pub use view::*;

use crate::{
    Catalogue, Picture,
    choice::{Demand, choose},
};

#[derive(Debug)]
pub struct Panel {
    generation: Arc<Generation>,
    listing: Listing,
    known: Bits,
    highlighted: Bits,
    /// By the listing's tabs.
    highlighted_tabs: Vec<bool>,
    stock: Vec<Stack>,
    /// It is worked out for the whole book only when the filter needs it.
    craftable: OnceCell<Bits>,
    /// The rows that are known, and under the selected tab.
    under_tab: Bits,
    is_filtering: bool,
    tab: Option<usize>,
    tab_page: usize,
    search: String,
    page: usize,
    /// The last row of the button whose alternatives are open.
    opened: Option<usize>,
}

fn last_page(count: usize, size: usize) -> usize {
    count.saturating_sub(1) / size
}

impl Panel {
    /// It knows the recipes that need no unlocking, and has no stock.
    pub fn new(catalogue: &Catalogue, menu: MenuId, language: &str) -> Self {
        let (generation, listing) = (catalogue.generation().clone(), Listing::new(catalogue, menu, language));
        let [known, highlighted, under_tab] = [0; 3].map(|_| listing.those(|_| false));
        let (highlighted_tabs, stock, craftable, is_filtering, tab, tab_page, search, page, opened) =
            Default::default();
        let mut panel = Self {
            generation,
            listing,
            known,
            highlighted,
            highlighted_tabs,
            stock,
            craftable,
            under_tab,
            is_filtering,
            tab,
            tab_page,
            search,
            page,
            opened,
        };
        panel.set_known(|_| None);
        panel
    }

    /// `state` is asked about each recipe that needs unlocking: None if it still does, or else whether it is new.
    pub fn set_known(&mut self, state: impl Fn(RecipeId) -> Option<bool>) {
        let (listing, books) = (&self.listing, &self.generation.recipe_books);
        let state = |row| {
            if books.is_locked(listing.entry(row).recipe) { state(listing.entry(row).recipe) } else { Some(false) }
        };
        (self.known, self.highlighted) =
            (listing.those(|row| state(row).is_some()), listing.those(|row| state(row) == Some(true)));
        self.highlighted_tabs =
            listing.tabs.iter().map(|(_, rows)| rows.clone().any(|row| self.highlighted.has(row))).collect();
        self.narrow_to_tab();
    }

    fn narrow_to_tab(&mut self) {
        let all = self.listing.rows.len();
        self.under_tab = Bits::of(all, self.tab.map_or(0..all, |tab| self.listing.tabs[tab].1.clone()));
        self.under_tab.keep(&self.known);
    }

    /// What the player has to make things from. Says whether that has changed.
    pub fn set_stock(&mut self, stacks: impl IntoIterator<Item = Stack>) -> bool {
        let stock = totals(stacks);
        let is_change = *stock != *self.stock;
        if is_change {
            (self.stock, self.craftable) = (stock.into_vec(), OnceCell::new());
        }
        is_change
    }

    pub fn set_filtering(&mut self, is_filtering: bool) {
        if std::mem::replace(&mut self.is_filtering, is_filtering) != is_filtering {
            (self.page, self.opened) = (0, None);
        }
    }

    /// Deals with the inputs that only move about the book, and passes over the others.
    pub fn navigate(&mut self, input: &Input) {
        self.opened = None;
        match input {
            Input::Tab(tab) => {
                let tab = tab.map(|tab| tab.saturating_add(self.tab_page * TABS_TO_A_PAGE));
                if tab.is_none_or(|tab| tab < self.listing.tabs.len()) {
                    (self.tab, self.page) = (tab, 0);
                    self.narrow_to_tab();
                }
            }
            Input::TurnTabs(by) => {
                let last = last_page(self.listing.tabs.len(), TABS_TO_A_PAGE);
                self.tab_page = self.tab_page.saturating_add_signed(*by).min(last);
            }
            Input::TurnPage(by) => {
                let (_, _, (page, count)) = self.shown();
                self.page = page.saturating_add_signed(*by).min(count - 1);
            }
            Input::Search(text) => {
                (self.search, self.page) =
                    (text.chars().filter(|it| !it.is_control()).take(LONGEST_SEARCH).collect(), 0);
            }
            Input::OpenAlternatives(button) => self.opened = self.shown().1.get(*button).copied(),
            Input::Toggle | Input::Filter | Input::Click { .. } | Input::Choose { .. } | Input::CloseAlternatives => {}
        }
    }

    fn is_craftable(&self, row: usize) -> bool {
        let demand = |picture: &Picture| {
            let kinds = (0..self.stock.len()).filter(|kind| picture.shows(self.stock[*kind].resource)).collect();
            Some(Demand { amount: picture.least_amount()?, kinds })
        };
        // Most recipes lack some ingredient altogether, and are done with at the first such.
        let demands =
            self.listing.display(row).inputs.iter().filter_map(demand).map(|it| (!it.kinds.is_empty()).then_some(it));
        let amounts = || self.stock.iter().map(|it| it.amount).collect::<Vec<_>>();
        demands.collect::<Option<Vec<_>>>().is_some_and(|demands| choose(&demands, &amounts()).is_some())
    }

    /// The rows that match, the last row of each button on the page, and the page with how many there are.
    fn shown(&self) -> (Bits, Vec<usize>, (usize, usize)) {
        let mut rows = self.under_tab.clone();
        self.listing.search.narrow(&self.search, &mut rows);
        if self.is_filtering {
            rows.keep(self.craftable.get_or_init(|| self.listing.those(|row| self.is_craftable(row))));
        }
        let buttons = rows.runs(&self.listing.ends);
        let last = last_page(buttons.count(), PAGE_SIZE);
        let page = self.page.min(last);
        (rows, buttons.ranked(page * PAGE_SIZE..(page + 1) * PAGE_SIZE), (page, last + 1))
    }

    /// Also gives the recipes on it that are new.
    pub fn page(&self) -> (Page, Vec<RecipeId>) {
        let ((rows, ends, page), mut new) = (self.shown(), Vec::new());
        let rows_of = |end: usize| {
            let own = (self.listing.rows[end].first..=end).filter(|row| rows.has(*row));
            let mut own: Vec<_> = own.map(|row| (row, self.is_filtering || self.is_craftable(row))).collect();
            own.sort_by_key(|(_, is_craftable)| !is_craftable);
            own
        };
        let button = |end: &usize| {
            let (own, count) = (rows_of(*end), new.len());
            new.extend(own.iter().filter(|(row, _)| self.highlighted.has(*row)).map(|(row, _)| self.source(*row).0));
            let faces = own.iter().take_while(|(_, it)| *it == own[0].1).flat_map(|&(row, _)| {
                self.listing.display(row).result.stacks().map(move |result| (result, self.source(row)))
            });
            let (results, sources) = faces.unzip();
            Button {
                results,
                sources,
                is_craftable: own[0].1,
                is_highlighted: new.len() > count,
                has_several: own.len() > 1,
            }
        };
        let buttons = ends.iter().map(button).collect();
        let opened = ends.iter().position(|end| Some(*end) == self.opened);
        let alternatives =
            opened.map(|it| (it, rows_of(ends[it]).into_iter().map(|it| self.alternative(it)).collect()));
        let tabs = (self.tab_page * TABS_TO_A_PAGE..self.listing.tabs.len())
            .take(TABS_TO_A_PAGE)
            .map(|it| self.tab(it))
            .collect();
        let tab_page = (self.tab_page, last_page(self.listing.tabs.len(), TABS_TO_A_PAGE) + 1);
        let (is_search_tab, search) = (self.tab.is_none(), self.search.clone());
        (Page { tabs, is_search_tab, tab_page, page, search, buttons, alternatives }, new)
    }

    fn source(&self, row: usize) -> (RecipeId, usize) {
        (self.listing.entry(row).recipe, self.listing.rows[row].alternative)
    }

    fn tab(&self, number: usize) -> Tab {
        let (categories, category) = (&self.generation.recipe_books.categories, self.listing.tabs[number].0);
        Tab {
            id: categories.id(category).clone(),
            icon: Stack::new(Resource::of_item(categories[category].icon), 1),
            is_selected: self.tab == Some(number),
            is_highlighted: self.highlighted_tabs[number],
        }
    }

    fn alternative(&self, (row, is_craftable): (usize, bool)) -> Alternative {
        let (display, stacks) = (self.listing.display(row), |picture: &Picture| picture.stacks().collect::<Vec<_>>());
        let count = display.inputs.len();
        let square = if display.form == BookForm::Crafting { count.saturating_sub(1).isqrt() + 1 } else { count };
        Alternative {
            source: self.source(row),
            form: display.form,
            width: display.shape.map_or(square, |[width, _]| width).max(1),
            grid: display.inputs.iter().map(stacks).collect(),
            extras: display.extras.iter().map(stacks).collect(),
            result: stacks(&display.result),
            station: stacks(&display.station),
            is_craftable,
            is_placeable: self.listing.entry(row).cells.is_some(),
        }
    }
}
