//! Select of sections whose plans are on the GPU, beside one core of binary-greedy-meshing.

use anyhow::{Result, ensure};
use packwright_mesh::{Plan, Record, select};
use packwright_render::{Gpu, ResidentPlans};

use super::{
    bake_cubes,
    peers::BinaryGreedy,
    race::{Entrant, Race},
    scene::{SCENES, World},
};
use crate::{Options, Row};

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (gpu, baked) = (Gpu::off_screen()?, bake_cubes()?);
    let adapter = gpu.adapter.get_info().name;
    let (width, rounds) = if options.tiny { (2, 1) } else { (64, 11) };
    let mut rows = Vec::new();
    for (scene, shape) in SCENES {
        let world = World::new(shape, options.seed, width);
        let sections = world.neighbourhoods();
        let plans: Vec<_> = sections.iter().map(|(position, around)| Plan::new(&baked, *position, 0, around)).collect();
        let resident = ResidentPlans::new(&gpu, &baked, &plans);

        let quads = plans.iter().map(|plan| plan.quad_count() as usize).sum();
        let pass = Box::new(|| Ok(resident.select()?));
        let ours = Entrant { name: "packwright", quads, quad_bytes: size_of::<Record>(), pass };
        let race = Race { name: "mesh-gpu", case: format!("{scene}, on {adapter}"), sections: plans.len(), rounds };
        rows.push(race.run(ours, [Entrant::peer::<BinaryGreedy>(&sections, quads)?])?);

        let expected = plans.iter().flat_map(|plan| select(plan, &baked).records);
        ensure!(expected.eq(resident.records()?), "{scene}: the GPU's records are not the CPU kernel's");
    }
    Ok(rows)
}
