//! The two ends of the custom books' sync, and their limits.

use std::collections::BTreeSet;

use packwright_content::{Book, BookKey};
use packwright_recipe_book::{
    Settings, Unset,
    sync::{Authority, Mirror, Payload},
};

use crate::{key, pair};

struct Link {
    keys: BTreeSet<BookKey>,
    saved: Settings,
    server: Authority,
    client: Mirror,
    now: u64,
}

impl Link {
    fn new(keys: BTreeSet<BookKey>) -> Self {
        let mut link =
            Self { client: Mirror::new(&keys), keys, saved: Settings::default(), server: Authority::new(1), now: 0 };
        link.exchange();
        link
    }

    fn pot() -> Self {
        Self::new([key("demo:pot")].into())
    }

    /// What the server sends in answer, which the client is not given.
    fn send(&mut self, bytes: &[u8]) -> Vec<Payload> {
        self.server.hear(bytes, self.now, &self.keys, &mut self.saved);
        self.server.take_payloads()
    }

    fn exchange(&mut self) {
        for payload in self.client.take_payloads() {
            self.send(&payload.encode()).iter().for_each(|answer| self.client.hear(&answer.encode()));
        }
    }
}

fn numbered(count: usize) -> BTreeSet<BookKey> {
    (0..count).map(|number| key(&format!("demo:{number:0251}"))).collect()
}

#[test]
fn a_key_has_at_most_256_bytes_and_a_namespace_that_is_not_reserved() {
    assert!(BookKey::parse(&format!("demo:{}", "a".repeat(251))).is_ok());
    let refusals = [
        (&*format!("demo:{}", "a".repeat(252)), "256 bytes"),
        ("pot", "a colon"),
        (":pot", "a colon"),
        ("demo:", "a colon"),
        ("demo:Pot", "only a-z"),
        ("de/mo:pot", "only a-z"),
        ("demo:a:b", "only a-z"),
        ("minecraft:pot", "`minecraft`"),
        ("packwright:pot", "`packwright`"),
    ];
    refusals.into_iter().for_each(|(id, rule)| assert!(BookKey::parse(id).unwrap_err().contains(rule), "{id}"));
}

#[test]
fn a_player_has_at_most_1024_entries_and_none_is_evicted() {
    let mut settings = Settings::default();
    numbered(1024).into_iter().for_each(|it| assert_eq!(settings.set(&Book::Custom(it), pair(true, false)), Ok(true)));
    let full = settings.clone();
    assert_eq!(settings.set(&Book::Custom(key("demo:more")), pair(true, true)), Err(Unset::Full));
    assert_eq!(settings, full);
    assert_eq!(settings.set(&Book::Custom(numbered(1).pop_first().unwrap()), pair(true, true)), Ok(true));
}

#[test]
fn the_most_keys_of_the_greatest_length_are_offered_in_requests_that_fit() {
    let offers = Mirror::new(&numbered(1024)).take_payloads();
    assert!(offers.iter().all(|it| it.encode().len() < 4000));
    assert_eq!(Link::new(numbered(1024)).client.view().unwrap().len(), 1024);
}

#[test]
fn only_keys_that_both_ends_have_are_synced() {
    let mut link = Link::new(BTreeSet::new());
    (link.keys, link.client) =
        ([key("demo:pot"), key("demo:oven")].into(), Mirror::new(&[key("demo:pot"), key("demo:wok")].into()));
    link.exchange();
    assert_eq!(Vec::from_iter(link.client.view().unwrap().keys().cloned()), [key("demo:pot")]);
    assert_eq!(link.server.set(&key("demo:oven"), pair(true, true), &mut link.saved), Ok(true));
    assert_eq!(link.server.take_payloads(), []);
}

#[test]
fn the_codec_refuses_what_is_too_large_repeated_or_malformed() {
    let snapshot = |keys: Vec<BookKey>| {
        Payload::Snapshot { epoch: 1, books: keys.into_iter().map(|it| (it, pair(true, false))).collect() }.encode()
    };
    assert!(Payload::decode(&snapshot(numbered(1024).into_iter().collect())).is_ok());
    assert!(Payload::decode(&snapshot(numbered(1025).into_iter().collect())).is_err());
    assert!(Payload::decode(&snapshot(vec![key("demo:pot"); 2])).unwrap_err().contains("twice"));
    let sound = snapshot(vec![key("demo:pot")]);
    assert!(Payload::decode(&[&sound[..], &[0]].concat()).unwrap_err().contains("after its end"));
    assert!(Payload::decode(&[&sound[..sound.len() - 1], &[2]].concat()).is_err());
    assert!((0..sound.len()).all(|length| Payload::decode(&sound[..length]).is_err()));
    // No sound payload is as large as the limit, so at it the fault is in what follows the first byte.
    assert!(Payload::decode(&vec![0; 512 * 1024]).unwrap_err().contains("after its end"));
    assert!(Payload::decode(&vec![0; 512 * 1024 + 1]).unwrap_err().contains("over the limit"));
}

