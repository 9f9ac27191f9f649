//! The server's side of one player's books.

use std::{collections::BTreeSet, sync::Arc};

use packwright_content::{Book, BookLayout, BookSettings, Generation, Id, Key, MenuId, RecipeId, Stack};
use packwright_mod_api::BookEvent;

use crate::{
    Ask, Books, Catalogue, Cell, News, Placing, Unplaced, Unset, Window,
    settings::all_books,
    sync::{Allowance, Authority},
};

/// So that no message is too large, however many recipes are known.
const RECIPES_TO_A_MESSAGE: usize = 4096;

#[derive(Debug, Default)]
pub struct Keeper {
    books: Books,
    authority: Authority,
    built_in_allowance: Allowance,
    connection: u64,
    openings: u64,
    window: Option<(MenuId, Window)>,
    has_sent_displays: bool,
    /// The numbers of the resources that have already unlocked all that they can.
    met: BTreeSet<u32>,
    news: Vec<News>,
    events: Vec<BookEvent>,
}

impl Keeper {
    /// No two connections to a server have the same number.
    pub fn new(books: Books, connection: u64, generation: &Generation) -> Self {
        let (authority, news) = (Authority::new(connection), vec![News::BuiltIn(books.settings.built_in())]);
        let mut keeper =
            Self { books, authority, connection, news, events: vec![BookEvent::Joined], ..Self::default() };
        keeper.tell_all_known(generation);
        keeper
    }

    pub fn books(&self) -> &Books {
        &self.books
    }

    /// Those of the registered books.
    pub fn settings(&self, generation: &Generation) -> impl Iterator<Item = (Book, BookSettings)> {
        all_books(&generation.recipe_books.keys).map(|book| (book.clone(), self.books.settings.get(&book)))
    }

    /// Deals with a request at the tick `now`, unless it is to place a recipe, which it hands back.
    pub fn hear(&mut self, ask: Ask, now: u64, generation: &Generation) -> Option<Placing> {
        match ask {
            Ask::BuiltIn(book, settings) => {
                if !self.built_in_allowance.spend(now)
                    || self.set(&Book::BuiltIn(book), settings, generation) != Ok(true)
                {
                    self.news.push(News::BuiltIn(self.books.settings.built_in()));
                }
            }
            Ask::Custom(bytes) => {
                let had_negotiated = self.authority.negotiated().is_some();
                let change = self.authority.hear(&bytes, now, &generation.recipe_books.keys, &mut self.books.settings);
                self.events.extend(
                    change.map(|(key, settings)| BookEvent::SettingsChanged { book: Book::Custom(key), settings }),
                );
                if !had_negotiated && self.authority.negotiated().is_some() {
                    self.tell_all_known(generation);
                }
            }
            Ask::Seen(recipes) => {
                recipes.iter().for_each(|id| _ = Arc::make_mut(&mut self.books.highlighted).remove(id.as_str()));
            }
            Ask::Place(placing) => return Some(placing),
        }
        None
    }

    /// Says whether that changed anything.
    pub fn set(&mut self, book: &Book, settings: BookSettings, generation: &Generation) -> Result<bool, Unset> {
        let is_change = match book {
            _ if !generation.recipe_books.has(book) => return Err(Unset::Unregistered(book.clone())),
            Book::Custom(key) => self.authority.set(key, settings, &mut self.books.settings)?,
            Book::BuiltIn(_) => {
                let is_change = self.books.settings.set(book, settings)?;
                self.news.extend(is_change.then(|| News::BuiltIn(self.books.settings.built_in())));
                is_change
            }
        };
        self.events.extend(is_change.then(|| BookEvent::SettingsChanged { book: book.clone(), settings }));
        Ok(is_change)
    }

    /// Makes all of the changes, or none.
    pub fn set_all(&mut self, changes: &[(Book, BookSettings)], generation: &Generation) -> Result<(), Unset> {
        if let Some((book, _)) = changes.iter().find(|(book, _)| !generation.recipe_books.has(book)) {
            return Err(Unset::Unregistered(book.clone()));
        }
        if changes.len() > 1 {
            let mut trial = self.books.settings.clone();
            changes.iter().try_for_each(|(book, settings)| trial.set(book, *settings).map(drop))?;
        }
        changes.iter().try_for_each(|(book, settings)| self.set(book, *settings, generation).map(drop))
    }

    /// Nothing of what the player had is kept.
    pub fn replace(&mut self, books: Books, generation: &Generation) {
        let old = std::mem::replace(&mut self.books, books);
        let changed = self.settings(generation).filter(|(book, settings)| old.settings.get(book) != *settings);
        let changed: Vec<_> = changed.map(|(book, settings)| BookEvent::SettingsChanged { book, settings }).collect();
        self.events.extend(changed);
        self.news.push(News::BuiltIn(self.books.settings.built_in()));
        self.authority.snapshot(&self.books.settings);
        self.met.clear();
        self.tell_all_known(generation);
    }

