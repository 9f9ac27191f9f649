//! Play over a line that takes 150 ms each way.

use glam::{DVec3, IVec3};
use packwright_client::{Button, Input, Shape};
use packwright_content::StateId;
use packwright_protocol::Action;

use crate::fixture::{AHEAD, Desk, NORTH, START, join, plain_and};

const DELAY: u32 = 150;
/// A player walks 4.4 blocks a second, and there are 100 frames in one.
const STRIDE: f64 = 0.044;

fn far_away(layout: &str) -> Desk {
    let mut desk = Desk::sit(plain_and(""), DELAY);
    desk.lay_out(layout);
    desk.settle();
    desk
}

#[test]
fn walking_shows_in_the_next_frame_and_is_never_corrected() {
    for (delay, wait) in [0, DELAY].into_iter().flat_map(|delay| (0..5).map(move |frames| (delay, frames * 10))) {
        let mut desk = Desk::sit(plain_and(""), delay);
        desk.pass(wait);
        let from = desk.frame().camera.eye;
        desk.key("W", true);
        let mut eyes: Vec<DVec3> = vec![from, desk.frame().camera.eye];
        assert!(eyes[1].z < from.z && desk.ada().stance.body.feet.z == from.z, "it shows before the server knows");
        desk.key("Space", true);
        eyes.extend(desk.pass(1990).iter().map(|it| it.camera.eye));
        ["W", "Space"].into_iter().for_each(|key| desk.key(key, false));
        eyes.extend(desk.pass(1500).iter().map(|it| it.camera.eye));
        for pair in eyes.windows(2) {
            let step = pair[1] - pair[0];
            assert!((-1e-6..STRIDE + 1e-6).contains(&-step.z) && step.y.abs() < 0.1, "{delay}, {wait}: {pair:?}");
        }
        assert!((from.z - desk.feet().z - 2.0 * 4.4).abs() < 0.23, "{}", desk.feet());
        assert_eq!(desk.feet(), desk.ada().stance.body.feet);
    }
}

#[test]
fn drumming_on_a_key_at_a_wall_wins_no_extra_moves() {
    let mut desk = far_away("");
    desk.fill(START - IVec3::Z, START + IVec3::new(0, 1, -1), "stone");
    desk.settle();
    let effort = |desk: &Desk| desk.replica().character().stance.vitals.effort;
    let before = effort(&desk);
    for _ in 0..200 {
        desk.key("W", true);
        desk.frame();
    }
    assert!((40..=41).contains(&((effort(&desk) - before) / 3)), "each move of walking costs 3");
}

#[test]
fn placing_and_breaking_show_in_the_next_frame_and_are_meshed_once() {
    let mut desk = far_away("own0 glass 5");
    let cell = START - IVec3::Z * 3;
    desk.quick_click(Button::Secondary);
    let placed = desk.replica().world().get(cell);
    assert!(placed != Some(StateId::AIR) && desk.block_at(cell) == "air");
    for _ in 0..80 {
        let shown = desk.frame();
        assert_eq!((shown.remeshed, shown.icons[0].amount, desk.replica().world().get(cell)), (0, 4, placed));
    }
    assert_eq!(desk.block_at(cell), "glass");

    desk.input(Input::Press(Button::Primary));
    let frames = (1..100).find(|_| desk.frame().remeshed > 0).unwrap();
    desk.input(Input::Release(Button::Primary));
    assert!((35..=40).contains(&frames), "glass takes 8 ticks, not {frames} frames");
    assert_eq!((desk.replica().world().get(cell), &*desk.block_at(cell)), (Some(StateId::AIR), "glass"));
    assert!(desk.pass(800).iter().all(|it| it.remeshed == 0));
    assert_eq!(desk.block_at(cell), "air");
}

#[test]
fn slot_clicks_show_in_the_next_frame_and_stay() {
    let mut desk = far_away("own0 coal 9");
    desk.set_block(AHEAD, "chest");
    desk.settle();
    desk.click(Button::Secondary);
    let (own, first, second) = (desk.middle_of("own0"), desk.middle_of("items0"), desk.middle_of("items1"));
    let clicks = [
        ("own0", Button::Secondary, vec![(own, 4), (own, 5)]),
        ("items0", Button::Secondary, vec![(first, 1), (own, 4), (first, 4)]),
        ("items1", Button::Primary, vec![(first, 1), (second, 4), (own, 4)]),
    ];
    // Each click comes before the answer to the last, and the last is watched until all have been answered.
    for ((slot, button, expected), time) in clicks.into_iter().zip([100, 100, 800]) {
        desk.point_at(slot);
        desk.quick_click(button);
        for shown in desk.pass(time) {
            assert_eq!(shown.icons.iter().map(|it| (it.centre, it.amount)).collect::<Vec<_>>(), expected, "{slot}");
        }
    }
    assert_eq!(desk.layout(), "items0 coal 1, items1 coal 4, own0 coal 4");
}

#[test]
fn another_player_is_drawn_glides_between_ticks_and_is_gone_when_they_leave() {
    let mut desk = far_away("");
    let (mut other, mut track) = (join(&mut desk.server, 1), Vec::new());
    desk.settle();
    for frame in 0..250 {
        if desk.is_tick_due() && frame < 150 {
            other.act(Action::Move(NORTH)).unwrap();
        }
        let figures = desk.frame().figures;
        assert!(matches!(figures[..], [figure] if matches!(figure.shape, Shape::Creature(_))), "{figures:?}");
        track.push(figures[0].at);
    }
    for pair in track[50..150].windows(2) {
        assert!((STRIDE / 2.0..STRIDE * 1.5).contains(&(pair[0].z - pair[1].z)), "{pair:?}");
    }
    assert!(track[249].distance(desk.player(1).stance.body.feet) < 0.001);
    drop(other);
    desk.settle();
    assert!(desk.frame().figures.is_empty());
}
