//! Both select kernels against the naive mesher, and what the shader draws, on whatever adapter there is.

use std::sync::Arc;

use fastrand::Rng;
use glam::{DVec3, IVec3, UVec2, Vec3};
use packwright_client::{Camera, Meshing, Scene, SectionWork};
use packwright_content::{Generation, StateId};
use packwright_loader::{Loader, PackSource};
use packwright_mesh::{Baked, Plan, naive};
use packwright_render::{Gpu, Mesher, Renderer};
use packwright_sources::Sources;
use packwright_world::{Section, World};

fn scene(baked: &Arc<Baked>, work: SectionWork, camera: Option<Camera>) -> Scene<'_> {
    Scene::of_blocks(baked, work, camera)
}

fn pack(content: &str) -> Arc<Generation> {
    let texture = |name: &str, colour| {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(4, 4, image::Rgba(colour)).write_to(&mut png, image::ImageFormat::Png).unwrap();
        (format!("textures/block/{name}.png"), png.into_inner())
    };
    let files = [
        ("pack.toml".into(), "format = 1\nid = 't'\nversion = '1.0.0'".into()),
        ("content/a.toml".into(), content.into()),
        texture("white", [255; 4]),
        texture("smoke", [0, 0, 0, 128]),
    ];
    let outcome = Loader::default().load(&[PackSource::from_files("t", files)]);
    outcome.generation.unwrap_or_else(|| panic!("{:?}", outcome.diagnostics))
}

/// Meshes the middle of each neighbourhood with both kernels, twice over so that memory is reused.
fn assert_kernels_are_naive(generation: &Generation, neighbourhoods: &[[Option<&Section>; 27]]) {
    let (gpu, baked) = (Gpu::off_screen().unwrap(), Arc::new(Baked::new(generation)));
    for mesher in [Mesher::Cpu, Mesher::Gpu] {
        let mut renderer = Renderer::new(&gpu, Renderer::OFF_SCREEN, mesher);
        for shift in [0, 1] {
            let placed = || (0..).map(move |nth| IVec3::new(nth + shift, -3, 7)).zip(neighbourhoods);
            let plans: Vec<Plan> =
                placed().map(|(position, sections)| Plan::new(&baked, position, 0, sections)).collect();
            assert!(plans.iter().all(Plan::suits_gpu));
            renderer.prepare(&scene(&baked, SectionWork { plans, emptied: Vec::new() }, None));
            for (position, sections) in placed() {
                let expected = naive::mesh(&baked, position, 0, sections).records;
                assert!(renderer.records(position).unwrap() == expected, "{mesher:?} at {position}");
            }
        }
    }
}

#[test]
fn both_kernels_equal_the_naive_mesher_on_random_sections() {
    let generation = Loader::default().load(Sources::read(&[""; 0]).unwrap().packs()).generation.unwrap();
    let mut random = Rng::with_seed(5);
    let random_section = |_| {
        // Numbers past the last state are placeholders.
        let palette: Vec<u32> = (0..1 << random.u8(..9)).map(|_| random.u32(..generation.state_count() + 3)).collect();
        let density = random.f32();
        Section::from_fn(|_| StateId(if random.f32() < density { palette[random.usize(..palette.len())] } else { 0 }))
    };
    let pool: Vec<Section> = (0..40).map(random_section).collect();
    let neighbourhood = |_| std::array::from_fn(|nth| pool.get(random.usize(..if nth == 13 { 40 } else { 46 })));
    assert_kernels_are_naive(&generation, &(0..48).map(neighbourhood).collect::<Vec<_>>());
}

#[test]
fn both_kernels_finish_the_worst_section_that_the_gpu_is_given() {
    // Every cell has the longest span allowed in each of four runs, which is exactly the limit of 32 MiB.
    let faces = ["", ", cullface = 'up'", ", cullface = 'north'", ", cullface = 'east'"];
    let element =
        |cull: &&str| format!("{{ from = [1, 1, 1], to = [2, 2, 2], faces.up = {{ texture = '#a'{cull} }} }},");
    let elements = faces.iter().map(element).collect::<String>().repeat(Plan::MAX_GPU_SPAN as usize);
    let generation = pack(&format!(
        "block.busy.model = 'busy'\nmodel.busy = {{ textures.a = 'block/white', elements = [{elements}] }}"
    ));
    let full = Section::filled(StateId(1));
    assert_eq!(Plan::new(&Baked::new(&generation), IVec3::ZERO, 0, &[Some(&full); 27]).quad_count(), 4096 * 4 * 256);
    assert_kernels_are_naive(&generation, &[[Some(&full); 27]; 2]);
}

/// The brightness in the middle of a view straight down at `(x, z)` of a white floor, far from the origin.
fn brightness_of_floor(blocks: &[(IVec3, &str)], x: f64, z: f64) -> u8 {
    let (generation, far) = (pack("block = { white = {}, smoke = {} }"), IVec3::new(1_000_000, 0, -1_000_000));
    let mut world = World::default();
    world.insert(far, Section::from_fn(|index| StateId((index < 256).into())));
    for (cell, name) in blocks {
        world.set(far * 16 + cell, generation.find_typed_state(name).unwrap());
    }
    let mut meshing = Meshing::new(&generation);
    let work = meshing.plan(&world, &generation);
    let eye = (far * 16).as_dvec3() + DVec3::new(x, 6.0, z);
    let camera = Camera { eye, direction: Vec3::new(0.0, -1.0, 0.0001), field_of_view: 0.01, horizon: 100.0 };
    let mut renderer = Renderer::new(&Gpu::off_screen().unwrap(), Renderer::OFF_SCREEN, Mesher::Auto);
    renderer.picture(&scene(meshing.baked(), work, Some(camera)), UVec2::splat(9)).unwrap()[(4, 4)][0]
}

#[test]
fn a_floor_is_fully_lit_in_the_open_and_darker_against_a_wall() {
    let wall = [7, 8, 9].map(|z| (IVec3::new(9, 1, z), "white"));
    let [open, half_way, beside] = [7.5, 8.5, 8.95].map(|x| brightness_of_floor(&wall, x, 8.5));
    assert!(open == 255 && open > half_way && half_way > beside, "{open} {half_way} {beside}");
}

#[test]
fn half_clear_black_halves_what_is_behind_it() {
    assert!(brightness_of_floor(&[(IVec3::new(8, 3, 8), "smoke")], 8.5, 8.5).abs_diff(127) <= 1);
}
