//! Recipe books' settings, through a real server, the codec and a save.

use std::sync::{Arc, Mutex};

use packwright_content::{Book, BookKey, BookSettings, BuiltInBook, Generation};
use packwright_loader::{Loader, PackSource};
use packwright_mod_api::{BookEvent, Mod, PlayerBooks, Realm, Registrar};
use packwright_mod_host::Mods;
use packwright_protocol::{Action, ClientEnd, Request, Update};
use packwright_recipe_book::{Ask, Input, News, sync::Payload};
use packwright_save::{PlayerFile, Store};
use packwright_server::{Server, Settings};

use crate::fixture::{connect, join, profile};

const BOOKS: &str = "recipe_book = { cooking_pot = {}, oven = {} }\n";
const POT: &str = "demo:cooking_pot";
const OVEN: &str = "demo:oven";

fn book(id: &str) -> Book {
    Book::parse(id).unwrap()
}

fn pair((open, filtering): (bool, bool)) -> BookSettings {
    BookSettings { open, filtering }
}

fn load(content: &str) -> Arc<Generation> {
    let files = [
        ("pack.toml", "format = 1\nid = 'demo'\nversion = '1.0.0'"),
        ("content/a.toml", content),
        ("content/b.toml", "block.rock = {}\nterrain.flat = { rock = 'rock', relief = 0 }\nrecipe_type.cooking = {}"),
        ("pages/blank.html", "<main id='panel'></main>"),
        ("mods/ear.toml", "recipe_book_listener.ear.on_client = false"),
    ];
    let outcome = Loader::default().load(&[PackSource::from_files("demo", files)]);
    outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics))
}

/// Notes each change that gameplay is told of.
#[derive(Clone, Default)]
struct Ear(Arc<Mutex<Vec<String>>>);

impl Mod for Ear {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.recipe_book_listener("ear", Realm::Server);
    }

    fn recipe_book_event(&self, _: &str, event: BookEvent, player: &mut PlayerBooks) {
        if let BookEvent::SettingsChanged { book, settings } = event {
            self.0.lock().unwrap().push(format!("{} {book} {} {}", player.name, settings.open, settings.filtering));
        }
    }
}

struct World {
    server: Server,
    ear: Ear,
    store: Store,
}

impl World {
    fn new(content: &str) -> Self {
        let ear = Ear::default();
        let server =
            Server::with_mods(load(content), Settings::default(), Mods::default().with_native("demo:ear", ear.clone()));
        Self { server, ear, store: Store::in_memory() }
    }

    fn reopen(&mut self, content: &str) {
        let (loaded, mods) = (
            self.store.load(&load(content)).unwrap().unwrap(),
            Mods::default().with_native("demo:ear", self.ear.clone()),
        );
        self.server = Server::resume(loaded, Settings::default(), mods);
    }

    fn restart(&mut self, content: &str) {
        self.store.save(&mut self.server).unwrap();
        self.reopen(content);
    }

    fn step(&mut self, client: &mut packwright_client::Replica) {
        client.receive().unwrap();
        self.server.tick();
        client.receive().unwrap();
    }

    fn join(&mut self, nth: usize) -> packwright_client::Replica {
        let mut client = join(&mut self.server, nth);
        self.step(&mut client);
        client
    }

    fn request(&mut self, client: &mut packwright_client::Replica, id: &str, settings: (bool, bool)) {
        assert!(client.request_book_settings(&book(id), pair(settings)).unwrap());
        self.step(client);
    }

    fn custom(&self, nth: usize) -> Vec<(&str, BookSettings)> {
        self.server
            .books(profile(nth).key)
            .unwrap()
            .settings
            .custom()
            .iter()
            .map(|(key, it)| (key.as_str(), *it))
            .collect()
    }

    fn heard(&self) -> Vec<String> {
        std::mem::take(&mut self.ear.0.lock().unwrap())
    }
}

