//! Plan and select of 16³ sections on one core, beside the faster of two other meshers.

mod peers;
mod scene;

use std::{hint::black_box, io::Cursor, time::Instant};

use anyhow::{Context, Result, ensure};
use glam::IVec3;
use image::{ImageFormat, Rgba, RgbaImage};
use packwright_loader::{Loader, PackSource};
use packwright_mesh::{Baked, Mesh, Plan, Record, naive, select};
use packwright_world::Section;
use serde_json::json;

use self::{
    peers::{BinaryGreedy, BlockMesh, Peer},
    scene::{BLOCKS, SCENES, World},
};
use crate::{Options, Row};

type Neighbourhood<'a> = (IVec3, [Option<&'a Section>; 27]);

/// One mesher on one scene.
struct Entrant<'a> {
    name: &'static str,
    quads: usize,
    quad_bytes: usize,
    /// Meshes every section once.
    pass: Box<dyn FnMut() + 'a>,
}

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let baked = bake_cubes()?;
    let (width, rounds) = if options.tiny { (1, 1) } else { (8, 101) };
    let mut rows = Vec::new();
    for (case, shape) in SCENES {
        let world = World::new(shape, options.seed, width);
        let sections = world.neighbourhoods();
        let ours = ours(&baked, &sections).context(case)?;
        let peers = [peer::<BinaryGreedy>(&sections, ours.quads)?, peer::<BlockMesh>(&sections, ours.quads)?];
        let mut entrants: Vec<_> = [ours].into_iter().chain(peers).collect();

        // Taking turns exposes them all to the same noise.
        let times: Vec<Vec<f64>> = (0..rounds).map(|_| entrants.iter_mut().map(Entrant::seconds).collect()).collect();
        let seconds = |nth: usize| median(times.iter().map(|round| round[nth]));
        let faster = if seconds(1) < seconds(2) { 1 } else { 2 };
        let per_section = entrants.iter().enumerate().map(|(nth, entrant)| {
            let (microseconds, quads) = (seconds(nth) * 1e6 / sections.len() as f64, entrant.quads / sections.len());
            (entrant.name, json!({ "microseconds": microseconds, "quads": quads, "bytes": quads * entrant.quad_bytes }))
        });
        let ratio = median(times.iter().map(|round| round[faster] / round[0]));
        rows.push(Row { name: "mesh", case: case.into(), ratio, details: per_section.collect() });
    }
    Ok(rows)
}

fn bake_cubes() -> Result<Baked> {
    let mut files = vec![("pack.toml".to_owned(), b"format = 1\nid = 'cubes'\nversion = '1.0.0'".to_vec())];
    for nth in 0..BLOCKS {
        let mut png = Cursor::new(Vec::new());
        RgbaImage::from_pixel(16, 16, Rgba([nth as u8, 0, 0, 255])).write_to(&mut png, ImageFormat::Png)?;
        files.push((format!("textures/block/cube_{nth}.png"), png.into_inner()));
        files.push((format!("content/cube_{nth}.toml"), format!("[block.cube_{nth}]").into_bytes()));
    }
    let generation = Loader::default().load(&[PackSource::from_files("cubes", files)]).generation;
    let generation = generation.context("the pack of cubes did not load")?;
    ensure!(generation.state_count() == BLOCKS + 1, "the cubes are not states 1 to {BLOCKS}");
    Ok(Baked::new(&generation))
}

fn plan_and_select(baked: &Baked, (position, sections): &Neighbourhood) -> Mesh {
    select(&Plan::new(baked, *position, 0, sections), baked)
}

fn ours<'a>(baked: &'a Baked, sections: &'a [Neighbourhood]) -> Result<Entrant<'a>> {
    let mut quads = 0;
    for section @ (position, around) in sections {
        let mesh = plan_and_select(baked, section);
        ensure!(mesh == naive::mesh(baked, *position, 0, around), "the mesh at {position} is not the naive mesher's");
        quads += mesh.records.len();
    }
    let pass = Box::new(move || sections.iter().for_each(|section| _ = black_box(plan_and_select(baked, section))));
    Ok(Entrant { name: "packwright", quads, quad_bytes: size_of::<Record>(), pass })
}

/// Checks that the peer does the same work: its quads must cover as many `faces` as ours.
fn peer<P: Peer + 'static>(sections: &[Neighbourhood], faces: usize) -> Result<Entrant<'static>> {
    let inputs: Vec<_> = sections.iter().map(|(_, around)| P::input(around)).collect();
    let mut peer = P::default();
    let (mut quads, mut area) = (0, 0);
    for input in &inputs {
        quads += peer.mesh(input);
        area += peer.area();
    }
    ensure!(area == faces, "{} covers {area} faces, and we cover {faces}", P::NAME);
    let pass = Box::new(move || inputs.iter().for_each(|input| _ = black_box(peer.mesh(input))));
    Ok(Entrant { name: P::NAME, quads, quad_bytes: P::QUAD_BYTES, pass })
}

impl Entrant<'_> {
    /// Times the second of two passes, so that each entrant starts with its own input in the cache.
    fn seconds(&mut self) -> f64 {
        (self.pass)();
        let start = Instant::now();
        (self.pass)();
        start.elapsed().as_secs_f64()
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
