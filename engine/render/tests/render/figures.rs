//! Items and creatures in the world, the hand, and icons.

use glam::{Affine3A, UVec2, Vec2, Vec3};
use packwright_client::{Camera, Figure, Hand, Icon, Layer, Shape};

use crate::stage::*;

/// Its middle is `at`.
fn figure(shape: Shape, at: [f64; 3]) -> Figure {
    Figure { shape, at: point(at), pose: Affine3A::from_translation(Vec3::splat(-0.5)) }
}

fn beast(stage: &Stage) -> Shape {
    Shape::Creature(stage.generation.creatures.find("t:beast"))
}

#[test]
fn a_figure_of_a_cube_looks_like_that_block_near_and_in_the_fog() {
    for horizon in [100.0, 9.0] {
        let (mut stage, camera) = (Stage::new(), Camera { horizon, ..looking([4.0, 12.5, 5.0], [4.5, -4.0, 3.5]) });
        let cube = figure(Shape::Item(stage.item("red")), [8.5; 3]);
        let [nothing, as_figure] = [vec![], vec![cube]].map(|all| stage.picture(camera, |scene| scene.figures = all));
        stage.set([8; 3], "red");
        let as_block = stage.picture(camera, |_| {});
        let covered = differences(&nothing, &as_figure);
        let is_alike = |at: &UVec2| (0..3).all(|n| as_block[(at.x, at.y)][n].abs_diff(as_figure[(at.x, at.y)][n]) < 6);
        assert!(covered.len() > 80 && covered.iter().filter(|at| !is_alike(at)).count() < 4, "{horizon}");
    }
}

#[test]
fn a_figure_is_hidden_by_a_wall_and_lit_by_where_it_stands() {
    let mut stage = Stage::new();
    let figures = vec![figure(beast(&stage), [12.5, 3.5, 8.5])];
    let view = |stage: &mut Stage| {
        middle(&stage.picture(looking([5.0, 3.5, 8.5], EAST), |scene| scene.figures = figures.clone()))
    };
    let outdoors = view(&mut stage);
    stage.build_room();
    let dark = view(&mut stage);
    stage.set([12, 1, 8], "lamp");
    let lamplit = view(&mut stage);
    assert!([outdoors, dark, lamplit].iter().all(|[red, green, _]| *red == 0 && *green > 0));
    assert!(outdoors[1] > lamplit[1] && lamplit[1] > 4 * dark[1], "{outdoors:?} {lamplit:?} {dark:?}");
    stage.set([9, 3, 8], "red");
    assert!(is_red(view(&mut stage)));
}

#[test]
fn each_of_thousands_of_figures_has_its_own_shape_and_place() {
    let mut stage = Stage::new();
    let shapes = [Shape::Item(stage.item("red")), beast(&stage)];
    let kind = |x: u32, z: u32| usize::from((x * 7 + z * z).is_multiple_of(3));
    let grid = || (0..70).flat_map(|x| (0..40).map(move |z| (x, z)));
    // Their tops are at y = 20, and each is two pixels across.
    let figures = grid().map(|(x, z)| figure(shapes[kind(x, z)], [x.into(), 19.5, z.into()])).collect();
    let field_of_view = 2.0 * (SIZE.y as f32 / 4.0 / 400.0).atan();
    let camera = Camera { field_of_view, horizon: 1000.0, ..looking([35.0, 420.0, 20.0], [0.0, -1.0, -0.0001]) };
    let picture = stage.picture(camera, |scene| scene.figures = figures);
    assert!(grid().all(|(x, z)| picture[(SIZE.x / 2 + 2 * x - 70, SIZE.y / 2 + 2 * z - 40)][kind(x, z)] == 255));
}

#[test]
fn what_is_unknown_is_a_placeholder() {
    let mut stage = Stage::new();
    let camera = looking([8.5, 8.5, 12.0], [0.0, 0.0, -1.0]);
    let nothing = stage.picture(camera, |_| {});
    for shape in [Shape::Item(None.into()), Shape::Creature(None)] {
        assert!(stage.picture(camera, |scene| scene.figures = vec![figure(shape, [8.5; 3])]) != nothing);
    }
}

#[test]
fn the_hand_is_in_the_lower_right_whatever_the_view_and_never_in_a_wall() {
    let mut stage = Stage::new();
    stage.fill([9, 1, 4], [9, 6, 12], "white");
    for name in ["red", "dab"] {
        let item = stage.item(name);
        let mut covered = |camera, swing| {
            pixels_where(&stage.picture(camera, |scene| scene.hand = Some(Hand { item, swing })), is_red)
        };
        let against_wall = looking([8.8, 3.5, 8.5], EAST);
        let at_rest = covered(against_wall, 0.0);
        assert!(at_rest.len() > 200 && at_rest.iter().all(|pixel| pixel.cmpgt(SIZE / 2).all()), "{name}");
        let elsewhere = Camera { field_of_view: 0.6, ..looking([3.0, 9.0, 3.0], [-1.0, 0.7, 0.3]) };
        assert!(covered(elsewhere, 0.0).len().abs_diff(at_rest.len()) < 5);
        assert!(covered(against_wall, 0.4) != at_rest);
        assert!(covered(against_wall, 1.0).len().abs_diff(at_rest.len()) < 5);
    }
}

#[test]
fn a_reload_gives_a_held_item_its_own_pose_and_a_creature_its_new_model() {
    let mut stage = Stage::new();
    let (camera, hand) = (looking([5.0, 3.5, 8.5], EAST), Hand { item: stage.item("dab"), swing: 0.0 });
    let posed = "dab = { display.firstperson_righthand = { translation = [-18, 16, 0], scale = [0.2, 0.2, 0.2] },";
    stage.generation = pack(&CONTENT.replace("dab = {", posed));
    let covered = pixels_where(&stage.picture(camera, |scene| scene.hand = Some(hand)), is_red);
    assert!(!covered.is_empty() && covered.iter().all(|pixel| pixel.cmplt(SIZE / 2).all()));

    let figures = vec![figure(beast(&stage), [12.5, 3.5, 8.5])];
    let reds = [CONTENT, &CONTENT.replace("model = 'green'", "model = 'white'")].map(|content| {
        stage.generation = pack(content);
        middle(&stage.picture(camera, |scene| scene.figures = figures.clone()))[0]
    });
    assert!(reds[0] == 0 && reds[1] > 128, "{reds:?}");
}

#[test]
fn a_durability_bar_is_as_long_as_what_is_left() {
    let mut stage = Stage::new();
    let item = stage.item("white");
    let [unused, full, half, spent] = [None, Some(1.0), Some(0.5), Some(0.05)].map(|condition| {
        let icons = vec![Icon { item, amount: 1, condition, centre: Vec2::splat(40.0), size: 64.0, clip: None }];
        stage.picture(looking([8.0, 3.0, 8.0], DOWN), |scene| scene.layers = vec![Layer { icons, ..Layer::default() }])
    });
    let length = |picture| pixels_where(picture, |[red, green, blue]| red.max(green) > 150 && blue < 60).len();
    assert!(length(&unused) == 0 && length(&full) == 2 * length(&half) && length(&spent) > 0);
    let is_greenish = |[red, green, blue]: [u8; 3]| green > red && blue < 60;
    assert!(pixels_where(&full, is_greenish).len() == length(&full) && pixels_where(&spent, is_greenish).is_empty());
}
