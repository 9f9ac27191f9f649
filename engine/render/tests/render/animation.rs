//! Animated textures. `film` is a strip of a red, a green and a blue frame.

use glam::Vec2;
use packwright_client::{Camera, Icon, Layer};

use crate::stage::*;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// With a floor of `film`.
fn stage_with(animation: &str) -> Stage {
    let mut stage = Stage::new();
    stage.generation = pack_with(CONTENT, animation);
    stage.fill([0, 0, 0], [31, 0, 15], "film");
    stage
}

/// The middle of that tick.
fn seconds_at(tick: u32) -> f64 {
    (f64::from(tick) + 0.5) / 20.0
}

fn floor_from(height: f64, stage: &mut Stage, tick: u32) -> [u8; 3] {
    let camera = Camera { horizon: 10_000.0, ..looking([16.0, height, 8.0], DOWN) };
    middle(&stage.picture(camera, |scene| scene.atmosphere.seconds = seconds_at(tick)))
}

#[test]
fn frames_follow_their_own_times_at_every_distance_with_no_remesh() {
    let mut stage = stage_with(r#"{ "frametime": 2, "frames": [2, { "index": 0, "time": 3 }, 1] }"#);
    floor_from(3.0, &mut stage, 0);
    let before = stage.renderer.counts();
    // A pixel is 1/66 of the height across, so each of these reads the next mip level.
    for height in [4.0, 9.0, 17.0, 34.0, 70.0] {
        let shown = [0, 1, 2, 3, 4, 5, 6, 7, 7_000_002].map(|tick| floor_from(height, &mut stage, tick));
        assert_eq!(shown, [BLUE, BLUE, RED, RED, RED, GREEN, GREEN, BLUE, RED], "from {height}");
    }
    assert_eq!(stage.renderer.counts().meshed_on_cpu, before.meshed_on_cpu);
    stage.set([16, 0, 8], "white");
    assert_eq!(stage.floor_at(16.5, 8.5, NOON), [255; 3], "its neighbours in the atlas are as they were");
}

#[test]
fn an_interpolated_frame_fades_into_the_next_and_the_last_into_the_first() {
    let mut stage = stage_with(r#"{ "frametime": 4, "interpolate": true }"#);
    let shown = [0, 1, 2, 4, 11].map(|tick| floor_from(3.0, &mut stage, tick));
    assert_eq!(shown, [RED, [191, 64, 0], [128, 128, 0], GREEN, [191, 0, 64]]);
}

#[test]
fn an_icon_is_animated_and_a_reload_does_not_set_it_back() {
    let mut stage = stage_with("{}");
    let icon_at = |stage: &mut Stage, tick| {
        let (item, centre) = (stage.item("reel"), SIZE.as_vec2() / 2.0 + Vec2::X);
        middle(&stage.picture(looking([8.0, 3.0, 8.0], UP), |scene| {
            let icons = vec![Icon { item, amount: 1, condition: None, centre, size: 32.0, clip: None }];
            (scene.layers, scene.atmosphere.seconds) = (vec![Layer { icons, ..Layer::default() }], seconds_at(tick));
        }))
    };
    assert_eq!([0, 1, 2, 4].map(|tick| icon_at(&mut stage, tick)), [RED, GREEN, BLUE, GREEN]);
    stage.generation = pack_with(CONTENT, r#"{ "frametime": 1 }"#);
    assert_eq!(icon_at(&mut stage, 4), GREEN);
}