/// A client with no replica.
struct Peer(ClientEnd, u64);

impl Peer {
    /// Returns the news of books after the next tick.
    fn ask(&mut self, server: &mut Server, ask: Ask) -> Vec<News> {
        self.1 += 1;
        self.0.send(&Request { number: self.1, action: Action::Book(ask) }).unwrap();
        server.tick();
        let updates = std::iter::from_fn(|| self.0.receive().unwrap());
        updates.filter_map(|it| if let Update::Book(news) = it { Some(news) } else { None }).collect()
    }

    /// Returns the epoch and the keys of the snapshot that answers it.
    fn send(&mut self, server: &mut Server, bytes: Vec<u8>) -> (u64, Vec<BookKey>) {
        let Some(News::Custom(answer)) = self.ask(server, Ask::Custom(bytes)).pop() else { panic!("no answer") };
        let Ok(Payload::Snapshot { epoch, books }) = Payload::decode(&answer) else { panic!("no snapshot") };
        (epoch, books.into_iter().map(|(key, _)| key).collect())
    }
}

fn offer(ids: &[&str]) -> Vec<u8> {
    Payload::Offer { keys: ids.iter().map(|id| BookKey::parse(id).unwrap()).collect(), is_last: true }.encode()
}

fn seen(client: &packwright_client::Replica, id: &str) -> Option<(bool, bool)> {
    client.book_settings(&book(id)).map(|it| (it.open, it.filtering))
}

#[test]
fn fresh_books_are_closed_and_opening_one_leaves_the_other() {
    let menu = "screen.s.page = 'blank.html'\nmenu.m = { personal = true, screen = 's', recipe_book = { book = 'cooking_pot' } }";
    let mut world = World::new(&[BOOKS, menu].concat());
    let mut ada = join(&mut world.server, 0);
    ada.receive().unwrap();
    ada.act(Action::OpenInventory).unwrap();
    assert_eq!((seen(&ada, POT), ada.book().unwrap().is_enabled), (None, false));
    world.step(&mut ada);
    assert_eq!([seen(&ada, POT), seen(&ada, OVEN)], [Some((false, false)); 2]);
    ada.use_book(&Input::Toggle).unwrap();
    assert!(ada.book().unwrap().is_pending && ada.book().unwrap().page.is_none());
    world.step(&mut ada);
    assert!(!ada.book().unwrap().is_pending && ada.book().unwrap().page.is_some());
    assert_eq!([seen(&ada, POT), seen(&ada, OVEN)], [Some((true, false)), Some((false, false))]);
    world.request(&mut ada, POT, (true, false));
    ada.use_book(&Input::Filter).unwrap();
    world.step(&mut ada);
    assert_eq!(world.heard(), ["Ada demo:cooking_pot true false", "Ada demo:cooking_pot true true"]);
}

#[test]
fn a_save_keeps_a_custom_book_and_the_built_in_ones() {
    let mut world = World::new(BOOKS);
    let mut ada = world.join(0);
    world.request(&mut ada, "smoker", (false, true));
    world.request(&mut ada, POT, (true, false));
    world.restart(BOOKS);
    let ada = world.join(0);
    assert_eq!(seen(&ada, POT), Some((true, false)));
    let built_in = BuiltInBook::ALL.map(|it| seen(&ada, it.name()).unwrap());
    assert_eq!(built_in, [(false, false), (false, false), (false, false), (false, true)]);
    assert_eq!(world.heard(), ["Ada packwright:smoker false true", "Ada demo:cooking_pot true false"]);
}

#[test]
fn a_request_that_was_never_accepted_is_gone_on_rejoining() {
    let mut world = World::new(BOOKS);
    let mut ada = world.join(0);
    world.request(&mut ada, POT, (true, false));
    ada.request_book_settings(&book(POT), pair((false, true))).unwrap();
    world.server.kick(profile(0).key, "the line fell");
    assert_eq!(seen(&world.join(0), POT), Some((true, false)));
}

