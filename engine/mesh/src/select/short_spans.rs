//! The six sides' runs, where no span of theirs has more than four quads, as with stairs, fences and panes.

use fearless_simd::{prelude::*, u8x64, u32x16};

use super::burst::{BURST, append, bytes_of_lanes};
use crate::{
    Plan, Record,
    entry::Entry,
    shown::{Shown, take_burst},
};

const END_MASK: u32 = (1 << Entry::END_BITS) - 1;

// A cell has a slot for each quad that it may have: the bytes of its lane.
const _: () = assert!(Entry::LONGEST_SHORT_SPAN == 4);

/// For each shown cell, its entry's first quad and side ends.
pub(super) struct ShortSpans(Vec<[u32; 2]>);

impl ShortSpans {
    /// None if a span is too long.
    #[inline(never)]
    pub(super) fn new(plan: &Plan) -> Option<Self> {
        if plan.entries.iter().any(|entry| entry.side_ends == Entry::NOT_SHORT) {
            return None;
        }
        let by_place: &[_] = &plan.entries.iter().map(|entry| [entry.first_quad, entry.side_ends]).collect::<Vec<_>>();
        Some(Self(plan.shown.iter().map(move |shown| by_place[shown.place()]).collect()))
    }

    /// `shown` is the plan's.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&self, simd: S, shown: &[Shown], side: usize, records: &mut Vec<Record>) {
        let (slots, shift) = (u8x64::from_fn(simd, |slot| slot as u8), Entry::END_BITS * side as u32);
        let packed: &[[[u32; BURST]; 2]] = bytemuck::cast_slice(&self.0);
        for (cells, [low, high]) in Shown::bursts(shown).iter().zip(packed) {
            let cells = u32x16::load_array_ref(simd, cells);
            let (first_quads, ends) =
                u32x16::load_array_ref(simd, low).deinterleave(u32x16::load_array_ref(simd, high));
            let offsets = ends << Entry::END_BITS >> shift & END_MASK;
            let shows = (cells & Shown::bit(side)).simd_ne(0);
            let lens = shows.select((ends >> shift & END_MASK) - offsets, u32x16::splat(simd, 0));
            let is_used = (slots & 3).simd_lt((lens * 0x0101_0101).to_bytes());
            let (mut used, end) = (slots.compress(is_used), records.len() + is_used.to_bitmask().count_ones() as usize);
            while records.len() < end {
                let used = take_burst(&mut used);
                let owners = bytes_of_lanes(used >> 2);
                append(cells.swizzle_dyn(owners), (first_quads + offsets).swizzle_dyn(owners) + (used & 3), records);
            }
            records.truncate(end);
        }
    }
}
