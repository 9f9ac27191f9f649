//! The recipe book's toggle and panel, on a page of their own over the menu's.

use glam::Vec2;
use packwright_content::{MenuId, Stack};
use packwright_recipe_book::{Alternative, Frame, Input, Mode, Page, Rect, View, frame};
use packwright_ui::{Pages, Viewport, split_row};

use crate::{Button, Screen, aids::page_of};

pub(crate) const SCREEN: &str = "packwright:book";
const SEARCH: &str = "book:search";
/// The most GUI pixels across and down that an alternative's grid takes. A larger one shrinks.
const GRID: Vec2 = Vec2::new(72.0, 54.0);
const CELL: f32 = 18.0;

pub(crate) struct BookScreen {
    pub screen: Screen,
    /// The error says why the window has no room for the book.
    pub frame: Result<Frame, String>,
}

/// For a menu whose panel lies between these corners while the book is closed, in GUI pixels.
pub(crate) fn frame_for(
    menu: MenuId,
    [min, max]: [Vec2; 2],
    pages: &Pages,
    viewport: Viewport,
) -> Result<Frame, String> {
    let (name, anchor) =
        (format!("The menu \"{}\"", pages.generation.menus.id(menu)), pages.generation.screen_of(menu).book_toggle);
    let panel = Rect { x: min.x, y: min.y, width: max.x - min.x, height: max.y - min.y };
    frame(viewport.in_gui_pixels().floor().into(), panel, anchor.map(|it| it.map(|length| length as f32)), &name)
}

impl BookScreen {
    pub(crate) fn open(pages: &Pages, viewport: Viewport) -> Self {
        Self { screen: Screen::open(pages, page_of(SCREEN, &pages.generation), viewport), frame: Err(String::new()) }
    }

    pub(crate) fn has_pointer(&self) -> bool {
        self.screen.page.held().chain(self.screen.page.pointed()).next().is_some()
    }

    /// What a click on the first of these elements that means anything does.
    pub(crate) fn click(&self, names: &[String], button: Button, is_maximum: bool) -> Option<Input> {
        names.iter().filter_map(|name| name.strip_prefix("book:")).find_map(|name| {
            Some(match (split_row(name), button) {
                (("recipe", Some(button)), Button::Secondary) => Input::OpenAlternatives(button),
                (("alternatives", _), Button::Secondary) | (("back", _), _) => Input::CloseAlternatives,
                (_, Button::Secondary) => return None,
                (("recipe", Some(button)), _) => Input::Click { button, is_maximum },
                (("alternative", Some(alternative)), _) => Input::Choose { alternative, is_maximum },
                (("toggle", _), _) => Input::Toggle,
                (("filter", _), _) => Input::Filter,
                (("all", _), _) => Input::Tab(None),
                (("tab", tab @ Some(_)), _) => Input::Tab(tab),
                (("tabs_back", _), _) => Input::TurnTabs(-1),
                (("tabs_on", _), _) => Input::TurnTabs(1),
                (("previous", _), _) => Input::TurnPage(-1),
                (("next", _), _) => Input::TurnPage(1),
                _ => return None,
            })
        })
    }

    /// Some if the field holds other text than the book is narrowed to.
    pub(crate) fn search(&self, view: &View) -> Option<Input> {
        let typed = self.screen.page.text_of(SEARCH).filter(|_| self.screen.page.is_typing())?;
        (typed != view.page.as_ref()?.search).then_some(Input::Search(typed))
    }

    pub(crate) fn covers_menu(&self) -> bool {
        self.frame.as_ref().is_ok_and(|it| it.mode == Mode::Overlay)
    }

    pub(crate) fn lay_out(&mut self, view: &View, pages: &Pages, (viewport, seconds): (Viewport, f64)) {
        self.screen.keep_up(pages, page_of(SCREEN, &pages.generation), viewport);
        let (page, shown) = (&mut self.screen.page, view.page.as_ref().filter(|_| self.frame.is_ok()));
        page.set_shown("book:toggle", self.frame.is_ok());
        page.set_enabled("book:toggle", view.is_enabled);
        page.set_class("book:toggle", "chosen", shown.is_some());
        page.set_shown("book:panel", shown.is_some());
        page.set_class("book:filter", "chosen", view.is_filtering);
        if let Ok(frame) = &self.frame {
            let toggle = if shown.is_some() { frame.open_toggle } else { frame.closed_toggle };
            for (element, Rect { x, y, .. }) in [("book:toggle", toggle), ("book:panel", frame.panel)] {
                page.set_number(element, "--x", x);
                page.set_number(element, "--y", y);
            }
        }
        if let Some(shown) = shown {
            self.show_tabs(shown, pages);
            self.show_recipes(shown, view);
        }
        self.screen.lay_out(seconds, |_, _| Stack::EMPTY);
    }