#[test]
fn the_twenty_first_request_in_a_second_is_busy_and_is_retried_once_a_second_later() {
    let (mut link, pot) = (Link::pot(), key("demo:pot"));
    link.now = 100;
    for nth in 0..20 {
        link.client.request(&pot, pair(nth % 2 == 1, true));
        link.exchange();
    }
    assert_eq!(link.client.view().unwrap()[&pot], pair(true, true));
    link.now = 119;
    assert_eq!(link.send(b"nonsense").iter().map(Payload::encode).collect::<Vec<_>>(), [[0]]);
    link.client.request(&pot, pair(false, false));
    link.client.request(&pot, pair(false, true));
    link.exchange();
    assert_eq!(
        (link.client.view(), link.client.pending(&pot), link.saved.custom()[&pot]),
        (None, None, pair(true, true))
    );
    assert!(!link.client.request(&pot, pair(false, false)));

    (0..19).for_each(|_| link.client.tick());
    assert_eq!(link.client.take_payloads(), []);
    link.client.tick();
    link.now = 120;
    link.exchange();
    assert_eq!(link.client.view().unwrap()[&pot], pair(true, true));
    (0..100).for_each(|_| link.client.tick());
    assert_eq!(link.client.take_payloads(), []);
}

#[test]
fn offering_again_renews_neither_the_allowance_nor_the_request_numbers() {
    let (mut link, pot) = (Link::pot(), key("demo:pot"));
    link.client.request(&pot, pair(true, false));
    link.exchange();
    let offer = Payload::Offer { keys: vec![pot.clone()], is_last: true }.encode();
    let [Payload::Snapshot { epoch, .. }] = link.send(&offer)[..] else { panic!() };
    let replay = Payload::Request { epoch, number: 1, key: pot.clone(), settings: pair(false, true) };
    assert!(matches!(link.send(&replay.encode())[..], [Payload::Snapshot { .. }]));
    assert_eq!(link.saved.custom()[&pot], pair(true, false));
    // With the first offer, four have been spent.
    assert_eq!((0..20).filter(|_| link.send(&offer) != [Payload::Busy]).count(), 16);
}

#[test]
fn a_gap_hides_the_view_until_a_snapshot() {
    let (mut link, pot) = (Link::pot(), key("demo:pot"));
    for settings in [pair(true, false), pair(true, true)] {
        link.server.set(&pot, settings, &mut link.saved).unwrap();
    }
    link.client.hear(&link.server.take_payloads()[1].encode());
    assert_eq!(link.client.view(), None);
    link.exchange();
    assert_eq!(link.client.view().unwrap()[&pot], pair(true, true));
}

#[test]
fn a_client_takes_no_stale_unknown_or_wrong_sided_update() {
    let (mut link, pot, settings) = (Link::pot(), key("demo:pot"), pair(true, true));
    let epoch = (1 << 32) + 1;
    let all = [
        Payload::Change { epoch: epoch - 1, revision: 1, key: pot.clone(), settings },
        Payload::Change { epoch, revision: 0, key: pot.clone(), settings },
        Payload::Change { epoch, revision: 1, key: key("demo:wok"), settings },
        Payload::Snapshot { epoch, books: vec![(pot.clone(), settings)] },
        Payload::Request { epoch, number: 1, key: pot.clone(), settings },
    ];
    all.iter().map(Payload::encode).chain([vec![0; 512 * 1024 + 1]]).for_each(|bytes| link.client.hear(&bytes));
    assert_eq!(link.client.view(), Some(&[(pot.clone(), pair(false, false))].into()));
    link.client.hear(&Payload::Change { epoch, revision: 1, key: pot.clone(), settings }.encode());
    assert_eq!(link.client.view().unwrap()[&pot], settings);
}
