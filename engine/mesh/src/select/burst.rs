//! Steps on 16 cells or records at once. Each may write past its last, and its caller drops the surplus.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use fearless_simd::{prelude::*, u8x64, u32x16};

use crate::{Record, shown::Shown};

pub(super) const BURST: usize = Shown::BURST;

/// Copies the cells that show `run`, and returns how many do.
#[inline(always)]
pub(super) fn filter<S: Simd>(simd: S, shown: &[Shown], run: usize, out: &mut [Shown]) -> usize {
    let (out, mut len) = (cast_slice_mut::<_, u32>(out), 0);
    // Compressing a vector wider than the processor's takes many steps.
    for cells in cast_slice(shown).chunks_exact(S::u32s::LEN) {
        let cells = S::u32s::from_slice(simd, cells);
        let shows = (cells & Shown::bit(run)).simd_ne(0);
        cells.compress(shows).store_slice(&mut out[len..][..S::u32s::LEN]);
        len += shows.to_bitmask().count_ones() as usize;
    }
    len
}

/// What a swizzle of bytes needs in order to fetch these lanes.
#[inline(always)]
pub(super) fn bytes_of_lanes<S: Simd>(lanes: u32x16<S>) -> u8x64<S> {
    (lanes * 0x0404_0404 + u32::from_ne_bytes([0, 1, 2, 3])).to_bytes()
}

/// `records` must have room.
#[inline(always)]
pub(super) fn append<S: Simd>(shown: u32x16<S>, quads: u32x16<S>, records: &mut Vec<Record>) {
    // This rules out a call to the allocator, around which every vector would be spilled.
    assert!(records.capacity() - records.len() >= BURST);
    let (first, second) = (shown & Shown::CELL_MASK).interleave(quads);
    records.extend_from_slice(&cast::<_, [Record; BURST]>([first.to_array(), second.to_array()]));
}
