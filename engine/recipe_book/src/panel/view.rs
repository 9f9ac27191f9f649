//! What a page draws of a book, and what a player can do to it.

use packwright_content::{Book, BookForm, Id, RecipeId, Stack};
use packwright_menus::SlotRef;

pub const PAGE_SIZE: usize = 20;
pub const TABS_TO_A_PAGE: usize = 4;

/// Numbers are places in the lists of the [`Page`] that is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// Asks the server to open or close the book.
    Toggle,
    /// Asks the server to turn the craftable filter on or off.
    Filter,
    /// None is the search tab, which has the whole book.
    Tab(Option<usize>),
    /// Goes forwards or back by so many pages of tabs, or of recipes.
    TurnTabs(isize),
    TurnPage(isize),
    /// The whole text of the search field.
    Search(String),
    /// A left click on a button. It places what the button shows, or opens the alternatives if that is only shown.
    Click {
        button: usize,
        is_maximum: bool,
    },
    /// A right click on a button.
    OpenAlternatives(usize),
    /// A left click on one of the open alternatives.
    Choose {
        alternative: usize,
        is_maximum: bool,
    },
    CloseAlternatives,
}

/// The book of the open menu.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub book: Book,
    /// False while the server's settings are not known. The toggle then does nothing.
    pub is_enabled: bool,
    pub is_filtering: bool,
    /// Whether a change to the settings has been asked for, and not yet answered.
    pub is_pending: bool,
    /// None while it is closed or disabled.
    pub page: Option<Page>,
    /// Only for slots that are empty.
    pub ghosts: Vec<Ghost>,
    /// Goes up every second and a half.
    pub step: usize,
}

impl View {
    /// Which of some stacks to draw now. It is empty if there are none.
    pub fn cycled(&self, stacks: &[Stack]) -> Stack {
        stacks.get(self.step % stacks.len().max(1)).copied().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// Those of this page of tabs. The search tab is not among them, and is always there.
    pub tabs: Vec<Tab>,
    pub is_search_tab: bool,
    /// Each counted from 0, with how many there are, which is at least 1.
    pub tab_page: (usize, usize),
    pub page: (usize, usize),
    pub search: String,
    pub buttons: Vec<Button>,
    /// The button whose alternatives are open, and those, the craftable ones first.
    pub alternatives: Option<(usize, Vec<Alternative>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tab {
    pub id: Id,
    pub icon: Stack,
    pub is_selected: bool,
    /// Whether it has a recipe that is new.
    pub is_highlighted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    /// To cycle through: those of its craftable alternatives, or else of all.
    pub results: Vec<Stack>,
    /// For each of `results`, its recipe and its place among that recipe's displays.
    pub sources: Vec<(RecipeId, usize)>,
    pub is_craftable: bool,
    pub is_highlighted: bool,
    pub has_several: bool,
}

/// Each list of stacks is one slot's, to cycle through.
#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    /// Its recipe, and its place among that recipe's displays.
    pub source: (RecipeId, usize),
    pub form: BookForm,
    /// Of the rows of `grid`. The last row may be short.
    pub width: usize,
    pub grid: Vec<Vec<Stack>>,
    /// What it also needs, and a click does not place. These may be fluids or energy.
    pub extras: Vec<Vec<Stack>>,
    pub result: Vec<Stack>,
    pub station: Vec<Stack>,
    pub is_craftable: bool,
    pub is_placeable: bool,
}

/// A picture of what a slot lacks.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub slot: SlotRef,
    pub stacks: Vec<Stack>,
    pub is_result: bool,
}
