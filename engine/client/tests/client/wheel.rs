//! The wheel, with a keyboard and a mouse.

use glam::Vec2;
use packwright_client::{Button, Input, Settings, WheelSettings};

use crate::{
    abilities::CONTENT,
    fixture::{Desk, alone},
};

const CENTRE: Vec2 = Vec2::new(200.0, 120.0);

/// Ada has `mint` in the cell that points right.
fn desk_with(layout: &str) -> Desk {
    let mut desk = Desk::sit(alone(CONTENT), 0);
    desk.lay_out(layout);
    desk.ada().powers.learned.insert("aaa:mint".into());
    desk.ada().powers.layout[3] = Some("aaa:mint".into());
    desk.settle();
    desk
}

impl Desk {
    fn front(&self) -> Option<&str> {
        self.client.whole.interface().front_id()
    }

    fn point(&mut self, offset: Vec2) {
        self.input(Input::Pointer(CENTRE + offset));
        self.frame();
    }

    fn reads(&mut self, element: &str) -> String {
        self.frame();
        self.screen().page.text_of(element).unwrap()
    }

    fn gems(&mut self) -> u64 {
        let gem = self.stack("gem", 1).resource;
        self.ada().stacks().filter(|it| it.resource == gem).map(|it| it.amount).sum()
    }

    fn set_wheel(&mut self, wheel: WheelSettings) {
        self.client.whole.set_settings(Settings { wheel, ..Settings::default() });
    }
}

#[test]
fn letting_go_only_chooses_and_another_key_uses() {
    let mut desk = desk_with("");
    desk.key("R", true);
    desk.point(Vec2::new(2.0, 0.0));
    assert_eq!((desk.reads("name").as_str(), desk.reads("details").as_str()), ("Mint", "Cost: 20 Mana Cooldown: 2 s"));
    assert!(!desk.client.whole.holds_pointer());
    desk.key("R", false);
    desk.settle();
    assert_eq!((desk.gems(), desk.ada().powers.armed, desk.front()), (0, Some(3), None));
    desk.tap("V");
    assert_eq!(desk.gems(), 1);
}

#[test]
fn using_leaves_it_up_and_an_empty_cell_does_nothing() {
    let mut desk = desk_with("");
    desk.key("R", true);
    desk.point(Vec2::new(0.0, 90.0));
    assert_eq!(desk.reads("name"), "");
    desk.tap("V");
    desk.click(Button::Primary);
    assert_eq!((desk.gems(), desk.ada().powers.armed), (0, None));
    desk.point(Vec2::new(190.0, 10.0));
    desk.click(Button::Primary);
    assert!(desk.reads("details").ends_with("Not ready yet"));
    desk.pass(2000);
    desk.tap("V");
    assert_eq!((desk.gems(), desk.front()), (2, Some("packwright:wheel")));
    assert!(desk.reads("details").ends_with("Not ready yet"));
    desk.pass(2000);
    assert!(desk.reads("details").ends_with("Not enough Mana"));
}

#[test]
fn the_player_walks_on_while_it_is_up_but_not_by_the_keys_that_turn_pages() {
    let mut desk = desk_with("");
    let start = desk.feet();
    desk.key("R", true);
    desk.tap("ArrowLeft");
    assert_eq!(desk.feet(), start);
    desk.key("W", true);
    desk.pass(500);
    assert!(desk.feet().z < start.z - 1.0 && desk.front() == Some("packwright:wheel"));
}

#[test]
fn with_nothing_on_it_it_stays_down_and_as_a_toggle_it_stays_up() {
    let mut desk = Desk::sit(alone(CONTENT), 0);
    desk.key("R", true);
    assert_eq!(desk.front(), None);

    let mut desk = desk_with("");
    desk.tap("Escape");
    ["wheel_tab", "wheel_toggle", "game_tab", "resume"].into_iter().for_each(|element| desk.press(element));
    desk.tap("R");
    assert_eq!(desk.front(), Some("packwright:wheel"));
    desk.tap("R");
    assert_eq!(desk.front(), None);
}

