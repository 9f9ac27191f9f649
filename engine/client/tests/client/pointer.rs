//! Slot gestures as a hand makes them, with the mouse and keys of a whole client.

use glam::Vec2;
use packwright_client::{
    Button::{self, Primary, Secondary},
    Input,
};

use crate::fixture::{AHEAD, Desk, plain_and};

fn at(block: &str, layout: &str) -> Desk {
    let mut desk = Desk::sit(plain_and(""), 0);
    desk.set_block(AHEAD, block);
    desk.settle();
    desk.click(Secondary);
    desk.lay_out(layout);
    desk.settle();
    desk
}

impl Desk {
    /// Leaves the button down.
    fn drag(&mut self, button: Button, slots: &[&str]) {
        self.point_at(slots[0]);
        self.input(Input::Press(button));
        slots.iter().for_each(|slot| self.point_at(slot));
        self.frame();
    }

    fn let_go(&mut self, button: Button) -> String {
        self.input(Input::Release(button));
        self.settle();
        self.layout()
    }

    fn click_on(&mut self, slot: &str, button: Button) -> String {
        self.point_at(slot);
        self.click(button);
        self.layout()
    }
}

#[test]
fn each_button_picks_up_and_puts_down_and_shift_sends() {
    let mut desk = at("chest", "items0 coal 9");
    assert_eq!(desk.click_on("items0", Secondary), "items0 coal 4, cursor coal 5");
    assert_eq!(desk.click_on("own0", Secondary), "items0 coal 4, own0 coal 1, cursor coal 4");
    assert_eq!(desk.click_on("own0", Primary), "items0 coal 4, own0 coal 5");
    desk.key("ShiftLeft", true);
    assert_eq!(desk.click_on("own0", Primary), "items0 coal 9");
}

#[test]
fn a_drag_shows_its_outcome_and_spreads_when_it_ends() {
    let mut desk = at("chest", "cursor coal 11");
    desk.drag(Primary, &["items0", "items1", "items0", "items2"]);
    assert_eq!(desk.frame().icons.iter().map(|it| it.amount).collect::<Vec<_>>(), [3, 3, 3, 2]);
    assert_eq!(desk.layout(), "cursor coal 11");
    assert_eq!(desk.let_go(Primary), "items0 coal 3, items1 coal 3, items2 coal 3, cursor coal 2");
    desk.drag(Secondary, &["items2", "own0", "own1"]);
    assert_eq!(desk.let_go(Secondary), "items0 coal 3, items1 coal 3, items2 coal 4, own0 coal 1");
}

#[test]
fn the_other_button_calls_a_drag_off() {
    let mut desk = at("chest", "cursor coal 11");
    desk.drag(Primary, &["items0", "items1"]);
    desk.click(Secondary);
    assert_eq!(desk.let_go(Primary), "cursor coal 11");
}

#[test]
fn the_first_click_after_a_reload_that_renumbers_the_menus_counts() {
    let mut desk = at("chest", "cursor coal 11");
    let before = desk.replica().menu().unwrap().menu;
    desk.server.reload(plain_and("screen.bin.page = 'blank.html'\nmenu.bin.screen = 'bin'"));
    desk.settle();
    assert_ne!(desk.replica().menu().unwrap().menu, before);
    assert_eq!(desk.click_on("items0", Primary), "items0 coal 11");
}

#[test]
fn two_quick_clicks_gather_and_two_slow_ones_do_not() {
    let mut desk = at("chest", "items0 coal 9, own20 coal 5");
    desk.click_on("items0", Primary);
    assert_eq!(desk.click_on("items0", Primary), "items0 coal 9, own20 coal 5");
    desk.quick_click(Primary);
    assert_eq!(desk.click_on("items0", Primary), "cursor coal 14");
}

#[test]
fn two_quick_clicks_on_a_result_craft_twice_and_leave_the_rest() {
    let mut desk = at("crafting_table", "grid4 log 5, own0 planks 7");
    desk.point_at("result");
    desk.quick_click(Primary);
    assert_eq!(desk.click_on("result", Primary), "grid4 log 3, own0 planks 7, cursor planks 8");
}

#[test]
fn a_click_beside_the_window_drops_and_one_on_its_frame_does_not() {
    let mut desk = at("chest", "cursor coal 9");
    let corner = desk.screen().page.area_of("panel").unwrap().min;
    let clicks = [
        (corner + 1.0, Primary, "cursor coal 9"),
        (Vec2::ONE, Secondary, "cursor coal 8, ground coal 1"),
        (Vec2::ONE, Primary, "ground coal 9"),
    ];
    for (position, button, expected) in clicks {
        desk.input(Input::Pointer(position));
        desk.click(button);
        assert_eq!(desk.layout(), expected);
    }
}

#[test]
fn number_keys_and_the_drop_key_act_on_the_slot_under_the_pointer_or_else_on_the_hand() {
    let mut desk = at("chest", "items3 coal 9, own1 dirt 4");
    desk.point_at("items3");
    desk.tap("2");
    desk.tap("Q");
    assert_eq!(desk.layout(), "items3 dirt 3, own1 coal 9, ground dirt 1");
    desk.key("ShiftLeft", true);
    desk.tap("Q");
    desk.key("ShiftLeft", false);
    assert_eq!(desk.layout(), "own1 coal 9, ground dirt 4");
    ["E", "2", "Q"].into_iter().for_each(|key| desk.tap(key));
    assert_eq!((desk.replica().menu(), desk.replica().character().held().amount), (None, 8));
    for (steps, selected) in [(-2, 8), (i32::MAX, 0)] {
        desk.input(Input::Scroll(steps));
        assert_eq!(desk.replica().character().stance.selected, selected);
    }
}
