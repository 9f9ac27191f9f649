//! Who gets in, and how they leave.

use std::fs;

use packwright_net::{Access, Limits, Listing, Roster};
use packwright_protocol::Update;

use crate::site::Site;

#[test]
fn a_player_joins_by_their_key_plays_and_leaves() {
    let site = Site::open();
    let mut ada = site.join("ada");
    assert!(matches!(ada.receive(), Some(Update::Generation(hash)) if hash == site.server().generation().hash));
    ada.assert_is_playing(&site);
    let online = site.server().online();
    assert_eq!((online[0].key, &*online[0].name, online[0].is_operator), (site.identity("ada").key(), "ada", false));
    drop(ada);
    site.tick_until(|| site.online().is_empty().then_some(()));
}

#[test]
fn a_closed_server_admits_only_its_list_and_sends_others_nothing() {
    let site = Site::new(false, Limits::default());
    let key = site.identity("ada").key();
    assert!(site.refusal("ada", "ada").contains(&format!("`allow {key}`")));
    assert!(!site.options("ada").cache.exists());

    site.game.roster.set(key, Listing { name: "ada".into(), access: Access::Allowed }).unwrap();
    site.join("ada").assert_is_playing(&site);
    assert!(site.refusal("eve", "ada").contains("not on the allow list"));
}

#[test]
fn an_open_server_keeps_out_the_denied() {
    let site = Site::open();
    site.game.roster.set(site.identity("eve").key(), Listing { access: Access::Denied, ..Listing::default() }).unwrap();
    assert!(site.refusal("eve", "eve").contains("denied"));
}

#[test]
fn the_roster_may_be_edited_on_windows_and_a_mistake_in_it_is_kept() {
    let site = Site::open();
    let (file, key) = (site.path("players.toml"), site.identity("ada").key());
    fs::write(&file, format!("\u{feff}[player.{key}]\r\nname = 'ada'\r\naccess = 'operator'\r\n")).unwrap();
    assert_eq!(site.game.roster.admit(key), Ok(true));

    for (broken, cause) in
        [(format!("[player.{key}]\naccess = 'king'"), "line 2"), ("[player.ada]".into(), "not a key")]
    {
        fs::write(&file, &broken).unwrap();
        let error = Roster::load_or_create(file.clone(), true).err().unwrap().to_string();
        assert!(error.contains("players.toml") && error.contains(cause), "{error}");
        assert!(site.game.roster.set(key, Listing::default()).is_err());
        assert!(site.refusal("ada", "ada").contains("cannot read its list"));
        assert_eq!(fs::read_to_string(&file).unwrap(), broken);
    }
}

#[test]
fn a_name_must_be_plain_and_cannot_be_borrowed() {
    let site = Site::open();
    let mut ada = site.join("ada");
    assert!(site.refusal("eve", "ada").contains("another player"));
    for name in ["", "a b", "seventeen_letters", "аda", "a\u{1b}[2J"] {
        assert!(site.refusal("eve", name).contains("is not a name"), "{name:?}");
    }
    ada.assert_is_playing(&site);
}

#[test]
fn a_full_server_says_so_until_someone_leaves() {
    let site = Site::new(true, Limits { players: 1, ..Limits::default() });
    let ada = site.join("ada");
    assert!(site.refusal("bo", "bo").contains("the server is full"));
    drop(ada);
    site.tick_until(|| site.try_join("bo", "bo", &site.options("bo")).ok()).assert_is_playing(&site);
}

#[test]
fn a_goodbye_arrives_after_all_before_it_even_as_the_listener_stops() {
    let mut site = Site::open();
    let mut ada = site.join("ada");
    site.server().refuse_reload(vec!["x".repeat(2 << 20)]);
    site.server().kick(site.identity("ada").key(), "closing time");
    site.listener = None;
    assert_eq!(ada.goodbye(&site), "closing time");
}
