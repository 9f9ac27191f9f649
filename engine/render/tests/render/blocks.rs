//! Shade, translucency, liquids and cracks.

use glam::IVec3;
use packwright_client::Camera;
use packwright_world::Bounds;

use crate::stage::*;

#[test]
fn a_floor_is_fully_lit_in_the_open_and_darker_against_a_wall() {
    let mut stage = Stage::new();
    stage.fill([9, 1, 7], [9, 1, 9], "white");
    let [open, half_way, beside] = [7.5, 8.5, 8.95].map(|x| stage.floor_at(x, 8.5, NOON)[0]);
    assert!(open == 255 && open > half_way && half_way > beside, "{open} {half_way} {beside}");
}

#[test]
fn half_clear_black_halves_what_is_behind_it_once_for_each_cube() {
    let mut stage = Stage::new();
    stage.set([8, 3, 8], "smoke");
    assert!(stage.floor_at(8.5, 8.5, NOON)[0].abs_diff(127) <= 1);
    stage.set([8, 2, 8], "smoke");
    assert!(stage.floor_at(8.5, 8.5, NOON)[0] < 100);
}

#[test]
fn a_liquid_is_one_surface_however_deep_and_from_either_side() {
    let mut stage = Stage::new();
    let upward = Camera { field_of_view: 0.01, ..looking([8.5, 1.5, 8.5], UP) };
    let sky = middle(&stage.picture(upward, |_| {}));
    stage.fill([6, 1, 6], [10, 3, 10], "water");
    assert!(stage.floor_at(8.5, 8.5, NOON)[0].abs_diff(127) <= 1);
    let from_below = middle(&stage.picture(upward, |_| {}));
    assert!(from_below[2].abs_diff(sky[2] / 2) <= 1, "{from_below:?} {sky:?}");
}

#[test]
fn cracks_spread_over_the_outlined_block_alone() {
    let mut stage = Stage::new();
    let camera = Camera { field_of_view: 2.0 * 0.5_f32.atan(), ..looking([8.5, 3.0, 8.5], DOWN) };
    let [whole, begun, nearly] = [0.0, 0.2, 0.95].map(|cracks| {
        let outline = Some((ORIGIN + IVec3::new(8, 0, 8), Bounds::CELL));
        stage.picture(camera, |scene| (scene.outline, scene.cracks) = (outline, cracks))
    });
    let dark = [&whole, &begun, &nearly].map(|picture| pixels_where(picture, |[red, ..]| red < 128).len());
    assert!(dark[0] < dark[1] && dark[1] < dark[2], "{dark:?}");
    // The view is two blocks high.
    let is_on_block = |pixel: &glam::UVec2| (pixel.as_ivec2() - SIZE.as_ivec2() / 2).abs().max_element() <= 23;
    assert!(differences(&whole, &nearly).iter().all(is_on_block));
}
