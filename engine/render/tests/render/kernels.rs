//! Both select kernels against the naive mesher.

use std::sync::Arc;

use fastrand::Rng;
use glam::IVec3;
use packwright_client::{Scene, SectionWork};
use packwright_content::{Generation, StateId};
use packwright_loader::Loader;
use packwright_mesh::{Baked, Plan, naive};
use packwright_render::{Gpu, Mesher, Renderer};
use packwright_sources::Sources;
use packwright_world::Section;

use crate::stage::pack;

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
