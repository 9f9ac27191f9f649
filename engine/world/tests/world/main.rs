use glam::{DVec3, IVec2, IVec3, Vec3};
use packwright_content::{Generation, Side, StateId};
use packwright_loader::{Loader, PackSource};
use packwright_world::{Body, CELLS, Generator, Intent, Section, Shapes, World, aim};
use proptest::{prelude::*, test_runner::RngSeed};

const CUBE: StateId = StateId(1);
const SLAB: StateId = StateId(2);
const EAST: Intent = Intent { forward: 0, right: 1, jump: false, sink: false, fly: false, yaw: 0.0, pitch: 0.0 };

fn generation() -> std::sync::Arc<Generation> {
    let content = "block = { cube = {}, slab.model = 'block/slab' }\nterrain.t = { rock = 'cube', relief = 40 }";
    let files = [("pack.toml", "format = 1\nid = 't'\nversion = '1.0.0'"), ("content/a.toml", content)];
    Loader::default().load(&[PackSource::from_files("t", files)]).generation.unwrap()
}

/// One section with a floor, and `state` on it at x = 5.
fn floor_with(state: StateId) -> World {
    let mut world = World::default();
    world.insert(IVec3::ZERO, Section::from_fn(|index| if index < 256 { CUBE } else { StateId::AIR }));
    world.set(IVec3::new(5, 1, 3), state);
    world
}

fn feet_after(state: StateId, intent: Intent, ticks: u32) -> DVec3 {
    let (generation, world, mut body) = (generation(), floor_with(state), Body::standing_in(IVec3::new(3, 1, 3)));
    (0..ticks).for_each(|_| _ = body.step(intent, &world, Shapes(&generation)));
    body.feet
}

#[test]
fn a_slab_is_stepped_onto_a_cube_is_jumped_and_the_unloaded_is_a_wall() {
    assert_eq!(feet_after(SLAB, EAST, 9).y, 1.5);
    assert!(feet_after(CUBE, EAST, 30).abs_diff_eq(DVec3::new(4.7, 1.0, 3.5), 1e-9));
    assert!(feet_after(CUBE, Intent { jump: true, ..EAST }, 30).x > 6.0);
    assert!(feet_after(StateId::AIR, EAST, 200).abs_diff_eq(DVec3::new(15.7, 1.0, 3.5), 1e-9));
}

#[test]
fn a_ray_meets_the_shape_and_not_the_cell() {
    let (generation, world) = (generation(), floor_with(SLAB));
    let hit =
        |height| aim(&world, Shapes(&generation), DVec3::new(2.5, height, 3.5), Vec3::X).map(|it| (it.cell, it.side));
    assert_eq!((hit(1.25), hit(1.75)), (Some((IVec3::new(5, 1, 3), Side::West)), None));
}

#[test]
fn terrain_follows_its_seed() {
    let generation = generation();
    let cells = |seed| {
        let column = Generator::new(&generation, seed).unwrap().column(IVec2::new(5, -9));
        column.iter().flat_map(|section| (0..CELLS).map(|index| section.get(index))).collect::<Vec<_>>()
    };
    assert!(cells(1) == cells(1) && cells(1) != cells(2));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_section_holds_what_an_array_would(edits in prop::collection::vec((0..CELLS, 0..400u32), 0..900)) {
        let (mut section, mut plain) = (Section::filled(StateId::AIR), [StateId::AIR; CELLS]);
        for (index, state) in edits {
            section.set(index, StateId(state));
            plain[index] = StateId(state);
        }
        prop_assert!((0..CELLS).all(|index| section.get(index) == plain[index]));
    }

    #[test]
    fn a_body_never_enters_a_cube(moves in prop::collection::vec((0.0..6.3f32, any::<bool>()), 40)) {
        let (generation, world, mut body) = (generation(), floor_with(CUBE), Body::standing_in(IVec3::new(4, 1, 3)));
        for (yaw, jump) in moves.into_iter().flat_map(|step| [step; 3]) {
            body.step(Intent { forward: 1, jump, yaw, ..Intent::default() }, &world, Shapes(&generation));
            let is_over_it = (body.feet.x - 5.5).abs() < 0.799 && (body.feet.z - 3.5).abs() < 0.799;
            let ground = if is_over_it { 2.0 } else { 1.0 };
            prop_assert!(body.feet.y > ground - 0.001, "{:?}", body);
        }
    }
}
