//! A vehicle's hearts, the layers' hooks and mods' elements, as a client draws them in a window 240 high.

use packwright::{
    Mods,
    mod_api::{Registration, Role},
};
use packwright_client::Input;
use packwright_hud::{Fill, Rect, Vehicle, VehicleHearts};
use packwright_mod_host::HudMods;

use super::{modules::module_registering, rider::Rider};

/// The hearts, the rows, the containers, the halves that are filled, and the air row's y.
type Expected = (f64, u32, u32, u32, i32);

fn creatures(all: &[(&str, u32)]) -> String {
    all.iter().map(|(name, health)| format!("[creature.{name:?}]\nhealth = {health}\n")).collect()
}

/// The record, the room that is kept, the player's rows and the page must all agree with it.
#[track_caller]
fn check(rider: &Rider, (hearts, rows, containers, halves, air): Expected, is_drawn: bool) {
    let (fixed, status) = (rider.board().fixed(), rider.board().fixed().status);
    assert_eq!((fixed.hearts.hearts(), fixed.hearts.rows(), status.air.start.y), (hearts, rows, air));
    assert_eq!((status.vehicle.rect().size.y, status.reserved()[1]), (10 * rows as i32, air));
    let column = rider.board().arrangement().rect_of("resource_bars.right").unwrap();
    assert_eq!(column.corner.y, (air - 11).max(0), "the bars stand on the reserved room");

    let fill = |nth: u32| {
        [Fill::Empty, Fill::Half, Fill::Full][usize::from(halves > 2 * nth) + usize::from(halves > 2 * nth + 1)]
    };
    let expected = Vec::from_iter((0..containers).map(|nth| (201 - 10 * (nth / 10) as i32, fill(nth))));
    assert_eq!(Vec::from_iter(status.vehicle.symbols().map(|(corner, fill)| (corner.y, fill))), expected);
    let in_window = expected.iter().map(|(y, _)| *y).filter(|y| is_drawn && *y > -9);
    assert_eq!(rider.symbols("vehicle"), Vec::from_iter(in_window));
    assert_eq!(rider.symbols("air"), vec![air; if air > 0 { 4 } else { 0 }], "a third of a breath is left");
    assert_eq!(rider.symbols("food"), vec![201; if containers == 0 { 10 } else { 0 }]);
    assert_eq!(rider.symbols("health"), [201; 10]);
}

/// A creature's name is what the two listeners answer. `fault` is what the player is then told.
fn row(name: &str, (health, max): (u32, u32), expected: Expected, fault: &str) {
    for mut rider in Rider::on_both(&creatures(&[(name, max)])) {
        rider.ride(Some((name, health)));
        check(&rider, expected, !name.ends_with("pre"));
        assert!(
            rider.messages().contains(fault) && rider.messages().is_empty() == fault.is_empty(),
            "{}",
            rider.messages()
        );
        rider.frame();
        check(&rider, expected, !name.ends_with("pre"));
    }
}

macro_rules! rows {
    ($($test:ident: $name:literal, $health:expr => $expected:expr $(, $fault:literal)?;)*) => {$(
        #[test]
        fn $test() {
            row($name, $health, $expected, concat!("" $(, $fault)?));
        }
    )*};
}

rows! {
    one_health_left_unchanged_has_no_hearts: "same", (1, 1) => (0.0, 0, 0, 0, 191);
    four_hearts_are_all_full: "4", (8, 30) => (4.0, 1, 4, 8, 191);
    ten_hearts_are_one_row: "10", (8, 30) => (10.0, 1, 10, 8, 191);
    eleven_hearts_are_two_rows: "11", (8, 30) => (11.0, 2, 11, 8, 181);
    cancelled_hearts_keep_their_room: "11_same_pre", (8, 30) => (11.0, 2, 11, 8, 181);
    half_a_heart_takes_a_container: "0.5", (1, 1) => (0.5, 1, 1, 1, 191);
    the_most_hearts_are_52_rows: "512", (1024, 1024) => (512.0, 52, 512, 1024, -319);
    no_hearts_become_a_half: "0", (8, 30) => (0.5, 1, 1, 1, 191);
    negative_hearts_become_a_half: "-1", (8, 30) => (0.5, 1, 1, 1, 191);
    far_too_many_hearts_become_512: "2000", (8, 30) => (512.0, 52, 512, 8, -319);
    just_too_many_hearts_become_512: "512.5", (8, 30) => (512.0, 52, 512, 8, -319);
    nan_is_refused: "4_nan", (8, 30) => (4.0, 1, 4, 8, 191), "\"second\" turned off until the next reload: it asks for NaN hearts";
    infinity_is_refused: "4_inf", (8, 30) => (4.0, 1, 4, 8, 191), "it asks for inf hearts";
    negative_infinity_is_refused: "4_-inf", (8, 30) => (4.0, 1, 4, 8, 191), "it asks for -inf hearts";
    the_last_listener_wins: "4_11", (8, 30) => (11.0, 2, 11, 8, 181);
    a_listener_sees_the_answer_before_its_own_and_the_default: "4_double", (8, 30) => (23.0, 3, 23, 8, 171);
    a_panic_keeps_the_answer_before_it: "4_panic", (8, 30) => (4.0, 1, 4, 8, 191), "it panicked: the girth broke";
    a_post_hook_cannot_cancel: "4_same_post", (8, 30) => (4.0, 1, 4, 8, 191), "only Pre may cancel";
}

#[test]
fn without_a_listener_hearts_are_whole_and_at_most_thirty() {
    let mut rider = Rider::without_mods(&creatures(&[("a", 1), ("b", 30), ("c", 1024)]));
    for (mount, expected) in
        [(("a", 1), (0.0, 0, 0, 0, 191)), (("b", 8), (15.0, 2, 15, 8, 181)), (("c", 1024), (30.0, 3, 30, 60, 171))]
    {
        rider.ride(Some(mount));
        check(&rider, expected, true);
    }
}