    fn show_tabs(&mut self, shown: &Page, pages: &Pages) {
        let (page, (number, count)) = (&mut self.screen.page, shown.tab_page);
        page.set(SEARCH, packwright_content::Target::Input, packwright_content::Value::Text(shown.search.clone()));
        page.set_class("book:all", "chosen", shown.is_search_tab);
        page.set_shown("book:tab_arrows", count > 1);
        page.set_enabled("book:tabs_back", number > 0);
        page.set_enabled("book:tabs_on", number + 1 < count);
        page.repeat("book:tabs", shown.tabs.len());
        for (nth, tab) in shown.tabs.iter().enumerate() {
            let (name, page) = (format!("book:tab[{nth}]"), &mut self.screen.page);
            page.set_class(&name, "chosen", tab.is_selected);
            page.set_class(&name, "new", tab.is_highlighted);
            page.set_tooltip(&name, pages.text(&tab.id.title()));
            self.screen.adorn(name, tab.icon);
        }
    }

    fn show_recipes(&mut self, shown: &Page, view: &View) {
        let (page, (number, count)) = (&mut self.screen.page, shown.page);
        let alternatives = shown.alternatives.as_ref().map(|(_, all)| all);
        page.set_shown("book:listing", alternatives.is_none());
        page.set_shown("book:alternatives", alternatives.is_some());
        page.set_shown("book:nothing", shown.buttons.is_empty());
        page.set_text("book:page", format!("{} / {count}", number + 1));
        page.set_enabled("book:previous", number > 0);
        page.set_enabled("book:next", number + 1 < count);
        page.repeat("book:recipes", shown.buttons.len());
        page.repeat("book:ways", alternatives.map_or(0, Vec::len));
        for (nth, button) in shown.buttons.iter().enumerate() {
            let name = format!("book:recipe[{nth}]");
            let classes =
                [("lacking", !button.is_craftable), ("new", button.is_highlighted), ("several", button.has_several)];
            classes.into_iter().for_each(|(class, has_it)| self.screen.page.set_class(&name, class, has_it));
            self.screen.draw(name, view.cycled(&button.results));
        }
        alternatives.into_iter().flatten().enumerate().for_each(|(nth, it)| self.show_alternative(nth, it, view));
    }

    /// What is not placed follows the grid, on rows of its own.
    fn show_alternative(&mut self, nth: usize, alternative: &Alternative, view: &View) {
        let Alternative { width, grid, extras, result, is_craftable, .. } = alternative;
        let gap = std::iter::repeat_n(
            None,
            if extras.is_empty() { 0 } else { grid.len().next_multiple_of(*width) - grid.len() },
        );
        let cells = Vec::from_iter(grid.iter().map(Some).chain(gap).chain(extras.iter().map(Some)));
        let size = (GRID / Vec2::new(*width as f32, cells.len().div_ceil(*width) as f32))
            .min_element()
            .floor()
            .clamp(1.0, CELL);
        let (name, page) = (format!("book:alternative[{nth}]"), &mut self.screen.page);
        page.set_class(&name, "lacking", !is_craftable);
        page.set_number(&name, "--columns", *width as f32);
        page.set_number(&name, "--cell", size);
        page.repeat(&format!("book:cells[{nth}]"), cells.len());
        for (cell, stacks) in cells.into_iter().enumerate() {
            let name = format!("book:cell[{nth}][{cell}]");
            self.screen.page.set_class(&name, "gap", stacks.is_none());
            self.screen.draw(name, stacks.map_or(Stack::EMPTY, |it| view.cycled(it)));
        }
        self.screen.draw(format!("book:result[{nth}]"), view.cycled(result));
    }
}
