//! Makes the land that a pack's `[terrain]` describes. A column depends on the seed and its position alone.

use fastnoise_lite::{CellularReturnType, FastNoiseLite, FractalType, NoiseType};
use glam::{IVec2, IVec3};
use packwright_content::{Biome, BiomeId, CreatureId, Generation, Scatter, StateId, Terrain, fraction_of, hash_cell};

use crate::{CELLS, EDGE, Section, cell_index, cell_offset, section_of};

/// Players can build from the bottom of section 0 to the top of the section below this.
pub const HEIGHT_IN_SECTIONS: i32 = 8;
/// The ground is level and bare this far from the start, and reaches its full relief at three times as far.
const CLEARING: f32 = 10.0;
/// The first biome lies this far around the start.
const HOME: f32 = 56.0;
const CROWN_RADIUS: i32 = 2;

pub struct Generator<'a> {
    generation: &'a Generation,
    terrain: &'a Terrain,
    seed: u64,
    hills: FastNoiseLite,
    regions: FastNoiseLite,
}

impl<'a> Generator<'a> {
    /// None if no pack has a terrain.
    pub fn new(generation: &'a Generation, seed: u64) -> Option<Self> {
        let mut hills = FastNoiseLite::with_seed(hash_cell(IVec3::ZERO, seed) as i32);
        hills.set_fractal_type(Some(FractalType::FBm));
        hills.set_fractal_octaves(Some(4));
        hills.set_frequency(Some(0.008));
        let mut regions = FastNoiseLite::with_seed(hash_cell(IVec3::ONE, seed) as i32);
        regions.set_noise_type(Some(NoiseType::Cellular));
        regions.set_cellular_return_type(Some(CellularReturnType::CellValue));
        regions.set_frequency(Some(0.006));
        Some(Self { generation, terrain: generation.terrain()?, seed, hills, regions })
    }

    /// None if the terrain lists none.
    pub fn biome(&self, cell: IVec3) -> Option<BiomeId> {
        let biomes = &self.terrain.biomes;
        if biomes.len() < 2 || cell.with_y(0).as_vec3().length() < HOME {
            return biomes.first().copied();
        }
        let share = self.regions.get_noise_2d(cell.x as f32, cell.z as f32).midpoint(1.0);
        Some(biomes[((share * biomes.len() as f32) as usize).min(biomes.len() - 1)])
    }

    fn nature(&self, cell: IVec3) -> Biome {
        self.biome(cell).map_or(Biome { surface: None, vegetation: 1.0 }, |biome| self.generation.biomes[biome])
    }

    /// The cell that a new player's feet are in.
    pub fn start(terrain: &Terrain) -> IVec3 {
        IVec3::new(0, terrain.height, 0)
    }

    /// The sections of one column, from the bottom up.
    pub fn column(&self, column: IVec2) -> Vec<Section> {
        let corner = IVec3::new(column.x, 0, column.y) * EDGE;
        let mut cells = vec![StateId::AIR; CELLS * HEIGHT_IN_SECTIONS as usize];
        let mut put = |cell: IVec3, state, overwrite: bool| {
            let section = section_of(cell);
            if (section.x, section.z) == column.into() && (0..HEIGHT_IN_SECTIONS).contains(&section.y) {
                let old = &mut cells[section.y as usize * CELLS + cell_index(cell)];
                *old = if overwrite || *old == StateId::AIR { state } else { *old };
            }
        };
        for ground in (0..256).map(|index| self.ground(corner + cell_offset(index))) {
            for (depth, y) in (0..ground.y).rev().enumerate() {
                let cell = ground.with_y(y);
                // Ores come in lumps: a cube of eight cells shares one roll.
                let ore = || self.pick(&self.terrain.ores, cell >> 1, y, 1, 1.0);
                let bed = self.terrain.sea.filter(|sea| ground.y <= sea.level).and_then(|sea| sea.bed);
                let surface = (depth == 0).then(|| bed.or(self.nature(cell).surface)).flatten();
                put(
                    cell,
                    surface.or(self.terrain.cover.get(depth).copied()).or_else(ore).unwrap_or(self.terrain.rock),
                    true,
                );
            }
            if let Some(sea) = self.terrain.sea {
                (ground.y..sea.level).for_each(|y| put(ground.with_y(y), sea.water, true));
            }
        }
        let around = || -CROWN_RADIUS..EDGE + CROWN_RADIUS;
        for foot in around().flat_map(|z| around().map(move |x| corner + IVec3::new(x, 0, z))) {
            let foot = self.ground(foot);
            let (spot, vegetation) =
                (foot.with_y(0), if self.is_wild(foot) { self.nature(foot).vegetation } else { 0.0 });
            if let Some(tree) = self.pick(&self.terrain.trees, spot, foot.y, 2, vegetation) {
                let height = 4 + (hash_cell(spot, self.seed) % 3) as i32;
                crown().for_each(|offset| put(foot + IVec3::Y * (height - 1) + offset, tree.leaves, false));
                (0..height).for_each(|y| put(foot + IVec3::Y * y, tree.trunk, true));
            } else if let Some(plant) = self.pick(&self.terrain.plants, spot, foot.y, 3, vegetation) {
                put(foot, plant, false);
            }
        }
        for block in &self.terrain.start_blocks {
            put(Self::start(self.terrain) + block.offset, block.state, true);
        }
        cells.chunks(CELLS).map(|section| Section::from_fn(|index| section[index])).collect()
    }

    /// The creature that a column starts with, and the cell that it stands in.
    pub fn creature(&self, column: IVec2) -> Option<(CreatureId, IVec3)> {
        let corner = IVec3::new(column.x, 0, column.y) * EDGE;
        let foot = self.ground(corner + cell_offset(hash_cell(corner, self.seed) as usize % 256));
        Some((self.pick(&self.terrain.creatures, corner, foot.y, 4, 1.0).filter(|_| self.is_wild(foot))?, foot))
    }

    /// Whether the ground under `foot` is dry, and outside the clearing.
    fn is_wild(&self, foot: IVec3) -> bool {
        foot.with_y(0).as_vec3().length() > CLEARING && self.terrain.sea.is_none_or(|sea| foot.y > sea.level)
    }

    /// The lowest cell of air above or below `cell`.
    fn ground(&self, cell: IVec3) -> IVec3 {
        let wildness = ((cell.with_y(0).as_vec3().length() - CLEARING) / (2.0 * CLEARING)).clamp(0.0, 1.0);
        let rise = self.hills.get_noise_2d(cell.x as f32, cell.z as f32) * self.terrain.relief as f32 * wildness;
        cell.with_y((self.terrain.height + rise.round() as i32).max(1))
    }

    fn pick<T: Copy>(&self, options: &[Scatter<T>], cell: IVec3, height: i32, purpose: u64, factor: f64) -> Option<T> {
        let mut roll = fraction_of(hash_cell(cell, self.seed ^ (purpose << 56)));
        let is_hit = |option: &&Scatter<T>| {
            roll -= option.chance * factor;
            roll < 0.0
        };
        let found = options.iter().find(is_hit)?;
        (found.heights[0]..=found.heights[1]).contains(&height).then_some(found.what)
    }
}

/// Offsets from the top of a trunk.
fn crown() -> impl Iterator<Item = IVec3> {
    let span = || -CROWN_RADIUS..=CROWN_RADIUS;
    let cube = span().flat_map(move |y| span().flat_map(move |z| span().map(move |x| IVec3::new(x, y, z))));
    cube.filter(|offset| offset.y >= -1 && offset.length_squared() <= 6 - offset.y.max(0) / 2)
}
