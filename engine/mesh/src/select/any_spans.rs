//! Runs with spans of any length. Laying them out first lets their records be listed without a branch.

use fearless_simd::{prelude::*, u8x16, u32x16};

use super::burst::{BURST, append, bytes_of_lanes};
use crate::{Record, Span, shown::Shown};

/// Where the cells' spans fall among the records of a run.
#[derive(Default)]
pub(super) struct AnySpans {
    /// By cell: what to add to a record's number in the run to get its quad.
    to_quad: Vec<u32>,
    /// By record: not zero if it is its cell's last.
    is_last: Vec<u8>,
}

impl AnySpans {
    /// `spans` is by place, and `len` is the number of records.
    #[inline(never)]
    pub(super) fn arrange(&mut self, spans: impl Iterator<Item = Span>, cells: &[Shown], len: usize) {
        let spans: Vec<_> = spans.collect();
        self.to_quad.resize(cells.len() + BURST, 0);
        self.is_last.clear();
        self.is_last.resize(len.next_multiple_of(BURST), 0);
        let (is_last, mut next) = (&mut self.is_last[..], 0);
        for (shown, to_quad) in cells.iter().zip(&mut self.to_quad) {
            let span = spans[shown.place()];
            *to_quad = span.start.wrapping_sub(next as u32);
            next += span.len as usize;
            is_last[next - 1] = u8::MAX;
        }
    }

    /// `cells` are those that were arranged, and a burst more.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&self, simd: S, cells: &[Shown], records: &mut Vec<Record>) {
        let earlier_lanes = u32x16::from_fn(simd, |lane| (1 << lane) - 1);
        let (cells, to_quad) = (&bytemuck::cast_slice(cells)[..self.to_quad.len()], &self.to_quad[..]);
        let (mut numbers, mut first_cell) = (u32x16::from_fn(simd, |lane| lane as u32), 0);
        for is_last in self.is_last.as_chunks().0 {
            let is_last = u8x16::load_array_ref(simd, is_last).cast_signed().simd_lt(0).to_bitmask() as u32;
            // A record's cell is as far past the burst's first as there are last records before it.
            let owners = bytes_of_lanes((earlier_lanes & is_last).count_ones());
            let cells = u32x16::from_slice(simd, &cells[first_cell..][..BURST]).swizzle_dyn(owners);
            let to_quad = u32x16::from_slice(simd, &to_quad[first_cell..][..BURST]).swizzle_dyn(owners);
            append(cells, numbers + to_quad, records);
            numbers += BURST as u32;
            first_cell += is_last.count_ones() as usize;
        }
    }
}
