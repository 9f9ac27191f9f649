//! Finds which cells show which runs, and which are full cubes, a layer of 256 cells at a time.

use fearless_simd::{mask16x16, mask32x16, prelude::*, u16x16, u32x16};
use glam::IVec3;
use packwright_content::Side;
use packwright_world::{CELLS, EDGE, Section, cell_index};

use crate::{
    ALWAYS, RUNS,
    bits::{CellSet, Sheet, having},
    look::FULL,
    neighbourhood::{Neighbourhood, read},
};

/// A bit for each cell of a section and its halo: `[y + 1][z + 1]`, bit `x + 1`.
pub(crate) type HaloSet = [[u32; 18]; 18];

/// The cells of a neighbouring section that touch the middle one. Of the axes y, z and x, the first that lies in
/// the border picks the row, and the second the bit.
#[derive(Clone, Copy, Default)]
struct Border {
    /// Those that cover the side that they share with the middle section.
    hiding: Sheet,
    full: Sheet,
}

/// Fills in `shown`, which starts empty, and returns the full opaque cubes.
#[inline(always)]
pub(crate) fn cull<S: Simd>(simd: S, around: &Neighbourhood, shown: &mut [CellSet; RUNS]) -> HaloSet {
    let borders = borders(simd, around);
    let occlusion: [u8; CELLS] = around.occlusion(simd, IVec3::ZERO, |cell| cell);
    let full: CellSet = having(simd, &occlusion, FULL);
    let looks = &around.baked.looks;
    let has_models = |section: &&Section| !section.palette().iter().all(|&state| looks.of(state).is_cube_or_air());
    if let Some(section) = around.middle().filter(has_models) {
        let mut runs = [0; CELLS];
        read(simd, section, |cell| cell, |state| looks.of(state).runs, &mut runs);
        for side in Side::ALL {
            let (facing, hiding) = (having(simd, &runs, bit(side)), having(simd, &occlusion, bit(side.opposite())));
            expose(simd, side, &facing, &hiding, &borders[side as usize].hiding, &mut shown[side as usize]);
        }
        shown[ALWAYS] = having(simd, &runs, 1 << ALWAYS);
    } else {
        for side in Side::ALL {
            expose(simd, side, &full, &full, &borders[side as usize].hiding, &mut shown[side as usize]);
        }
    }
    let mut cubes = with_borders(simd, &full, &borders);
    add_edges_and_corners(simd, around, &mut cubes);
    cubes
}

#[inline(always)]
fn bit(side: Side) -> u8 {
    1 << side as u8
}

#[inline(always)]
fn borders<S: Simd>(simd: S, around: &Neighbourhood) -> [Border; 6] {
    [
        border(simd, around, Side::Down, |nth| 15 << 8 | nth),
        border(simd, around, Side::Up, |nth| nth),
        border(simd, around, Side::North, |nth| (nth / 16) << 8 | 15 << 4 | (nth % 16)),
        border(simd, around, Side::South, |nth| (nth / 16) << 8 | (nth % 16)),
        border(simd, around, Side::West, |nth| nth << 4 | 15),
        border(simd, around, Side::East, |nth| nth << 4),
    ]
}

#[inline(always)]
fn border<S: Simd>(simd: S, around: &Neighbourhood, side: Side, cell: impl Fn(usize) -> usize) -> Border {
    let occlusion: [u8; 256] = around.occlusion(simd, side.offset().into(), cell);
    Border { hiding: having(simd, &occlusion, bit(side.opposite())), full: having(simd, &occlusion, FULL) }
}

/// Sets `shown` to the cells of `facing` whose neighbour on `side` is in neither `hiding` nor `border`.
#[inline(always)]
fn expose<S: Simd>(simd: S, side: Side, facing: &CellSet, hiding: &CellSet, border: &Sheet, shown: &mut CellSet) {
    for y in 0..16 {
        let layer = u16x16::load_array_ref(simd, &hiding[y]);
        let hidden = match side {
            Side::Down => u16x16::load_array_ref(simd, hiding.get(y.wrapping_sub(1)).unwrap_or(border)),
            Side::Up => u16x16::load_array_ref(simd, hiding.get(y + 1).unwrap_or(border)),
            Side::North => layer.shift_elements_right::<1>(border[y]),
            Side::South => layer.shift_elements_left::<1>(border[y]),
            Side::West => mask16x16::from_bitmask(simd, border[y].into()).select(layer << 1 | 1, layer << 1),
            Side::East => mask16x16::from_bitmask(simd, border[y].into()).select(layer >> 1 | 1 << 15, layer >> 1),
        };
        (u16x16::load_array_ref(simd, &facing[y]) & !hidden).store_array(&mut shown[y]);
    }
}

#[inline(always)]
fn with_borders<S: Simd>(simd: S, full: &CellSet, borders: &[Border; 6]) -> HaloSet {
    let [down, up, north, south, west, east] = borders;
    let mut cubes = [[0; 18]; 18];
    for nth in 0..16 {
        cubes[0][nth + 1] = u32::from(down.full[nth]) << 1;
        cubes[17][nth + 1] = u32::from(up.full[nth]) << 1;
    }
    for (y, layer) in cubes[1..17].iter_mut().enumerate() {
        let (low, high) = u16x16::load_array_ref(simd, &full[y]).widen();
        let rows: u32x16<S> = low.combine(high) << 1;
        let rows = mask32x16::from_bitmask(simd, west.full[y].into()).select(rows | 1, rows);
        let rows = mask32x16::from_bitmask(simd, east.full[y].into()).select(rows | 1 << 17, rows);
        rows.store_slice(&mut layer[1..17]);
        layer[0] = u32::from(north.full[y]) << 1;
        layer[17] = u32::from(south.full[y]) << 1;
    }
    cubes
}

#[inline(always)]
fn add_edges_and_corners<S: Simd>(simd: S, around: &Neighbourhood, cubes: &mut HaloSet) {
    for (a, b) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
        add_line::<S, 16>(simd, around, IVec3::new(0, a, b), IVec3::X, cubes);
        add_line::<S, 16>(simd, around, IVec3::new(a, 0, b), IVec3::Y, cubes);
        add_line::<S, 16>(simd, around, IVec3::new(a, b, 0), IVec3::Z, cubes);
        add_line::<S, 1>(simd, around, IVec3::new(a, b, -1), IVec3::ZERO, cubes);
        add_line::<S, 1>(simd, around, IVec3::new(a, b, 1), IVec3::ZERO, cubes);
    }
}

/// Adds the `N` cells of the halo that lie in the section at `offset`.
#[inline(always)]
fn add_line<S: Simd, const N: usize>(simd: S, around: &Neighbourhood, offset: IVec3, step: IVec3, cubes: &mut HaloSet) {
    let first = offset.map(|part| if part > 0 { EDGE } else { part });
    let (start, stride) = (cell_index(first), cell_index(step));
    let occlusion: [u8; N] = around.occlusion(simd, offset, |nth| start + stride * nth);
    for (nth, byte) in occlusion.into_iter().enumerate() {
        let at = first + 1 + step * nth as i32;
        cubes[at.y as usize][at.z as usize] |= u32::from(byte & FULL != 0) << at.x;
    }
}
