//! A client's side of its player's books.

mod input;
mod settings;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use packwright_content::{Generation, MenuId, RecipeId};
use packwright_menus::{Inventory, Session};
pub use settings::Synced;

use crate::{Ask, Catalogue, Display, Input, News, Panel, Unplaced, View, Window, message::in_batches, panel::ghosts};

/// How long a slot shows each of its stacks.
const CYCLE_TICKS: usize = 30;

/// What a book is read beside.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub session: Option<&'a Session>,
    pub inventory: &'a Inventory,
    pub language: &'a str,
}

#[derive(Debug)]
pub struct Reader {
    pub settings: Synced,
    catalogue: Catalogue,
    /// The unlocked recipes, each with whether it is highlighted.
    known: BTreeMap<RecipeId, bool>,
    /// The highlighted ones that have been on a page. They stay highlighted until the menu closes.
    seen: BTreeSet<RecipeId>,
    /// Each with whether it has yet to hear of a change to `known`. A panel keeps its place between openings.
    panels: BTreeMap<MenuId, (Panel, bool)>,
    language: String,
    window: Option<Window>,
    clicks: u64,
    /// What the last click asked to place, and whether the server has said that ingredients are missing.
    hint: Option<(Display, bool)>,
    ticks: usize,
    view: Option<(MenuId, View)>,
    is_page_stale: bool,
    asks: Vec<Ask>,
}

impl Reader {
    pub fn new(generation: Arc<Generation>) -> Self {
        let (settings, catalogue) = (Synced::new(&generation.recipe_books.keys), Catalogue::new(generation));
        let (known, seen, panels, language, window, clicks, hint, ticks, view, is_page_stale, asks) =
            Default::default();
        Self {
            settings,
            catalogue,
            known,
            seen,
            panels,
            language,
            window,
            clicks,
            hint,
            ticks,
            view,
            is_page_stale,
            asks,
        }
    }

    /// As of the last [`refresh`](Self::refresh). None if no menu with a book is open.
    pub fn view(&self) -> Option<&View> {
        self.view.as_ref().map(|(_, view)| view)
    }

    /// After a reload. The server sends again all that depends on the generation.
    pub fn carry_over(&mut self, generation: Arc<Generation>) {
        self.catalogue = Catalogue::new(generation);
        (self.known, self.seen, self.panels, self.window, self.hint, self.view) = Default::default();
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        self.settings.tick();
    }

    /// The player is opening or closing a menu.
    pub fn end_window(&mut self) {
        (self.window, self.hint) = (None, None);
    }

    pub fn revoke_ghosts(&mut self) {
        self.hint = None;
    }

    /// Returns what the player should be told, if anything. An error is for news that makes no sense.
    pub fn hear(&mut self, news: News) -> Result<Option<Unplaced>, &'static str> {
        let generation = self.catalogue.generation().clone();
        match news {
            News::BuiltIn(all) => self.settings.hear_built_in(all),
            News::Custom(bytes) => self.settings.hear_custom(&bytes),
            News::Known(all) => {
                let recipe = |(id, is_new): (String, bool)| Some((generation.recipes.find(&id)?, is_new));
                self.known.extend(
                    all.into_iter().map(recipe).collect::<Option<Vec<_>>>().ok_or("a recipe that the packs lack")?,
                );
                self.known_has_changed();
            }
            News::ForgetKnown => {
                (self.known, self.seen) = Default::default();
                self.known_has_changed();
            }
            News::Displays(recipe_type, entries) => {
                let recipe_type =
                    generation.recipe_types.find(&recipe_type).ok_or("a recipe type that the packs lack")?;
                self.catalogue.supply(recipe_type, entries).or(Err("displays that do not suit the packs"))?;
                self.panels.clear();
            }
            News::Window(window) => (self.window, self.hint) = (window, None),
            News::Unplaced { window, click, why } if Some(&window) == self.window.as_ref() && click == self.clicks => {
                self.hint.iter_mut().for_each(|(_, is_shown)| *is_shown = why == Unplaced::MissingIngredients);
                return Ok(Some(why).filter(|why| *why != Unplaced::MissingIngredients));
            }
            News::Unplaced { .. } => {}
        }
        Ok(None)
    }

    fn known_has_changed(&mut self) {
        self.panels.values_mut().for_each(|(_, is_behind)| *is_behind = true);
    }

    /// Brings the view up to date. Only a book that is open, and in which something has changed, costs anything.
    pub fn refresh(&mut self, scene: Scene<'_>) {
        let generation = self.catalogue.generation().clone();
        let open = scene.session.and_then(|it| Some((it, generation.recipe_books.menus.get(&it.menu)?)));
        let last = self.view.take().filter(|(menu, _)| open.is_some_and(|(session, _)| session.menu == *menu));
        if last.is_none() {
            self.panels.values_mut().for_each(|(panel, _)| panel.navigate(&Input::CloseAlternatives));
            if !self.seen.is_empty() {
                self.known.extend(std::mem::take(&mut self.seen).into_iter().map(|recipe| (recipe, false)));
                self.known_has_changed();
            }
        }
        let Some((session, book)) = open else { return };
        let (settings, menu) = (self.settings.get(&book.book), &generation.menus[session.menu]);
        let is_filtering = settings.is_some_and(|it| it.filtering);
        let page = settings.filter(|it| it.open).map(|_| {
            let last = last.filter(|(_, view)| view.is_filtering == is_filtering).and_then(|(_, view)| view.page);
            self.page(session, scene, is_filtering, last)
        });
        let hint = self.hint.as_ref().filter(|(_, is_shown)| *is_shown).zip(book.layout.as_ref());
        let view = View {
            book: book.book.clone(),
            is_enabled: settings.is_some(),
            is_filtering,
            is_pending: self.settings.is_pending(&book.book),
            page,
            ghosts: hint
                .map(|((display, _), layout)| ghosts(display, layout, menu, &session.slots))
                .unwrap_or_default(),
            step: self.ticks / CYCLE_TICKS,
        };
        self.view = Some((session.menu, view));
    }

    fn page(
        &mut self,
        session: &Session,
        scene: Scene<'_>,
        is_filtering: bool,
        last: Option<crate::Page>,
    ) -> crate::Page {
        if self.language != scene.language {
            (self.language, self.panels) = (scene.language.into(), BTreeMap::new());
        }
        let (catalogue, generation) = (&self.catalogue, self.catalogue.generation());
        let (panel, is_behind) = self
            .panels
            .entry(session.menu)
            .or_insert_with(|| (Panel::new(catalogue, session.menu, scene.language), true));
        let mut is_stale = std::mem::take(&mut self.is_page_stale);
        if std::mem::take(is_behind) {
            panel.set_known(|recipe| self.known.get(&recipe).copied());
            is_stale = true;
        }
        let visible =
            generation.menus[session.menu].item_containers().filter_map(|it| session.slots.get(it.slots.clone()));
        is_stale |= panel.set_stock(visible.flatten().chain(&scene.inventory.slots).copied());
        panel.set_filtering(is_filtering);
        last.filter(|_| !is_stale).unwrap_or_else(|| {
            let (page, new) = panel.page();
            let unseen =
                new.into_iter().filter(|it| self.seen.insert(*it)).map(|it| generation.recipes.id(it).to_string());
            self.asks.extend(in_batches(unseen, String::as_str).into_iter().map(Ask::Seen));
            page
        })
    }

    /// What is to be sent, in order.
    pub fn take_asks(&mut self) -> Vec<Ask> {
        self.settings.take_asks().chain(self.asks.drain(..)).collect()
    }
}
