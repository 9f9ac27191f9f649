//! The order of translucent faces. `rose` and `jade` are pure red and pure green, each half clear.

use glam::DVec3;
use packwright_client::Camera;
use packwright_render::Mesher;

use crate::stage::*;

/// Each face gives half of the colour, and halves all that is behind it. `faces` go from the eye outward.
#[track_caller]
fn assert_blend(shown: [u8; 3], faces: &[&str]) {
    let behind = |so_far: DVec3, face: &&str| {
        let colour = match *face {
            "rose" => DVec3::X,
            _ => DVec3::Y,
        };
        so_far.lerp(colour * 255.0, 128.0 / 255.0)
    };
    let expected = faces.iter().rev().fold(DVec3::ZERO, behind);
    assert!(DVec3::from(shown.map(f64::from)).abs_diff_eq(expected, 2.0), "{shown:?} is not {expected}: {faces:?}");
}

fn seen_from(stage: &mut Stage, eye: [f64; 3], direction: [f32; 3]) -> [u8; 3] {
    middle(&stage.picture(Camera { field_of_view: 0.01, ..looking(eye, direction) }, |_| {}))
}

#[test]
fn a_row_of_cubes_blends_in_order_from_either_end_within_and_across_sections() {
    for mesher in [Mesher::Cpu, Mesher::Gpu] {
        let mut stage = Stage::with(mesher);
        let row = [(0, "black"), (12, "rose"), (13, "rose"), (14, "jade"), (17, "rose"), (19, "jade"), (31, "black")];
        row.into_iter().for_each(|(x, block)| stage.set([x, 5, 8], block));
        let (west, east) = ([-1.0, 0.0, 0.0], EAST);
        assert_blend(seen_from(&mut stage, [3.5, 5.5, 8.5], east), &["rose", "rose", "jade", "rose", "jade"]);
        assert_blend(seen_from(&mut stage, [28.5, 5.5, 8.5], west), &["jade", "rose", "jade", "rose", "rose"]);
        assert_blend(seen_from(&mut stage, [15.5, 5.5, 8.5], west), &["jade", "rose", "rose"]);
        assert_blend(seen_from(&mut stage, [15.5, 5.5, 8.5], east), &["rose", "jade"]);
        let counts = stage.renderer.counts();
        assert_eq!([counts.meshed_on_cpu, counts.meshed_on_gpu], if mesher == Mesher::Cpu { [2, 0] } else { [0, 2] });
    }
}

#[test]
fn faces_of_different_sides_blend_in_order() {
    let mut stage = Stage::new();
    stage.fill([0, 0, 0], [15, 0, 15], "black");
    stage.set([5, 3, 8], "rose");
    stage.set([7, 1, 8], "jade");
    // It goes in by the west side of the one, and by the top of the other.
    assert_blend(seen_from(&mut stage, [2.0, 6.6, 8.5], [1.0, -0.9, 0.0]), &["rose", "jade"]);
    stage.set([5, 3, 8], "jade");
    stage.set([7, 1, 8], "rose");
    assert_blend(seen_from(&mut stage, [2.0, 6.6, 8.5], [1.0, -0.9, 0.0]), &["jade", "rose"]);
}

#[test]
fn what_a_block_encloses_is_behind_its_shell_whichever_the_model_lists_first() {
    let mut stage = Stage::new();
    stage.set([8, 0, 8], "black");
    for block in ["shell_first", "core_first"] {
        stage.set([8, 2, 8], block);
        assert_blend(seen_from(&mut stage, [8.5, 9.0, 8.5], DOWN), &["rose", "jade"]);
    }
}

#[test]
fn faces_are_sorted_again_only_when_the_eye_passes_them() {
    let mut stage = Stage::new();
    stage.fill([10, 5, 8], [12, 5, 8], "rose");
    let mut sorts_after = |eye: [f64; 3]| {
        stage.picture(looking(eye, DOWN), |_| {});
        stage.renderer.counts().sorted
    };
    let walk = [[2.0, 12.0, 8.5], [2.9, 12.3, 8.1], [7.0, 30.0, 8.9], [11.2, 30.0, 8.5], [11.8, 9.0, 8.5]];
    assert_eq!(walk.map(&mut sorts_after), [1, 1, 1, 2, 2]);
}
