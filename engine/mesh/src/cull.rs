//! Finds the cells that show something, 64 at a time.
//!
//! Here and wherever a function is generic over `Simd`, it is inlined so as to have its caller's vector instructions.

use std::hint::black_box;

use fearless_simd::{prelude::*, u8x16, u8x64, u16x8};
use glam::IVec3;
use packwright_content::Side;
use packwright_world::{CELLS, Cells, Section};

use crate::{
    entry::Entry,
    liquid,
    neighbourhood::{Neighbourhood, Occlusion, read},
};

/// For each byte, the places of its set bits.
static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut nth) = (byte, 0);
        while rest != 0 {
            table[byte][nth] = rest.trailing_zeros() as u16;
            (rest, nth) = (rest & (rest - 1), nth + 1);
        }
        byte += 1;
    }
    table
};

/// The entries of the middle section, which is `section`, in order of cell.
#[inline(always)]
pub(crate) fn cull<S: Simd>(simd: S, around: &Neighbourhood, section: &Section, occlusion: &Occlusion) -> Vec<Entry> {
    let mut runs = [0; CELLS];
    if read(simd, section, |cell| cell, |state| around.baked.looks.of(state).runs, &mut runs) == 0 {
        return Vec::new();
    }
    if around.baked.looks.has_liquid {
        liquid::hide_inner_faces(around, section, &mut runs);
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
    // A loop over a list of cells has one branch to mispredict, where a loop over bits has many.
    let mut cells = [0; CELLS];
    let len = list_bits(simd, &showing, &mut cells);
    let mut entries = Vec::with_capacity(len.next_multiple_of(Entry::BURST));
    add_entries(around, section, &cells[..len], &runs, &mut entries);
    entries.resize(len.next_multiple_of(Entry::BURST), Entry::default());
    entries
}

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

/// Lists the places of the set bits, and returns how many there are.
#[inline(always)]
fn list_bits<S: Simd>(simd: S, words: &[u64; 64], list: &mut [u16; CELLS]) -> usize {
    let mut occupied = 0;
    for (nth, &word) in words.iter().enumerate() {
        occupied |= u64::from(word != 0) << nth;
    }
    let mut len = 0;
    while occupied != 0 {
        let nth = occupied.trailing_zeros() as usize;
        let (word, room) = (words[nth], &mut list[len..][..64]);
        let mut first = u16x8::splat(simd, 64 * nth as u16);
        for shift in (0..8).map(|byte| 8 * byte) {
            let places = u16x8::load_array_ref(simd, &SET_BITS[usize::from((word >> shift) as u8)]) + first;
            // All eight are written, and the next byte overwrites those that mean nothing.
            places.store_slice(&mut room[(word & ((1 << shift) - 1)).count_ones() as usize..][..8]);
            first += 8;
        }
        len += word.count_ones() as usize;
        occupied &= occupied - 1;
    }
    len
}

/// Most cells are air or buried, so only those that show something have their weighted choices made.
#[inline(always)]
fn add_entries(around: &Neighbourhood, section: &Section, cells: &[u16], runs: &[u8; CELLS], out: &mut Vec<Entry>) {
    let cells = cells.iter().map(|&cell| usize::from(cell) % CELLS);
    let looks = &around.baked.looks;
    if let Cells::Narrow(places) = section.cells()
        && section.palette().iter().all(|&state| !looks.of(state).is_weighted())
    {
        let mut by_place = [Entry::default(); 256];
        for (entry, &state) in by_place.iter_mut().zip(section.palette()) {
            *entry = looks.entry(state, IVec3::ZERO);
        }
        let (by_place, places) = (&by_place, &**places);
        out.extend(cells.map(move |cell| by_place[usize::from(places[cell])].at(cell, runs[cell])));
    } else {
        out.extend(
            cells.map(|cell| looks.entry(section.get(cell), around.cell(IVec3::ZERO, cell)).at(cell, runs[cell])),
        );
    }
}
