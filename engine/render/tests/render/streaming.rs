//! A frame's share of the work, reloads, and what is held and drawn.

use std::sync::Arc;

use glam::{IVec2, IVec3};
use packwright_client::{Camera, Meshing, Scene, SectionWork};
use packwright_content::StateId;
use packwright_mesh::{Baked, Plan};
use packwright_world::{HEIGHT_IN_SECTIONS, Section, cell_offset};

use crate::stage::*;

const HOME: IVec3 = IVec3::new(ORIGIN.x / 16, 0, ORIGIN.z / 16);
const EYE: [f64; 3] = [8.5, 20.0, 8.5];

fn disc(radius: i32) -> Vec<IVec2> {
    let square = (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |z| IVec2::new(x, z)));
    square.filter(|offset| offset.length_squared() <= radius * radius).collect()
}

/// Loads columns, counted from the stage's first, that are white up to `height`. None unloads them.
fn load(stage: &mut Stage, offsets: &[IVec2], height: Option<i32>) {
    let white = stage.generation.find_typed_state("white").unwrap();
    let columns: Vec<_> = offsets.iter().map(|offset| offset + IVec2::new(HOME.x, HOME.z)).collect();
    for position in columns.iter().flat_map(|at| (0..HEIGHT_IN_SECTIONS).map(|y| IVec3::new(at.x, y, at.y))) {
        let Some(height) = height.map(|height| height - position.y * 16) else {
            stage.world.remove(position);
            continue;
        };
        let state_at = |y: i32| if y < height { white } else { StateId::AIR };
        let section = match height {
            1..16 => Section::from_fn(|index| state_at(cell_offset(index).y)),
            _ => Section::filled(state_at(0)),
        };
        stage.world.insert(position, section);
    }
    stage.meshing.mark(&columns, &[]);
}

/// What one frame meshes, from the stage's first section.
fn meshed(work: &SectionWork) -> Vec<IVec3> {
    work.plans.iter().map(|plan| plan.position() - HOME).collect()
}

fn overhead() -> Camera {
    looking(EYE, DOWN)
}

fn recoloured(texture: &str) -> Arc<packwright_content::Generation> {
    pack(&CONTENT.replace("white = {}", &format!("white.model = 'block/{texture}'")))
}

#[test]
fn a_frame_does_a_bounded_share_nearest_first_and_all_of_them_do_what_waiting_does() {
    let (mut streamed, mut waited) = (Stage::new(), Stage::new());
    for stage in [&mut streamed, &mut waited] {
        load(stage, &disc(5), Some(3));
        stage.set([12, 3, 8], "lamp");
    }
    let (camera, mut order) = (looking(EYE, [1.0, -0.5, 0.2]), Vec::new());
    while !streamed.meshing.is_done() {
        let (_, work) = streamed.frame(camera);
        assert!(
            work.plans.len().max(work.relit.iter().flat_map(|(_, light)| light).count()) <= Meshing::SECTIONS_PER_FRAME
        );
        order.extend(meshed(&work));
    }
    assert_eq!(order.len(), disc(5).len(), "each is meshed once");
    assert!(order.is_sorted_by_key(|at| at.abs().max_element() > 1), "{order:?}");
    assert!(order[order.len() - 1].length_squared() == 25);
    assert!(streamed.frame(camera).0 == waited.picture(camera, |_| {}));
}

#[test]
fn an_edit_shows_in_the_next_frame_however_much_else_is_waiting() {
    let mut stage = Stage::new();
    load(&mut stage, &disc(8), Some(3));
    stage.frame(overhead());
    stage.set([8, 3, 8], "red");
    stage.set([120, 3, 8], "red");
    let (picture, work) = stage.frame(overhead());
    assert!(is_red(middle(&picture)) && meshed(&work).contains(&IVec3::new(7, 0, 0)) && !stage.meshing.is_done());
}

#[test]
fn an_edit_remeshes_only_the_sections_that_its_cell_touches() {
    let mut stage = Stage::new();
    load(&mut stage, &disc(2), Some(3));
    stage.picture(overhead(), |_| {});
    let mut meshed_by = |cell| {
        stage.set(cell, "red");
        let mut all: Vec<_> = meshed(&stage.frame(overhead()).1).iter().map(|at| [at.x, at.z]).collect();
        all.sort_unstable();
        all
    };
    assert_eq!(meshed_by([14, 3, 1]), [[0, 0]]);
    assert_eq!(meshed_by([15, 3, 8]), [[0, 0], [1, 0]]);
    assert_eq!(meshed_by([0, 3, 0]), [[-1, -1], [-1, 0], [0, -1], [0, 0]]);
}

#[test]
fn a_wall_toward_a_missing_neighbour_appears_when_that_arrives_and_goes_with_it() {
    let mut stage = Stage::new();
    load(&mut stage, &[IVec2::X], None);
    load(&mut stage, &[IVec2::ZERO], Some(3));
    let quads = |stage: &mut Stage| {
        stage.settle(overhead());
        stage.renderer.records(HOME).unwrap().len()
    };
    assert_eq!(quads(&mut stage), 16 * 16);
    load(&mut stage, &[IVec2::X], Some(0));
    assert_eq!(quads(&mut stage), 16 * 16 + 16 * 3);
    load(&mut stage, &[IVec2::X], None);
    assert_eq!(quads(&mut stage), 16 * 16);
}

#[test]
fn what_is_unloaded_is_freed() {
    let mut stage = Stage::new();
    load(&mut stage, &disc(2), Some(3));
    stage.settle(overhead());
    assert_eq!(stage.renderer.counts().held, disc(2).len());
    load(&mut stage, &disc(2), None);
    stage.frame(overhead());
    assert_eq!((stage.renderer.counts().held, stage.renderer.counts().held_bytes), (0, 0));
}

