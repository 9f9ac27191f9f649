//! Plan and select of 16³ sections on one core, beside the faster of two other meshers.

pub(crate) mod gpu;
pub(crate) mod models;
mod peers;
mod race;
mod scene;

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, Rgba, RgbaImage};
use packwright_loader::{Loader, PackSource};
use packwright_mesh::Baked;

use self::{
    peers::{BinaryGreedy, BlockMesh},
    race::{Entrant, Race},
    scene::{BLOCKS, SCENES, World},
};
use crate::{Options, Row};

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let baked = bake_cubes()?;
    let (width, rounds) = if options.tiny { (1, 1) } else { (8, 101) };
    let mut rows = Vec::new();
    for (case, shape) in SCENES {
        let world = World::new(shape, options.seed, width);
        let sections = world.neighbourhoods();
        let ours = Entrant::ours(&baked, &sections).context(case)?;
        let peers =
            [Entrant::peer::<BinaryGreedy>(&sections, ours.quads)?, Entrant::peer::<BlockMesh>(&sections, ours.quads)?];
        rows.push(Race { name: "mesh", case: case.into(), sections: sections.len(), rounds }.run(ours, peers)?);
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
