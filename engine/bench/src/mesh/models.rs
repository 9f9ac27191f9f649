//! Plan and select of a dense build of blocks that are not cubes, beside our naive mesher.

use anyhow::{Context, Result, ensure};
use glam::IVec3;
use packwright_content::{Block, Generation, StateId, hash_cell};
use packwright_loader::Loader;
use packwright_mesh::Baked;
use packwright_sources::Sources;
use packwright_world::section_of;

use super::{
    race::{Entrant, Race},
    scene::World,
};
use crate::{Options, Row, packs::Pack};

/// How the names of vanilla's stairs, fences, panes and plants end.
const FAMILIES: [&[&str]; 4] = [
    &["_stairs"],
    &["_fence"],
    &["_pane"],
    &["_sapling", "_tulip", "_grass", "fern", ":poppy", ":dandelion", ":wheat", ":bamboo"],
];

pub(crate) fn run(options: &Options) -> Result<Vec<Row>> {
    let (folder, vanilla) = (tempfile::tempdir()?, Pack::vanilla()?);
    let copies = vanilla.as_ref().map_or(Ok(Vec::new()), |pack| pack.write(1, folder.path()))?;
    let paths: Vec<_> = copies.iter().map(|id| folder.path().join(id)).collect();
    let generation = Loader::default().load(Sources::read(&paths)?.packs()).generation;
    let generation = generation.context("the packs do not load")?;
    let baked = Baked::new(&generation);
    let (case, families) = match copies.first() {
        Some(id) => ("vanilla stairs, fences, panes and plants", vanilla_families(&generation, id)),
        None => ("the built-in packs' blocks that are not cubes", vec![not_cubes(&generation, &baked)]),
    };
    ensure!(families.iter().all(|family| !family.is_empty()), "some of {case} are missing");

    let (width, rounds) = if options.tiny { (1, 1) } else { (8, 31) };
    let world = World::new(|cell, seed| build(&families, cell, seed), options.seed, width);
    let sections = world.neighbourhoods();
    let race = Race { name: "mesh-models", case: case.into(), sections: sections.len(), rounds };
    Ok(vec![race.run(Entrant::ours(&baked, &sections)?, [Entrant::naive(&baked, &sections)])?])
}

fn vanilla_families<'a>(generation: &'a Generation, pack: &str) -> Vec<Vec<&'a Block>> {
    let family = |endings: &[&str]| {
        let belongs = |id: &str| {
            id.starts_with(pack) && !id.contains(":potted_") && endings.iter().any(|ending| id.ends_with(ending))
        };
        let blocks = &generation.blocks;
        blocks.iter().filter(|(key, _)| belongs(&blocks.id(*key).to_string())).map(|(_, block)| block).collect()
    };
    FAMILIES.map(family).into()
}

fn not_cubes<'a>(generation: &'a Generation, baked: &Baked) -> Vec<&'a Block> {
    let quads = |block: &Block| baked.geometries()[baked.key(block.default_state, IVec3::ZERO) as usize].spans;
    let is_cube = |block: &Block| quads(block).map(|span| span.len) == [1, 1, 1, 1, 1, 1, 0];
    generation.blocks.values().iter().filter(|block| !block.is_liquid && !is_cube(block)).collect()
}

/// Each section is built of one to three blocks of each family, in any of their states. One cell in eight is air.
fn build(families: &[Vec<&Block>], cell: IVec3, seed: u64) -> StateId {
    let roll = |at: IVec3, purpose: usize, sides: usize| {
        (hash_cell(at, seed.rotate_left(16) ^ purpose as u64) >> 32) as usize % sides
    };
    if roll(cell, 0, 8) == 0 {
        return StateId::AIR;
    }
    let (section, family) = (section_of(cell), roll(cell, 1, families.len()));
    let material = roll(cell, 2, 1 + roll(section, 3, 3));
    let block = families[family][roll(section, 5 + 3 * family + material, families[family].len())];
    StateId(block.default_state.0 + roll(cell, 4, block.state_count as usize) as u32)
}
