//! How light shows in the picture.

use crate::stage::*;

#[test]
fn a_sealed_room_is_dark_even_in_its_corners_until_its_roof_is_opened() {
    let mut stage = Stage::new();
    stage.build_room();
    let corner = stage.picture(looking([6.0, 3.0, 6.0], [-1.0, 0.3, -1.0]), |_| {});
    assert_eq!(pixels_where(&corner, |[red, ..]| !(1..30).contains(&red)), []);

    stage.set([14, 6, 8], "air");
    let floor = [14.5, 16.5, 20.5].map(|x| stage.floor_at(x, 8.5, NOON)[0]);
    assert!(floor[0] > 200 && floor[0] > floor[1] && floor[1] > floor[2] && floor[2] > 30, "{floor:?}");
    stage.set([14, 6, 8], "white");
    assert!(stage.floor_at(16.5, 8.5, NOON)[0] < 30);
}

#[test]
fn a_lamp_gives_warm_light_that_fades_smoothly_across_sections_and_goes_with_it() {
    let mut stage = Stage::new();
    let unlit = stage.floor_at(17.0, 8.5, MIDNIGHT);
    stage.set([12, 1, 8], "lamp");
    let floor: Vec<_> = (0..16).map(|step| stage.floor_at(14.0 + f64::from(step) / 3.0, 8.5, MIDNIGHT)).collect();
    assert!(floor.windows(2).all(|pair| pair[0][0] > pair[1][0] && pair[0][0] - pair[1][0] < 10), "{floor:?}");
    assert!(floor.iter().all(|[red, _, blue]| red > blue && *red > 2 * unlit[0]), "{floor:?}");
    stage.set([12, 1, 8], "air");
    assert_eq!(stage.floor_at(17.0, 8.5, MIDNIGHT), unlit);
}

#[test]
fn night_is_dim_but_lighter_than_a_cave_and_needs_no_work() {
    let mut stage = Stage::new();
    let night = stage.floor_at(8.5, 8.5, MIDNIGHT)[1];
    stage.picture(looking([8.0, 3.0, 8.0], DOWN), |scene| {
        assert!(scene.work.plans.is_empty() && scene.work.relit.is_empty());
    });
    stage.build_room();
    let cave = stage.floor_at(8.5, 8.5, NOON)[1];
    assert!((60..128).contains(&night) && night > 2 * cave, "{night} {cave}");
}

#[test]
fn a_face_inside_its_cell_is_lit_even_where_that_cell_stops_light() {
    let mut stage = Stage::new();
    for block in ["slab", "vat"] {
        stage.fill([7, 1, 7], [9, 1, 9], block);
        assert_eq!(stage.floor_at(8.5, 8.5, NOON), [255; 3], "{block}");
    }
}
