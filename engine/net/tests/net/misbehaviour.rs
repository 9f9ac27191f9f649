//! A client that breaks the rules is told why it is dropped, and costs nobody else their game.

use std::time::Duration;

use packwright_net::Limits;
use packwright_protocol::{Action, Message, Request};

use crate::{raw::Raw, site::Site};

#[test]
fn an_oversized_or_malformed_request_drops_only_its_sender() {
    let site = Site::open();
    let mut ada = site.join("ada");
    for (bytes, cause) in
        [(vec![0; Request::LIMIT + 1], "over the limit"), (vec![0xff; 40], "malformed"), (vec![], "malformed")]
    {
        let mut eve = site.join("eve");
        eve.guest.end.send_bytes(bytes).unwrap();
        assert!(eve.goodbye(&site).contains(cause));
        ada.assert_is_playing(&site);
    }
    site.tick_until(|| (site.online() == ["ada"]).then_some(()));
}

#[test]
fn a_burst_is_taken_and_a_flood_is_not() {
    let site = Site::open();
    let [mut ada, mut eve] = ["ada", "eve"].map(|who| site.join(who));
    // Half a minute's worth, as after a stall.
    (0..600).for_each(|_| ada.act(Action::Move(Default::default())));
    (0..50_000).for_each(|_| eve.act(Action::CloseMenu));
    let reason = eve.goodbye(&site);
    assert!(reason.contains("more than 200 requests a second"), "{reason}");
    ada.assert_is_playing(&site);
}

#[test]
fn a_client_that_reads_nothing_is_dropped_while_others_play() {
    let site = Site::new(true, Limits { backlog: 2 << 20, ..Limits::default() });
    let [mut ada, mut eve] = ["ada", "eve"].map(|who| site.join(who));
    for round in 0.. {
        assert!(round < 64, "updates pile up without end");
        site.server().refuse_reload(vec![round.to_string(), "x".repeat(512 << 10)]);
        ada.assert_is_playing(&site);
        if site.online() == ["ada"] {
            break;
        }
    }
    assert!(eve.goodbye(&site).contains("too far behind"));
}

#[test]
fn a_client_that_says_nothing_is_dropped() {
    let site = Site::new(true, Limits { silence: Duration::from_millis(50), ..Limits::default() });
    assert!(site.join("eve").goodbye(&site).contains("sent nothing"));
}

#[test]
fn a_client_that_never_greets_holds_a_handshake_only_for_a_while() {
    let site = Site::new(true, Limits { greeting: Duration::from_secs(3), ..Limits::default() });
    assert!(Raw::connect(&site).reason().contains("gave no name"));
}

#[test]
fn handshakes_are_capped() {
    let site = Site::new(true, Limits { handshakes: 1, greeting: Duration::from_secs(600), ..Limits::default() });
    let (mut ada, mute) = (site.join("ada"), Raw::connect(&site));
    assert!(site.refusal("bo", "bo").contains("busy"));
    ada.assert_is_playing(&site);
    mute.send(&[0; 4]).reason();
    site.tick_until(|| site.try_join("bo", "bo", &site.options("bo")).ok());
}

#[test]
fn another_version_and_a_huge_frame_are_refused_in_words() {
    let site = Site::open();
    let newer = Raw::connect(&site).send(&[1, 0, 0, 0, 99]).reason();
    assert!(newer.contains("and the client 99: update the server"), "{newer}");
    assert!(Raw::connect(&site).send(&[0xff; 4]).reason().contains("4294967295 bytes is over the limit"));
}

#[test]
fn a_certificate_is_no_use_without_its_private_key() {
    let site = Site::open();
    let reason = Raw::with_borrowed_certificate(&site).reason();
    assert!(reason.contains("BadSignature"), "{reason}");
}
