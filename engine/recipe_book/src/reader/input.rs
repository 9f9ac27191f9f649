//! Turns what the player does into requests, and into moves about the panel.

use packwright_content::{BookSettings, MenuId, RecipeId};

use super::Reader;
use crate::{Ask, Input, Placing};

impl Reader {
    /// It acts on the [`view`](Self::view) as it is.
    pub fn input(&mut self, input: &Input) {
        let Some((menu, view)) = &self.view else { return };
        let (menu, page, intent) = (*menu, view.page.as_ref(), self.settings.intent(&view.book));
        let (source, is_maximum) = match (input, intent) {
            (Input::Toggle, Some(it)) => {
                self.settings.request(&view.book, BookSettings { open: !it.open, ..it });
                return;
            }
            (Input::Filter, Some(it)) if page.is_some() => {
                self.settings.request(&view.book, BookSettings { filtering: !it.filtering, ..it });
                return;
            }
            (Input::Click { button, is_maximum }, _) => (
                page.and_then(|it| it.buttons.get(*button)).map(|it| it.sources[view.step % it.sources.len()]),
                *is_maximum,
            ),
            (Input::Choose { alternative, is_maximum }, _) => {
                (page.and_then(|it| it.alternatives.as_ref()?.1.get(*alternative)).map(|it| it.source), *is_maximum)
            }
            _ => (None, false),
        };
        let is_open = page.is_some();
        let input = match (source.map(|source| self.place(menu, source, is_maximum)), input) {
            (Some(false), &Input::Click { button, .. }) => Input::OpenAlternatives(button),
            _ => input.clone(),
        };
        self.panels.get_mut(&menu).filter(|_| is_open).into_iter().for_each(|(panel, _)| panel.navigate(&input));
        self.is_page_stale = true;
    }

    /// Asks the server to place one of a recipe's displays. False if the book only shows it.
    fn place(&mut self, menu: MenuId, (recipe, alternative): (RecipeId, usize), is_maximum: bool) -> bool {
        (self.clicks, self.hint) = (self.clicks + 1, None);
        let entry = self.catalogue.entry(menu, recipe).filter(|it| it.cells.is_some());
        let Some(display) = entry.and_then(|it| it.displays.into_iter().nth(alternative)) else { return false };
        if let Some(window) = self.window.clone() {
            let recipe = self.catalogue.generation().recipes.id(recipe).to_string();
            self.asks.push(Ask::Place(Placing { window, click: self.clicks, recipe, alternative, is_maximum }));
            self.hint = Some((display, false));
        }
        true
    }
}