#[test]
fn an_absent_books_settings_are_kept_and_never_sent() {
    let (mut world, without_pot) = (World::new(BOOKS), "recipe_book.oven = {}");
    let mut ada = world.join(0);
    world.request(&mut ada, POT, (true, false));
    world.restart(without_pot);
    let mut peer = Peer(connect(&mut world.server, 0).0, 0);
    assert_eq!(peer.send(&mut world.server, offer(&[POT, OVEN])).1, [BookKey::parse(OVEN).unwrap()]);
    assert!(world.server.console("as Ada book demo:cooking_pot closed").contains("there is no recipe book"));
    world.restart(BOOKS);
    assert_eq!(seen(&world.join(0), POT), Some((true, false)));
}

#[test]
fn a_copy_is_independent_of_its_source() {
    let mut world = World::new(BOOKS);
    let (mut ada, mut bo) = (world.join(0), world.join(1));
    world.request(&mut ada, POT, (true, false));
    world.server.console("as Bo book copy Ada");
    assert_eq!(
        world.server.console("as Ada book demo:cooking_pot closed filtered"),
        "The book demo:cooking_pot is closed and filtered"
    );
    world.step(&mut ada);
    world.step(&mut bo);
    assert_eq!([seen(&ada, POT), seen(&bo, POT)], [Some((false, true)), Some((true, false))]);
}

#[test]
fn a_replacement_clears_what_only_the_destination_had() {
    let mut world = World::new(BOOKS);
    let (mut ada, mut bo) = (world.join(0), world.join(1));
    world.request(&mut ada, POT, (true, false));
    world.request(&mut bo, OVEN, (true, true));
    world.heard();
    world.server.console("as Bo book copy Ada");
    world.step(&mut bo);
    assert_eq!((world.custom(1), seen(&bo, OVEN)), (vec![(POT, pair((true, false)))], Some((false, false))));
    assert_eq!(world.heard(), ["Bo demo:cooking_pot true false", "Bo demo:oven false false"]);
}

#[test]
fn an_import_without_the_extension_clears_it_and_one_without_the_section_keeps_it() {
    let section = [&b"\x0a\0\0\x0a\0\x0arecipeBook"[..], b"\x01\0\x09isGuiOpen\x01\0\0"].concat();
    for (bytes, pot, entries) in [(&section[..], (false, false), 0), (b"\x0a\0\0\0", (true, false), 1)] {
        let mut world = World::new(BOOKS);
        let mut ada = world.join(0);
        world.request(&mut ada, POT, (true, false));
        world.store.save(&mut world.server).unwrap();
        let (mut file, _) = PlayerFile::from_bytes(bytes).unwrap();
        file.set_identity(profile(0).key, "Ada");
        world.store.put_player(file).unwrap();
        world.reopen(BOOKS);
        let ada = world.join(0);
        assert_eq!(
            (seen(&ada, POT), world.custom(0).len(), seen(&ada, "crafting")),
            (Some(pot), entries, Some((entries == 0, false)))
        );
    }
}

