//! Finds the cells that show something, 64 at a time.
//!
//! Here and wherever a function is generic over `Simd`, it is inlined so as to have its caller's vector instructions.

use std::hint::black_box;

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64};
use packwright_content::Side;
use packwright_world::{CELLS, Cells, Section};

use crate::{
    liquid,
    neighbourhood::{Neighbourhood, Occlusion},
    places::{Part, place_bytes, read},
    shown::{Shown, take_burst},
};

/// The cells of the middle section, which is `section`, in order and with their places in its palette.
#[inline(always)]
pub(crate) fn cull<S: Simd>(simd: S, around: &Neighbourhood, section: &Section, occlusion: &Occlusion) -> Vec<Shown> {
    let Runs(runs) = &mut Runs([0; CELLS]);
    let look = around.baked.looks.by_state();
    if read(simd, section, Part::WHOLE, move |state| look(state).runs, runs) == 0 {
        return Vec::new();
    }
    if around.baked.looks.has_liquid {
        liquid::hide_inner_faces(around, section, runs);
    }
    let mut showing = [0; CELLS / 64];
    // Given constant places, the compiler replaces each shuffle with three or four slower steps.
    let row_of_lane = black_box(u8x64::from_fn(simd, |lane| lane as u8 / 16));
    for (y, layer) in runs.as_chunks_mut::<256>().0.iter_mut().enumerate() {
        for (nth, runs) in layer.as_chunks_mut().0.iter_mut().enumerate() {
            let shown = u8x64::load_array_ref(simd, runs) & !hidden_runs(simd, occlusion, y, nth, row_of_lane);
            shown.store_array(runs);
            showing[4 * y + nth] = !shown.simd_eq(0).to_bitmask();
        }
    }
    list(simd, section, runs, &showing)
}

/// For each cell, a bit for each run that it shows.
#[repr(align(64))]
struct Runs([u8; CELLS]);

/// For each cell of the `nth` quarter of layer `y`, a bit for each run that its neighbours hide.
#[inline(always)]
fn hidden_runs<S: Simd>(simd: S, occlusion: &Occlusion, y: usize, nth: usize, row_of_lane: u8x64<S>) -> u8x64<S> {
    let Occlusion { layers, walls: [north, south, west, east] } = occlusion;
    let here = quarter(simd, &layers[y + 1], nth);
    let before = if nth > 0 { quarter(simd, &layers[y + 1], nth - 1) } else { row(simd, north, y) };
    let after = if nth < 3 { quarter(simd, &layers[y + 1], nth + 1) } else { row(simd, south, y) };
    let z = row_of_lane + 4 * nth as u8;
    let (west, east) =
        (row(simd, west, y).swizzle_dyn_within_blocks(z), row(simd, east, y).swizzle_dyn_within_blocks(z));
    quarter(simd, &layers[y], nth) & bit(Side::Down)
        | quarter(simd, &layers[y + 2], nth) & bit(Side::Up)
        | before.slide::<48>(here) & bit(Side::North)
        | here.slide::<16>(after) & bit(Side::South)
        | west.slide_within_blocks::<15>(here) & bit(Side::West)
        | here.slide_within_blocks::<1>(east) & bit(Side::East)
}

#[inline(always)]
fn bit(side: Side) -> u8 {
    1 << side as u8
}

/// Four rows of a layer.
#[inline(always)]
fn quarter<S: Simd>(simd: S, layer: &[u8; 256], nth: usize) -> u8x64<S> {
    u8x64::load_array_ref(simd, &layer.as_chunks().0[nth])
}

/// One row of a wall, four times over.
#[inline(always)]
fn row<S: Simd>(simd: S, wall: &[u8; 256], nth: usize) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array_ref(simd, &wall.as_chunks().0[nth]))
}

/// Lists the cells that have a bit in `showing`.
#[inline(always)]
fn list<S: Simd>(simd: S, section: &Section, runs: &[u8; CELLS], showing: &[u64; CELLS / 64]) -> Vec<Shown> {
    let (mut occupied, mut total) = (0_u64, 0);
    for (nth, &word) in showing.iter().enumerate() {
        occupied |= u64::from(word != 0) << nth;
        total += word.count_ones() as usize;
    }
    let mut list = vec![Shown::default(); total + Shown::BURST];
    let (lanes, mut len) = (u8x64::from_fn(simd, |lane| lane as u8), 0);
    let is_wide = matches!(section.cells(), Cells::Wide(_));
    while occupied != 0 {
        let nth = occupied.trailing_zeros() as usize;
        let (mask, end) = (mask8x64::from_bitmask(simd, showing[nth]), len + showing[nth].count_ones() as usize);
        let (low, high) = place_bytes(simd, section.cells(), nth);
        let runs = u8x64::load_array_ref(simd, &runs.as_chunks().0[nth]);
        let (mut cells, mut runs) = (lanes.compress(mask), runs.compress(mask));
        let (mut low, mut high) = (low.compress(mask), if is_wide { high.compress(mask) } else { high });
        while len < end {
            let places = take_burst(&mut low) | take_burst(&mut high) << 8;
            let cells = take_burst(&mut cells) + 64 * nth as u32;
            let burst = cells | take_burst(&mut runs) << Shown::RUNS_SHIFT | places << Shown::PLACE_SHIFT;
            // Lanes past the end show nothing, so they are either overwritten or the list's padding.
            list[len..][..Shown::BURST].copy_from_slice(&Shown::of_lanes(burst));
            len += Shown::BURST;
        }
        len = end;
        occupied &= occupied - 1;
    }
    list.truncate(total.next_multiple_of(Shown::BURST));
    list
}