    /// After a reload.
    pub fn carry_over(&mut self, generation: &Generation) {
        (self.window, self.has_sent_displays, self.met) = Default::default();
        // The rest of what is waiting to be sent names things that may be gone.
        self.news.retain(|it| matches!(it, News::BuiltIn(_)));
        self.tell_all_known(generation);
    }

    /// Unlocks the recipes that the player's having these reveals.
    pub fn notice(&mut self, stacks: impl Iterator<Item = Stack>, generation: &Generation) {
        let unlocks = &generation.recipe_books.unlocks;
        let new: Vec<_> =
            stacks.take_while(|_| !unlocks.is_empty()).filter(|it| self.met.insert(it.resource.number)).collect();
        if new.is_empty() {
            return;
        }
        let revealed = unlocks.iter().filter(|(_, items)| new.iter().any(|it| items.accepts(it.resource)));
        let mut learnt: Vec<Id> = revealed.map(|(recipe, _)| generation.recipes.id(*recipe).clone()).collect();
        learnt.retain(|id| Arc::make_mut(&mut self.books.known).insert(id.clone()));
        Arc::make_mut(&mut self.books.highlighted).extend(learnt.iter().cloned());
        self.news.extend(self.known_news(learnt.iter(), generation));
    }

    fn tell_all_known(&mut self, generation: &Generation) {
        self.news.push(News::ForgetKnown);
        self.news.extend(self.known_news(self.books.known.iter(), generation));
    }

    fn has(&self, book: &Book) -> bool {
        let Book::Custom(key) = book else { return true };
        self.authority.negotiated().is_some_and(|keys| keys.contains(key))
    }

    /// A client hears only of the recipes of the books that it has.
    fn known_news<'a>(&self, ids: impl Iterator<Item = &'a Id>, generation: &Generation) -> Vec<News> {
        let books = &generation.recipe_books;
        let is_listed = |recipe: RecipeId| {
            let of = books.filings[recipe.index()].recipe_type;
            books
                .menus
                .values()
                .any(|it| (it.recipe_type == Some(of) || it.default_tabs.contains_key(&of)) && self.has(&it.book))
        };
        let told = ids.filter(|id| generation.recipes.find(id.as_str()).is_some_and(is_listed));
        let told: Vec<_> = told.map(|id| (id.to_string(), self.books.highlighted.contains(id))).collect();
        told.chunks(RECIPES_TO_A_MESSAGE).map(|some| News::Known(some.into())).collect()
    }

    /// The player has opened or closed a menu, so no request for the last one holds.
    pub fn end_window(&mut self) {
        self.window = None;
    }

    /// Tells the client of the open menu, if that is new and has a book.
    pub fn show(&mut self, menu: Option<MenuId>, catalogue: &Catalogue) {
        let generation = catalogue.generation();
        let menu = menu.filter(|menu| generation.recipe_books.menus.get(menu).is_some_and(|it| self.has(&it.book)));
        if menu == self.window.as_ref().map(|(menu, _)| *menu) {
            return;
        }
        if menu.is_some() && !std::mem::replace(&mut self.has_sent_displays, true) {
            let batches = catalogue.batches().iter();
            self.news.extend(
                batches.map(|(of, all)| News::Displays(generation.recipe_types.id(*of).to_string(), all.clone())),
            );
        }
        self.openings += 1;
        let (connection, opening, content) = (self.connection, self.openings, generation.hash);
        self.window =
            menu.map(|it| (it, Window { connection, opening, menu: generation.menus.id(it).to_string(), content }));
        self.news.push(News::Window(self.window.clone().map(|(_, window)| window)));
    }

    /// The menu that a request is for, unless its window is no longer the open one.
    pub fn menu_of(&self, window: &Window) -> Option<MenuId> {
        self.window.as_ref().filter(|(_, open)| open == window).map(|(menu, _)| *menu)
    }

    /// What placing one of a recipe's displays takes, and where. None unless the menu's book places it for this player.
    pub fn cells<'a>(
        &self,
        menu: MenuId,
        (recipe, alternative): (RecipeId, usize),
        catalogue: &'a Catalogue,
    ) -> Option<(&'a BookLayout, Vec<Cell>)> {
        let (books, id) = (&catalogue.generation().recipe_books, catalogue.generation().recipes.id(recipe));
        let is_known = !books.is_locked(recipe) || self.books.known.contains(id);
        let entry = catalogue.entry(menu, recipe).filter(|it| is_known && alternative < it.displays.len())?;
        books.menus[&menu].layout.as_ref().zip(entry.cells)
    }

    pub fn refuse(&mut self, Placing { window, click, .. }: Placing, why: Unplaced) {
        self.news.push(News::Unplaced { window, click, why });
    }

    /// What is to be sent, in order.
    pub fn take_news(&mut self) -> Vec<News> {
        let custom = self.authority.take_payloads().into_iter().map(|it| News::Custom(it.encode()));
        self.news.drain(..).chain(custom).collect()
    }

    /// What mods are to be told, in order.
    pub fn take_events(&mut self) -> Vec<BookEvent> {
        std::mem::take(&mut self.events)
    }
}
