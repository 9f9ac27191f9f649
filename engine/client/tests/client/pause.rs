//! The pause menu, its settings, and the keys that reach the game.

use glam::Vec2;
use packwright_client::{Input, Settings};

use crate::fixture::{Desk, plain_and};

fn paused() -> Desk {
    let mut desk = Desk::sit(plain_and(""), 0);
    desk.tap("Escape");
    desk
}

impl Desk {
    fn walks_north_with(&mut self, key: &str) -> bool {
        let from = self.feet();
        self.tap(key);
        self.feet().z < from.z
    }

    fn keys(&self) -> Vec<(&str, &str)> {
        self.client.whole.settings().keys.iter().map(|(name, key)| (&**name, &**key)).collect()
    }
}

#[test]
fn escape_and_a_lost_focus_pause_and_the_buttons_resume_and_quit() {
    let mut desk = paused();
    assert!(!desk.client.whole.holds_pointer() && !desk.walks_north_with("W"));
    desk.press("resume");
    assert!(desk.client.whole.holds_pointer() && desk.walks_north_with("W"));
    desk.key("W", true);
    desk.input(Input::FocusLost);
    assert!(!desk.client.whole.holds_pointer() && !desk.walks_north_with("Escape"), "the held key is forgotten");
    desk.tap("E");
    desk.tap("Escape");
    assert!(desk.client.whole.holds_pointer(), "it closes a menu before it pauses");
    desk.tap("Escape");
    assert!(!desk.client.whole.wants_to_quit());
    desk.press("quit");
    assert!(desk.client.whole.wants_to_quit());
}

#[test]
fn settings_step_within_their_ranges_and_take_effect() {
    let mut desk = paused();
    desk.client.whole.set_settings(Settings { field_of_view: 105, sensitivity: 190, ..Settings::default() });
    let columns = |desk: &Desk| desk.replica().world().positions().iter().filter(|it| it.y == 0).count();
    assert_eq!(columns(&desk), 9);
    for element in
        ["more:field_of_view", "more:field_of_view", "more:sensitivity", "less:view_distance", "more:view_distance"]
    {
        desk.press(element);
    }
    let expected = Settings { view_distance: Some(2), field_of_view: 110, sensitivity: 200, ..Settings::default() };
    assert_eq!((desk.client.whole.settings(), columns(&desk)), (&expected, 21));
    desk.tap("Escape");
    desk.input(Input::Look(Vec2::new(100.0, 0.0)));
    let camera = desk.frame().camera;
    assert_eq!((camera.field_of_view, camera.horizon), (110f32.to_radians(), 32.0));
    assert!((camera.direction.x.atan2(-camera.direction.z) - 0.5).abs() < 1e-5);

    assert_eq!(expected.check(), Ok(()));
    assert_eq!(Settings { field_of_view: 5, ..expected }.check(), Err("`field_of_view` must be from 40 to 110".into()));
}

#[test]
fn a_key_can_be_rebound_swaps_with_its_holder_and_can_be_reset() {
    let mut desk = paused();
    for (element, key) in [("key:forward", "K"), ("key:jump", "Escape"), ("key:drop", "E")] {
        desk.press(element);
        desk.tap(key);
    }
    assert_eq!(desk.keys(), [("drop", "E"), ("forward", "K"), ("inventory", "Q")]);
    desk.tap("Escape");
    assert_eq!(["W", "K", "ArrowUp"].map(|key| desk.walks_north_with(key)), [false, true, true]);
    desk.tap("Q");
    assert!(desk.replica().menu().is_some());
    ["Q", "Escape"].into_iter().for_each(|key| desk.tap(key));
    desk.press("reset_keys");
    assert_eq!(desk.keys(), []);
}

#[test]
fn a_key_that_is_rebound_while_it_is_down_does_not_stick() {
    let mut desk = paused();
    desk.key("W", true);
    desk.press("key:forward");
    desk.tap("Escape");
    desk.press("key:back");
    desk.key("W", true);
    desk.key("W", false);
    assert!(!desk.walks_north_with("Escape"));
}

#[test]
fn the_command_line_takes_the_keys_and_a_double_jump_then_flies() {
    let mut desk = Desk::sit(plain_and(""), 0);
    ["/", "mode creativew"].into_iter().for_each(|text| desk.input(Input::Text(text.into())));
    assert!(!desk.walks_north_with("W"));
    ["Backspace", "Enter"].into_iter().for_each(|key| desk.tap(key));
    for is_down in [true, false, true] {
        desk.key("Space", is_down);
        desk.pass(100);
    }
    desk.pass(1000);
    assert!(desk.feet().y > 47.0, "{}", desk.feet());
}
