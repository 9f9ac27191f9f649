//! Both select kernels against the naive mesher.

use std::sync::Arc;

use fastrand::Rng;
use glam::IVec3;
use packwright_client::{Scene, SectionWork};
use packwright_content::{Generation, StateId};
use packwright_loader::Loader;
use packwright_mesh::{Baked, Plan, naive};
use packwright_render::{Gpu, Mesher, Renderer, ResidentPlans};
use packwright_sources::Sources;
use packwright_world::Section;

use crate::stage::{CONTENT, Stage, differences, is_red, looking, pack, pixels_where};

/// Meshes the middle of each neighbourhood with both kernels, twice over so that memory is reused.
fn assert_kernels_are_naive(generation: &Generation, neighbourhoods: &[[Option<&Section>; 27]], suit_gpu: bool) {
    let (gpu, baked) = (Gpu::off_screen().unwrap(), Arc::new(Baked::new(generation)));
    for mesher in [Mesher::Cpu, Mesher::Gpu] {
        let mut renderer = Renderer::new(&gpu, Renderer::OFF_SCREEN, mesher);
        for shift in [0, 1] {
            let placed = || (0..).map(move |nth| IVec3::new(nth + shift, -3, 7)).zip(neighbourhoods);
            let plans: Vec<Plan> =
                placed().map(|(position, sections)| Plan::new(&baked, position, 0, sections)).collect();
            assert!(plans.iter().all(|plan| plan.suits_gpu() == suit_gpu));
            renderer.prepare(&Scene::of_blocks(&baked, SectionWork { plans, ..Default::default() }, None));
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
    assert_kernels_are_naive(&generation, &(0..48).map(neighbourhood).collect::<Vec<_>>(), true);
}

/// A pack whose only block is `parts` models, each with `quads` in the run of each of `cullfaces`. "" is no side.
fn busy_block(cullfaces: &[&str], quads: u32, parts: usize) -> Arc<Generation> {
    let element = |side: &&str| {
        let cull = if side.is_empty() { String::new() } else { format!(", cullface = '{side}'") };
        format!("{{ from = [1, 1, 1], to = [2, 2, 2], faces.up = {{ texture = '#a'{cull} }} }},")
    };
    let elements = cullfaces.iter().map(element).collect::<String>().repeat(quads as usize);
    let parts = "{ model = 'busy' },".repeat(parts);
    pack(&format!(
        "block.busy.multipart = [{parts}]\nmodel.busy = {{ textures.a = 'block/white', elements = [{elements}] }}"
    ))
}

#[test]
fn both_kernels_finish_the_worst_section_that_the_gpu_is_given() {
    // Every cell has the longest span allowed in each of four runs, which is exactly the limit of 32 MiB.
    let generation = busy_block(&["", "up", "north", "east"], Plan::MAX_GPU_SPAN, 1);
    let full = Section::filled(StateId(1));
    assert_eq!(Plan::new(&Baked::new(&generation), IVec3::ZERO, 0, &[Some(&full); 27]).quad_count(), 4096 * 4 * 256);
    assert_kernels_are_naive(&generation, &[[Some(&full); 27]; 2], true);
}

#[test]
fn both_kernels_finish_the_worst_rows_that_the_gpu_is_given() {
    // A row is one invocation's work, and these have the longest span allowed in every run.
    let generation = busy_block(&["", "down", "up", "north", "south", "west", "east"], Plan::MAX_GPU_SPAN, 1);
    let half = Section::from_fn(|cell| StateId((cell >= 2048).into()));
    assert_kernels_are_naive(&generation, &[[Some(&half); 27]], true);
}

#[test]
fn the_worst_legal_section_is_whole_even_when_the_gpu_is_asked_for() {
    // One row of the largest geometry would loop 262,144 times, and sixteen are the limit of 32 MiB.
    let generation = busy_block(&[""], 4096, 4);
    let layer = Section::from_fn(|cell| StateId((cell < 256).into()));
    assert_eq!(Plan::new(&Baked::new(&generation), IVec3::ZERO, 0, &[Some(&layer); 27]).quad_count(), 1 << 22);
    assert_kernels_are_naive(&generation, &[[Some(&layer); 27]], false);
}

#[test]
fn resident_plans_equal_the_naive_mesher_across_dispatches() {
    let baked = Baked::new(&busy_block(&["", "up"], 2, 1));
    // More than one dispatch holds. The first is empty.
    let sections: Vec<_> = (0..1100).map(|nth| Section::from_fn(|cell| StateId((cell == 4096 - nth).into()))).collect();
    let around = |section| [Some(section); 27];
    let plans: Vec<_> = sections.iter().map(|section| Plan::new(&baked, IVec3::ZERO, 0, &around(section))).collect();
    let resident = ResidentPlans::new(&Gpu::off_screen().unwrap(), &baked, &plans);
    resident.select().unwrap();
    let expected = sections.iter().flat_map(|section| naive::mesh(&baked, IVec3::ZERO, 0, &around(section)).records);
    assert!(expected.eq(resident.records().unwrap()));
}

#[test]
fn a_reload_that_retextures_a_block_leaves_no_old_uvs_on_screen() {
    let (mut stage, camera) = (Stage::new(), looking([5.0, 3.5, 8.5], [1.0, -0.5, 0.0]));
    stage.set([9, 1, 8], "red");
    let before = stage.picture(camera, |_| {});
    assert!(!pixels_where(&before, is_red).is_empty());
    stage.generation = pack(&CONTENT.replace("red = {}", "red.model = 'green'"));
    let reloaded = stage.picture(camera, |_| {});

    let mut fresh = Stage::new();
    fresh.generation = stage.generation.clone();
    fresh.set([9, 1, 8], "red");
    assert!(pixels_where(&reloaded, is_red).is_empty());
    assert_eq!(differences(&reloaded, &fresh.picture(camera, |_| {})), []);
}