#[test]
fn pages_turn_by_key_and_by_scrolling_as_the_settings_say() {
    let mut desk = desk_with("own0 wand 1, own9 bag 1");
    desk.key("R", true);
    assert_eq!(desk.reads("page"), "Your wheel · 1 / 3");
    desk.tap("ArrowLeft");
    assert_eq!(desk.reads("page"), "Artifacts · 3 / 3");
    desk.input(Input::Scroll(-1));
    assert_eq!((desk.reads("page").as_str(), desk.ada().stance.selected), ("In hand · 2 / 3", 0));

    desk.set_wheel(WheelSettings { scroll_turns_pages: false, wrap_pages: false, toggle: false });
    desk.input(Input::Scroll(-1));
    ["ArrowRight"; 2].into_iter().for_each(|key| desk.tap(key));
    assert_eq!(desk.reads("page"), "Artifacts · 3 / 3");
    desk.tap("F1");
    assert_eq!(desk.front(), Some("aaa:bag"), "the first key is the first cell of that page");
    desk.key("R", false);
    desk.tap("Escape");
    desk.key("R", true);
    assert_eq!(desk.reads("page"), "Your wheel · 1 / 3");
}

#[test]
fn the_chosen_number_falls_back_while_its_cell_is_gone_and_is_never_rewritten() {
    let mut desk = desk_with("own0 staff 1");
    desk.key("R", true);
    desk.tap("ArrowRight");
    desk.point(Vec2::new(0.0, -50.0));
    desk.key("R", false);
    desk.tap("2");
    desk.tap("R");
    desk.tap("V");
    assert_eq!((desk.gems(), desk.ada().powers.armed), (1, Some(12)), "the last cell with anything in it is used");
    let start = desk.feet();
    desk.tap("1");
    desk.tap("V");
    assert!(desk.feet().z < start.z - 4.0 && desk.ada().powers.armed == Some(12));
}

#[test]
fn one_key_may_mean_one_thing_in_screens_and_another_in_play() {
    let mut desk = desk_with("own0 gem 1");
    desk.tap("E");
    desk.point_at("own0");
    desk.key("R", true);
    desk.frame();
    assert_eq!(desk.front(), Some("packwright:recipes"));
    desk.key("R", false);

    ["E", "Escape", "Escape"].into_iter().for_each(|key| desk.tap(key));
    desk.press("wheel_tab");
    let keys = |desk: &Desk| {
        Vec::from_iter(desk.client.whole.settings().keys.iter().map(|(name, key)| format!("{name} {key}")))
    };
    desk.press("key:wheel_use");
    desk.tap("U");
    assert_eq!(keys(&desk), ["wheel_use U"], "the lookup has that key only in screens");
    desk.press("key:wheel");
    desk.tap("W");
    assert_eq!(keys(&desk), ["forward R", "making W", "wheel W", "wheel_use U"]);
}

#[test]
fn the_grid_has_every_cell_of_every_page_and_a_sheet_that_drains_downward() {
    let mut desk = desk_with("own0 wand 1");
    let grid = |desk: &Desk, element: &str| {
        desk.client.whole.interface().hud().page_of("wheel.selection").unwrap().page.area_of(element).unwrap()
    };
    let (whole, cell) = (grid(&desk, "hud_element"), grid(&desk, "cell[3]"));
    assert_eq!(
        (whole.size(), whole.centre().y, grid(&desk, "cell[4]").min),
        (Vec2::new(94.0, 142.0), 120.0, whole.min + Vec2::Y * 24.0)
    );

    let sheet_after = |desk: &mut Desk, time| {
        let swatches = desk.pass(time).pop().unwrap().swatches;
        swatches.into_iter().find(|it| it.color == [255, 255, 255, 128]).map(|it| it.corners)
    };
    desk.key("V", true);
    let [top, bottom] = sheet_after(&mut desk, 1000).unwrap();
    assert!((bottom.y - top.y - 8.0).abs() < 0.9 && bottom == cell.centre() + 8.0, "half of two seconds is left");
    assert_eq!(sheet_after(&mut desk, 1100), None);
}