#[test]
fn the_old_bake_is_drawn_until_its_sections_are_replaced_and_is_then_let_go() {
    let mut stage = Stage::new();
    load(&mut stage, &disc(5), Some(3));
    let camera = Camera { horizon: 1000.0, ..looking([8.5, 70.0, 8.5], DOWN) };
    let (white, old) = (stage.picture(camera, |_| {}), Arc::downgrade(stage.meshing.baked()));
    let floor = pixels_where(&white, |colour| colour == [255; 3]).len();
    stage.generation = recoloured("red");
    assert!(stage.frame(camera).0 == white && !stage.meshing.is_done());
    let mut reds = Vec::new();
    while !stage.meshing.is_done() {
        let picture = stage.frame(camera).0;
        reds.push(pixels_where(&picture, |colour| colour == [255, 0, 0]).len());
        assert_eq!(reds[reds.len() - 1] + pixels_where(&picture, |colour| colour == [255; 3]).len(), floor);
    }
    assert!(reds.is_sorted() && reds.iter().any(|red| (1..floor).contains(red)) && reds.ends_with(&[floor]));
    assert!(old.upgrade().is_none());
}

#[test]
fn a_bake_that_a_later_reload_overtakes_is_never_drawn() {
    let mut stage = Stage::new();
    stage.settle(overhead());
    let (overtaken, last) = (recoloured("red"), recoloured("green"));
    stage.generation = overtaken.clone();
    stage.frame(overhead());
    stage.generation = last;
    assert!(!is_red(middle(&stage.frame(overhead()).0)));
    // The baker holds its generation until it has finished.
    while Arc::strong_count(&overtaken) > 1 {
        std::thread::yield_now();
    }
    while !stage.meshing.is_done() {
        assert!(!is_red(middle(&stage.frame(overhead()).0)));
    }
    assert_eq!(middle(&stage.frame(overhead()).0), [0, 255, 0]);
}

#[test]
fn a_plan_of_an_old_bake_or_revision_uploads_nothing() {
    let mut stage = Stage::new();
    let old_bake = Baked::new(&stage.generation);
    stage.generation = recoloured("green");
    let before = (stage.picture(overhead(), |_| {}), stage.renderer.counts());
    let (rock, air) =
        (Section::filled(stage.generation.find_typed_state("red").unwrap()), Section::filled(StateId::AIR));
    let sections = std::array::from_fn(|nth| Some(if nth == 13 { &rock } else { &air }));
    let baked = stage.meshing.baked();
    let plans = vec![Plan::new(&old_bake, HOME, u64::MAX, &sections), Plan::new(baked, HOME, 0, &sections)];
    let scene = Scene::of_blocks(baked, SectionWork { plans, ..SectionWork::default() }, Some(overhead()));
    assert!((stage.renderer.picture(&scene, SIZE).unwrap(), stage.renderer.counts()) == before);
}

#[test]
fn a_recipe_edit_causes_no_bake_and_no_work() {
    let mut stage = Stage::new();
    let with_recipe = |ticks: u32| {
        let recipes = format!("recipe_type.t.duration = {ticks}\nrecipe.r.type = 't'");
        pack_of([("content/a.toml", CONTENT), ("content/recipes.toml", &recipes)])
    };
    stage.generation = with_recipe(1);
    stage.settle(overhead());
    let baked = stage.meshing.baked().clone();
    stage.generation = with_recipe(2);
    let (_, work) = stage.frame(overhead());
    assert!(work.plans.is_empty() && work.relit.is_empty() && stage.meshing.is_done());
    assert!(Arc::ptr_eq(&baked, stage.meshing.baked()));
}

#[test]
fn a_cave_is_drawn_only_once_there_is_a_way_to_see_it() {
    let mut stage = Stage::new();
    load(&mut stage, &disc(3), Some(56));
    stage.fill([6, 4, 6], [10, 6, 10], "air");
    stage.set([8, 3, 8], "red");
    let camera = Camera { field_of_view: 0.002, horizon: 1000.0, ..looking([8.5, 60.0, 8.5], DOWN) };
    stage.picture(camera, |_| {});
    assert_eq!(stage.renderer.counts().drawn, 1);
    stage.fill([8, 7, 8], [8, 55, 8], "air");
    assert!(is_red(middle(&stage.picture(camera, |_| {}))));
    assert_eq!(stage.renderer.counts().drawn, 4);
}

#[test]
fn culling_never_hides_the_end_of_a_straight_tunnel() {
    let (mut stage, mut random) = (Stage::new(), fastrand::Rng::with_seed(3));
    load(&mut stage, &disc(3), Some(64));
    for _ in 0..40 {
        let eye = glam::DVec3::new(random.f64() * 48.0 - 16.0, random.f64() * 60.0 + 2.0, random.f64() * 48.0 - 16.0);
        let target = IVec3::new(random.i32(-16..32), random.i32(2..62), random.i32(-16..32));
        let line = target.as_dvec3() + 0.5 - eye;
        for step in 0..1000 {
            let at = eye + line * f64::from(step) / 1000.0;
            stage.fill((at - 0.2).floor().as_ivec3().into(), (at + 0.2).floor().as_ivec3().into(), "air");
        }
        stage.set(target.into(), "red");
        let camera = Camera { field_of_view: 0.001, horizon: 1000.0, ..looking(eye.into(), line.as_vec3().into()) };
        assert!(is_red(middle(&stage.picture(camera, |_| {}))), "{target} from {eye}");
    }
}
