//! The worlds to mesh. Each is a square of sections that all differ, so that no branch predictor can learn it.

use glam::{IVec2, IVec3, Vec2, Vec3};
use packwright_content::{StateId, hash_cell};
use packwright_mesh::neighbour_index;
use packwright_world::{EDGE, Section, cell_offset, section_of};

/// The number of different cubes. They are states 1 to 16.
pub(super) const BLOCKS: u32 = 16;

/// Gives the state of a cell from a seed.
type Shape = fn(IVec3, u64) -> StateId;

pub(super) const SCENES: [(&str, Shape); 4] =
    [("terrain", terrain), ("sphere", sphere), ("checkerboard", checkerboard), ("random", random)];

/// A section to mesh: its position, and the 27 around it.
pub(super) type Neighbourhood<'a> = (IVec3, [Option<&'a Section>; 27]);

/// The sections to mesh, at y = 0, and one more in every direction.
pub(super) struct World {
    width: i32,
    sections: Vec<Section>,
}

impl World {
    pub(super) fn new(shape: impl Fn(IVec3, u64) -> StateId, seed: u64, width: i32) -> Self {
        let across = || -1..=width;
        let positions = (-1..=1).flat_map(|y| across().flat_map(move |z| across().map(move |x| IVec3::new(x, y, z))));
        let section = |position: IVec3| Section::from_fn(|cell| shape(position * EDGE + cell_offset(cell), seed));
        Self { width, sections: positions.map(section).collect() }
    }

    pub(super) fn neighbourhoods(&self) -> Vec<Neighbourhood<'_>> {
        let positions = (0..self.width).flat_map(|z| (0..self.width).map(move |x| IVec3::new(x, 0, z)));
        positions.map(|position| (position, self.around(position))).collect()
    }

    fn around(&self, position: IVec3) -> [Option<&Section>; 27] {
        let mut sections = [None; 27];
        for offset in (0..27).map(|nth| IVec3::new(nth % 3, nth / 3 % 3, nth / 9) - 1) {
            let (at, stride) = (position + offset + 1, self.width + 2);
            sections[neighbour_index(offset)] = Some(&self.sections[(at.x + stride * (at.z + stride * at.y)) as usize]);
        }
        sections
    }
}

/// Hills of grass on earth on stone, with ores. The surface passes through every section that is meshed.
fn terrain(cell: IVec3, seed: u64) -> StateId {
    let column = Vec2::new(cell.x as f32, cell.z as f32);
    let height = 2.0 + 10.0 * noise(column / 16.0, seed) + 3.0 * noise(column / 5.0, !seed);
    let roll = hash_cell(cell, seed);
    StateId(match height as i32 - cell.y {
        ..0 => 0,
        0 => 1,
        1..=3 => 2,
        _ if roll.is_multiple_of(32) => 4 + (roll >> 32) as u32 % 3,
        _ => 3,
    })
}

/// In each section, a ball that nearly fills it.
fn sphere(cell: IVec3, seed: u64) -> StateId {
    let section = section_of(cell);
    let [x, y, z, radius] = [0, 1, 2, 3].map(|nth| fraction(section, seed.rotate_left(8) ^ nth << 40));
    let middle = (section * EDGE).as_vec3() + 7.0 + Vec3::new(x, y, z);
    if cell.as_vec3().distance(middle) < 6.5 + radius { any_block(section, seed) } else { StateId::AIR }
}

/// Every other cell, which shows the most faces that cubes can.
fn checkerboard(cell: IVec3, seed: u64) -> StateId {
    let section = section_of(cell);
    let phase = i32::from(fraction(section, !seed) < 0.5);
    if (cell.element_sum() + phase) % 2 == 0 { any_block(section, seed) } else { StateId::AIR }
}

/// Half air, and half any of the blocks.
fn random(cell: IVec3, seed: u64) -> StateId {
    if fraction(cell, !seed) < 0.5 { any_block(cell, seed) } else { StateId::AIR }
}

fn any_block(at: IVec3, seed: u64) -> StateId {
    StateId(1 + hash_cell(at, seed) as u32 % BLOCKS)
}

fn fraction(at: IVec3, seed: u64) -> f32 {
    (hash_cell(at, seed) >> 40) as f32 / (1 << 24) as f32
}

/// From 0 to 1, blending between random values at whole coordinates.
fn noise(at: Vec2, seed: u64) -> f32 {
    let part = at - at.floor();
    let weighted = |corner: IVec2| {
        let weight = (1.0 - (corner.as_vec2() - part).abs()).element_product();
        weight * fraction((at.floor().as_ivec2() + corner).extend(0), seed)
    };
    [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(weighted).iter().sum()
}
