//! Joins the player's recipe books to the connection, the open menu and the client's mods.

use std::{collections::BTreeMap, sync::Arc};

use packwright_content::{Book, BookSettings, Generation};
use packwright_mod_api::{BookEvent, PlayerBooks, Realm};
use packwright_mod_host::{BookMods, Mods};
use packwright_protocol::Action;
use packwright_recipe_book::{Input, News, Reader, Scene, Synced, View};

use super::{ClientError, Replica};

pub(super) struct Books {
    reader: Reader,
    /// None until the replica is given code for mods.
    mods: Option<(Mods, BookMods)>,
    /// What the mods last heard of.
    told: Option<BTreeMap<Book, BookSettings>>,
}

impl Books {
    pub(super) fn new(generation: Arc<Generation>) -> Self {
        Self { reader: Reader::new(generation), mods: None, told: None }
    }

    pub(super) fn carry_over(&mut self, generation: &Arc<Generation>) {
        self.reader.carry_over(generation.clone());
        self.mods.iter_mut().for_each(|(code, running)| *running = BookMods::start(generation, code, Realm::Client));
    }

    /// Of a request that is about to be sent.
    pub(super) fn note(&mut self, action: &Action) {
        match action {
            Action::Move(_) => self.reader.tick(),
            Action::Click(_) => self.reader.revoke_ghosts(),
            _ if action.may_change_menu() => self.reader.end_window(),
            _ => {}
        }
    }

    /// Returns their faults, in words.
    fn tell_mods(&mut self) -> Vec<String> {
        let Some((_, mods)) = &mut self.mods else { return Vec::new() };
        if let Some(all) = mods.has_listeners().then(|| self.reader.settings.all()).flatten() {
            let changed = |told: BTreeMap<_, _>| {
                let changed = all.iter().filter(|(book, settings)| told.get(*book) != Some(*settings));
                changed.map(|(book, it)| BookEvent::SettingsChanged { book: book.clone(), settings: *it }).collect()
            };
            let events = self.told.replace(all.clone()).map_or_else(|| vec![BookEvent::Joined], changed);
            let request = |synced: &mut Synced, changes: &[(Book, BookSettings)]| {
                if let Some((book, _)) = changes.iter().find(|(book, _)| !all.contains_key(book)) {
                    return Err(format!("there is no recipe book \"{book}\""));
                }
                changes.iter().for_each(|(book, settings)| _ = synced.request(book, *settings));
                Ok(())
            };
            mods.tell(
                &events,
                &mut self.reader.settings,
                |_| PlayerBooks::new("", Realm::Client, all.clone()),
                request,
            );
        }
        mods.take_faults().into_iter().map(|it| it.message.to_string()).collect()
    }
}

impl Replica {
    /// That of the open menu, if it has one.
    pub fn book(&self) -> Option<&View> {
        self.books.reader.view()
    }

    /// Acts on what [`book`](Self::book) last showed.
    pub fn use_book(&mut self, input: &Input) -> Result<(), ClientError> {
        self.books.reader.input(input);
        self.tend_books()
    }

    /// What the server has said of any book.
    pub fn book_settings(&self, book: &Book) -> Option<BookSettings> {
        self.books.reader.settings.get(book)
    }

    /// False if the book's settings are not known, and nothing was asked.
    pub fn request_book_settings(&mut self, book: &Book, settings: BookSettings) -> Result<bool, ClientError> {
        let is_asked = self.books.reader.settings.request(book, settings);
        self.tend_books().map(|()| is_asked)
    }

    /// Starts those of `mods` that listen to books on clients.
    pub fn run_book_mods(&mut self, mods: Mods) {
        let running = BookMods::start(self.generation(), &mods, Realm::Client);
        self.books.mods = Some((mods, running));
    }

    pub(super) fn hear_of_books(&mut self, news: News) -> Result<(), ClientError> {
        let is_of_settings = matches!(news, News::BuiltIn(_) | News::Custom(_));
        self.messages.extend(self.books.reader.hear(news).map_err(ClientError::Nonsense)?.map(|why| why.to_string()));
        if is_of_settings {
            self.messages.extend(self.books.tell_mods());
        }
        Ok(())
    }

    /// Brings the view up to date, and sends what the books have to ask.
    pub(super) fn tend_books(&mut self) -> Result<(), ClientError> {
        let (session, inventory) = (self.predicted.session.as_ref(), &self.predicted.inventory);
        self.books.reader.refresh(Scene { session, inventory, language: &self.language });
        self.books.reader.take_asks().into_iter().try_for_each(|ask| self.request(Action::Book(ask)))
    }
}