#[test]
fn an_unknown_wrong_sided_stale_or_oversized_update_changes_nothing() {
    let mut world = World::new(BOOKS);
    let (mut peer, settings) = (Peer(connect(&mut world.server, 0).0, 0), pair((true, true)));
    let request =
        |epoch, number, id| Payload::Request { epoch, number, key: BookKey::parse(id).unwrap(), settings }.encode();
    assert!(
        !peer.ask(&mut world.server, Ask::Custom(request(0, 1, POT))).iter().any(|it| matches!(it, News::Custom(_)))
    );
    let mut epoch = peer.send(&mut world.server, offer(&[POT])).0;
    let cases: [&dyn Fn(u64) -> Vec<u8>; 6] = [
        &|epoch| request(epoch, 1, "demo:wok"),
        &|epoch| request(epoch, 2, OVEN),
        &|epoch| Payload::Change { epoch, revision: 1, key: BookKey::parse(POT).unwrap(), settings }.encode(),
        &|epoch| request(epoch - 1, 3, POT),
        &|epoch| request(epoch, 0, POT),
        &|epoch| [request(epoch, 4, POT), vec![0]].concat(),
    ];
    cases.iter().for_each(|case| epoch = peer.send(&mut world.server, case(epoch)).0);
    let oversized = Action::Book(Ask::Custom([request(epoch, 5, POT), vec![0; 512 << 10]].concat()));
    peer.0
        .send_bytes(
            packwright_base::codec::encode(&Request { number: peer.1 + 1, action: oversized }, usize::MAX).unwrap(),
        )
        .unwrap();
    world.server.tick();
    assert_eq!((world.custom(0), world.heard(), world.server.player_count()), (vec![], vec![], 0));
}

#[test]
fn a_new_category_loads_and_adds_no_settings_but_a_new_book_needs_a_restart() {
    let mut world = World::new(BOOKS);
    let mut ada = world.join(0);
    world.server.reload(load(
        &[BOOKS, "recipe_book_category.soups = { book = 'cooking_pot', recipe_type = 'cooking', icon = 'rock' }"]
            .concat(),
    ));
    world.step(&mut ada);
    assert_eq!(
        (ada.generation().recipe_books.categories.len(), seen(&ada, "demo:soups"), world.custom(0)),
        (1, None, vec![])
    );
    for (content, words) in [
        ("recipe_book = { cooking_pot = {}, oven = {}, wok = {} }", "adds the recipe book \"demo:wok\""),
        ("recipe_book.oven = {}", "removes"),
    ] {
        world.server.reload(load(content));
        world.step(&mut ada);
        assert!(ada.reload_errors()[0].contains(words) && ada.reload_errors()[0].contains("restart"));
        assert_eq!(ada.generation().recipe_books.categories.len(), 1);
    }
}

#[test]
fn a_client_that_offers_no_keys_gets_the_same_bytes_whether_or_not_there_are_custom_books() {
    let pot = "screen.s.page = 'blank.html'\nmenu.m = { personal = true, screen = 's', recipe_book = { book = 'cooking_pot', recipe_type = 'cooking' } }
        recipe.soup = { type = 'cooking', outputs = ['rock'], unlocked_by = 'rock' }";
    let traffic = |content: &str| {
        let mut world = World::new(content);
        let mut peer = Peer(connect(&mut world.server, 0).0, 1);
        peer.0.send(&Request { number: 1, action: Action::OpenInventory }).unwrap();
        ["as Ada book demo:cooking_pot open", "as Ada give rock"]
            .into_iter()
            .for_each(|line| _ = world.server.console(line));
        let news = peer.ask(&mut world.server, Ask::BuiltIn(BuiltInBook::Furnace, pair((true, false))));
        assert_eq!(news.last(), Some(&News::BuiltIn([false, true, false, false].map(|open| pair((open, false))))));
        packwright_base::codec::encode(&news, usize::MAX).unwrap()
    };
    assert_eq!(traffic(&[BOOKS, pot].concat()), traffic(""));
}

#[test]
fn a_flood_is_cut_off_at_twenty_and_the_book_comes_back_a_second_later() {
    let mut world = World::new(BOOKS);
    let mut ada = world.join(0);
    (0..20).for_each(|_| world.server.tick());
    (0..25).for_each(|nth| _ = ada.request_book_settings(&book(POT), pair((nth % 2 == 0, nth < 20))).unwrap());
    world.step(&mut ada);
    assert_eq!((world.heard().len(), seen(&ada, POT)), (20, None));
    for _ in 0..20 {
        ada.act(Action::Move(<_>::default())).unwrap();
        world.step(&mut ada);
    }
    assert_eq!(seen(&ada, POT), Some((false, true)));
}