#[test]
fn listeners_that_change_nothing_give_what_no_listener_does() {
    let names =
        Vec::from_iter([1, 2, 3, 19, 20, 21, 22, 30, 59, 60, 61, 1024].map(|max| (format!("same_same_{max}"), max)));
    let content = creatures(&Vec::from_iter(names.iter().map(|(name, max)| (&**name, *max))));
    let (mut plain, mut modded) = (Rider::without_mods(&content), Rider::on_both(&content));
    for (name, max) in &names {
        plain.ride(Some((name, max.div_ceil(2))));
        for rider in &mut modded {
            rider.ride(Some((name, max.div_ceil(2))));
            let [own, other] =
                [&*rider, &plain].map(|it| (it.board().fixed().hearts, it.symbols("vehicle"), it.symbols("air")));
            assert_eq!(own, other);
        }
    }
}

#[test]
fn each_frame_has_its_own_mount_and_calls_each_registration_once() {
    for mut rider in Rider::on_both(&creatures(&[("4", 30), ("11", 30)])) {
        // The hotbar's hook and the element are called on foot too. Riding adds two listeners, Pre and Post.
        for (mount, expected, calls) in [
            (Some(("11", 8)), (11.0, 2, 11, 8, 181), 6),
            (None, (0.0, 0, 0, 0, 191), 2),
            (Some(("4", 3)), (4.0, 1, 4, 3, 191), 6),
            (Some(("11", 8)), (11.0, 2, 11, 8, 181), 6),
            (Some(("of_a_pack_that_is_gone", 8)), (0.0, 0, 0, 0, 191), 2),
        ] {
            let before = rider.board().calls();
            rider.client.handle(Input::Scroll(1)).unwrap();
            rider.ride(mount);
            check(&rider, expected, true);
            assert_eq!(rider.board().calls() - before, calls);
        }
    }
}

#[test]
fn a_hidden_hud_asks_nobody_and_keeps_no_room() {
    for mut rider in Rider::on_both(&creatures(&[("11", 30)])) {
        rider.ride(Some(("11", 8)));
        let before = rider.board().calls();
        rider.client.handle(Input::Key("Escape".into(), true)).unwrap();
        rider.frame();
        let fixed = rider.board().fixed();
        assert_eq!((fixed.hearts.hearts(), fixed.hearts.rows(), fixed.status.vehicle.rect().size.y), (0.0, 0, 0));
        assert_eq!((rider.board().calls(), rider.symbols("vehicle")), (before, vec![]));
    }
}

#[test]
fn a_malformed_answer_is_followed_by_the_built_in_layout() {
    let declared = [Registration { key: "bad".into(), role: Role::VehicleHealthLayout }];
    for answer in [&[][..], &[0xff, 0xff, 0xff], &[9, 1, 0, 0]] {
        let module = module_registering(&declared, 1, answer, None);
        let mut rider = Rider::new(&creatures(&[("a", 30)]), Some((&declared, &module)), packwright::mods());
        rider.ride(Some(("a", 8)));
        check(&rider, (15.0, 2, 15, 8, 181), true);
        assert!(rider.messages().contains("it is malformed"), "{}", rider.messages());
    }
}

#[test]
fn sizing_allocates_nothing_without_a_listener() {
    let rider = Rider::without_mods("");
    let mut mods = HudMods::start(rider.client.replica().generation(), &Mods::default());
    let counted = allocation_counter::measure(|| {
        let own = VehicleHearts::of(Vehicle { health: 8.0, max_health: 30.0 });
        let status =
            packwright_hud::Status::new((400, 240).into(), mods.size_vehicle("test:a", own, [400, 240]), [Some(9); 3]);
        assert_eq!(status.reserved(), [201, 181]);
    });
    assert_eq!((counted.count_total, mods.calls()), (0, 0));
}

#[test]
fn post_runs_even_when_pre_cancels() {
    for mut rider in Rider::on_both(&creatures(&[("11", 30), ("11_same_pre", 30), ("11_same_hotbar", 30)])) {
        for (name, text, has_hotbar) in
            [("11", "11 false", true), ("11_same_pre", "11 true", true), ("11_same_hotbar", "11 false", false)]
        {
            rider.ride(Some((name, 8)));
            assert_eq!(rider.page().text_of("over_text[0]").unwrap(), text);
            assert_eq!(rider.page().area_of("over_block[0]").unwrap().min, (202.0, 191.0).into());
            assert_eq!(rider.page().area_of("hotbar_bar").is_some(), has_hotbar);
        }
    }
}

#[test]
fn a_mod_gives_an_elements_blocks_and_a_pages_values() {
    let page = "[hud_element.paged]\npage = 'panel.html'\nbind = [{ id = 'hearts', text = 'mod.hearts' }]\n";
    for mut rider in Rider::on_both(&(creatures(&[("11", 30), ("flood", 30)]) + page)) {
        rider.ride(Some(("11", 8)));
        let expected = Rect { corner: (348, 3).into(), size: (50, 15).into() };
        assert_eq!(rider.board().arrangement().rect_of("test:panel"), Some(expected));
        assert_eq!(rider.page().text_of("elements_text[1]").unwrap(), "<b>20</b>");
        assert_eq!(rider.board().page_of("test:paged").unwrap().page.text_of("hearts").unwrap(), "11");
        rider.ride(Some(("flood", 8)));
        assert!(rider.messages().contains("it gives 33 blocks") && rider.page().area_of("elements_block[0]").is_none());
    }
}
