//! A keeper and a reader, over a link that delays, loses and floods.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use fastrand::Rng;
use packwright_base::codec;
use packwright_content::{Book, BookSettings, Generation};
use packwright_mod_api::BookEvent;
use packwright_recipe_book::{Ask, Books, Keeper, News, Reader};

use crate::{load, pair};

struct Simulation {
    generation: Arc<Generation>,
    keeper: Keeper,
    reader: Reader,
    up: VecDeque<Vec<u8>>,
    down: VecDeque<Vec<u8>>,
    now: u64,
    /// The server's settings when they were last looked at.
    known: BTreeMap<Book, BookSettings>,
    changes: usize,
    busy_replies: usize,
}

impl Simulation {
    /// After each thing that the server does, there must be one event for each pair that differs, and no other.
    fn audit(&mut self) {
        let now: BTreeMap<_, _> = self.keeper.settings(&self.generation).collect();
        let changed = now.iter().filter(|(book, it)| self.known[*book] != **it);
        let due: Vec<_> =
            changed.map(|(book, it)| BookEvent::SettingsChanged { book: book.clone(), settings: *it }).collect();
        let events: Vec<_> = self.keeper.take_events().into_iter().filter(|it| *it != BookEvent::Joined).collect();
        assert_eq!(events, due);
        (self.known, self.changes) = (now, self.changes + due.len());
        for news in self.keeper.take_news() {
            self.busy_replies += usize::from(news == News::Custom(vec![0]));
            self.down.push_back(codec::encode(&news, usize::MAX).unwrap());
        }
    }

    /// Each way, up to so many messages arrive. `is_lost` is asked about each update of the custom books.
    fn tick(&mut self, [up, down]: [usize; 2], mut is_lost: impl FnMut() -> bool) {
        self.now += 1;
        self.reader.tick();
        self.up.extend(self.reader.take_asks().iter().map(|it| codec::encode(it, 4096).unwrap()));
        for bytes in self.up.drain(..up.min(self.up.len())).collect::<Vec<_>>() {
            self.keeper.hear(codec::decode(&bytes, 4096).unwrap(), self.now, &self.generation);
            self.audit();
        }
        for bytes in self.down.drain(..down.min(self.down.len())) {
            let news = codec::decode(&bytes, usize::MAX).unwrap();
            // A change is the third kind of payload.
            if !(matches!(&news, News::Custom(payload) if payload[0] == 2) && is_lost()) {
                self.reader.hear(news).unwrap();
            }
        }
    }
}

#[test]
fn the_client_ends_equal_to_the_server_with_one_notification_for_each_change() {
    let generation = load("recipe_book = { oven = {}, wok = {} }");
    let books = ["demo:pot", "demo:oven", "demo:wok", "crafting", "smoker"].map(|it| Book::parse(it).unwrap());
    let (mut changes, mut busy_replies, mut gaps) = (0, 0, 0);
    for seed in 0..200 {
        let (mut random, keeper) = (Rng::with_seed(seed), Keeper::new(Books::default(), 1, &generation));
        let (known, reader) = (keeper.settings(&generation).collect(), Reader::new(generation.clone()));
        let (up, down, now) = Default::default();
        let mut it = Simulation {
            generation: generation.clone(),
            keeper,
            reader,
            up,
            down,
            now,
            known,
            changes: 0,
            busy_replies: 0,
        };
        for step in 0..200 {
            let mut pick = || (random.choice(&books).unwrap(), pair(random.bool(), random.bool()));
            let picks: Vec<_> = (0..30).map(|_| pick()).collect();
            match random.u32(..100) {
                0..30 => _ = it.reader.settings.request(picks[0].0, picks[0].1),
                30..50 => _ = it.keeper.set(picks[0].0, picks[0].1, &generation).unwrap(),
                50..53 => picks.iter().for_each(|(book, settings)| _ = it.reader.settings.request(book, *settings)),
                53..56 => {
                    it.up.push_back(codec::encode(&Ask::Custom(vec![random.u8(..); random.usize(..9)]), 99).unwrap())
                }
                56..58 => {
                    let mut other = Books::default();
                    picks[..3].iter().for_each(|(book, settings)| _ = other.settings.set(book, *settings));
                    it.keeper.replace(other, &generation);
                }
                58..60 => {
                    it.keeper = Keeper::new(it.keeper.books().clone(), step + 2, &generation);
                    (it.reader, it.up, it.down) = (Reader::new(generation.clone()), VecDeque::new(), VecDeque::new());
                }
                _ => {}
            }
            it.audit();
            it.tick([random.usize(..30), random.usize(..30)], || {
                let is_lost = random.u8(..10) == 0;
                gaps += usize::from(is_lost);
                is_lost
            });
        }
        // Only a later update can show that one was lost.
        (0..100).for_each(|_| it.tick([99; 2], || false));
        let last = it.known[&books[0]];
        it.keeper.set(&books[0], pair(!last.open, last.filtering), &generation).unwrap();
        it.audit();
        (0..60).for_each(|_| it.tick([99; 2], || false));

        assert_eq!(it.reader.settings.all().as_ref(), Some(&it.known), "seed {seed}");
        assert!(books.iter().all(|book| !it.reader.settings.is_pending(book)), "seed {seed}");
        assert!(it.up.is_empty() && it.down.is_empty() && it.reader.take_asks().is_empty(), "seed {seed}");
        (changes, busy_replies) = (changes + it.changes, busy_replies + it.busy_replies);
    }
    assert!(changes > 1000 && busy_replies > 100 && gaps > 100, "{changes} {busy_replies} {gaps}");
}
