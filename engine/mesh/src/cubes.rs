//! Finds the full opaque cubes of a section and its halo, for ambient occlusion.

use fearless_simd::{mask32x16, prelude::*, u8x16, u8x64, u16x16, u32x16};
use glam::IVec3;
use packwright_world::cell_index;

use crate::{
    look::FULL,
    neighbourhood::{Neighbourhood, Occlusion},
    places::Part,
};

/// A bit for each cell of a section and its halo: `[y + 1][z + 1]`, bit `x + 1`.
pub(crate) type HaloSet = [[u32; 18]; 18];
/// 16 rows of 16 bits: one layer of a section, or one of its borders.
type Sheet = [u16; 16];

#[inline(always)]
pub(crate) fn full_cubes<S: Simd>(simd: S, around: &Neighbourhood, occlusion: &Occlusion, cubes: &mut HaloSet) {
    let Occlusion { layers: [down, middle @ .., up], walls: [north, south, west, east] } = occlusion;
    let (west, east) = (sheet(simd, west), sheet(simd, east));
    for (y, layer) in middle.iter().enumerate() {
        with_ends(simd, &sheet(simd, layer), west[y], east[y]).store_slice(&mut cubes[y + 1][1..17]);
    }
    for (y, dy, border) in [(0, -1, down), (17, 1, up)] {
        let west = edge(simd, around, IVec3::new(-1, dy, 0), IVec3::Z);
        let east = edge(simd, around, IVec3::new(1, dy, 0), IVec3::Z);
        with_ends(simd, &sheet(simd, border), west, east).store_slice(&mut cubes[y][1..17]);
        for (z, dz) in [(0, -1), (17, 1)] {
            cubes[y][z] = corner(simd, around, IVec3::new(-1, dy, dz))
                | u32::from(edge(simd, around, IVec3::new(0, dy, dz), IVec3::X)) << 1
                | corner(simd, around, IVec3::new(1, dy, dz)) << 17;
        }
    }
    for (z, dz, border) in [(0, -1, north), (17, 1, south)] {
        let west = edge(simd, around, IVec3::new(-1, 0, dz), IVec3::Y);
        let east = edge(simd, around, IVec3::new(1, 0, dz), IVec3::Y);
        for (layer, row) in cubes[1..17].iter_mut().zip(*with_ends(simd, &sheet(simd, border), west, east)) {
            layer[z] = row;
        }
    }
}

#[inline(always)]
fn sheet<S: Simd>(simd: S, occlusion: &[u8; 256]) -> Sheet {
    let mut words = [0; 4];
    for (word, bytes) in words.iter_mut().zip(occlusion.as_chunks().0) {
        *word = u8x64::load_array_ref(simd, bytes).simd_ge(FULL).to_bitmask();
    }
    bytemuck::cast(words)
}

/// Lengthens each row to 18 bits, with its bit of `west` and of `east`.
#[inline(always)]
fn with_ends<S: Simd>(simd: S, rows: &Sheet, west: u16, east: u16) -> u32x16<S> {
    let (low, high) = u16x16::load_array_ref(simd, rows).widen();
    let rows: u32x16<S> = low.combine(high) << 1;
    let rows = mask32x16::from_bitmask(simd, west.into()).select(rows | 1, rows);
    mask32x16::from_bitmask(simd, east.into()).select(rows | 1 << 17, rows)
}

/// The line of the halo that lies in the section at `offset`.
#[inline(always)]
fn edge<S: Simd>(simd: S, around: &Neighbourhood, offset: IVec3, along: IVec3) -> u16 {
    let (first, stride) = (nearest_cell(offset), cell_index(along));
    let mut occlusion = [0; 16];
    around.occlusion(simd, offset, Part::Line { first, stride }, &mut occlusion);
    u8x16::load_array(simd, occlusion).simd_ge(FULL).to_bitmask() as u16
}

#[inline(always)]
fn corner<S: Simd>(simd: S, around: &Neighbourhood, offset: IVec3) -> u32 {
    let mut occlusion = [0];
    around.occlusion(simd, offset, Part::Line { first: nearest_cell(offset), stride: 1 }, &mut occlusion);
    u32::from(occlusion[0] >= FULL)
}

/// The first cell of the section at `offset` that touches the middle one.
#[inline(always)]
fn nearest_cell(offset: IVec3) -> usize {
    cell_index(offset.min(IVec3::ZERO))
}
