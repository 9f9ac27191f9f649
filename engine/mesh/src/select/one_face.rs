//! Runs in which every cell is like a cube: its `n`th run is its `n`th quad.

use fearless_simd::{prelude::*, u32x16};

use super::burst::{BURST, append, bytes_of_lanes};
use crate::{Record, entry::Entry, shown::Shown};

pub(super) struct OneFace<'a, S: Simd> {
    entries: &'a [Entry],
    /// The entries' first quads, if they fit in two vectors.
    first_quads: Option<[u32x16<S>; 2]>,
}

impl<'a, S: Simd> OneFace<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, entries: &'a [Entry]) -> Self {
        let mut quads = [[0; BURST]; 2];
        if entries.len() > 2 * BURST {
            return Self { entries, first_quads: None };
        }
        quads.as_flattened_mut().iter_mut().zip(entries).for_each(|(quad, entry)| *quad = entry.first_quad);
        Self { entries, first_quads: Some([u32x16::load_array(simd, quads[0]), u32x16::load_array(simd, quads[1])]) }
    }

    /// Adds a record for each of the first `count` cells.
    #[inline(always)]
    pub(super) fn add(&self, simd: S, cells: &[Shown], count: usize, run: usize, records: &mut Vec<Record>) {
        let Some([low, high]) = self.first_quads else {
            let entries = self.entries;
            let record = move |shown: &Shown| Record {
                cell: shown.cell() as u32,
                quad: entries[shown.place()].first_quad + run as u32,
            };
            records.extend(cells[..count].iter().map(record));
            return;
        };
        let (low, high) = (low + run as u32, high + run as u32);
        for burst in Shown::bursts(&cells[..count.next_multiple_of(BURST)]) {
            let burst = u32x16::load_array_ref(simd, burst);
            append(burst, low.concat_swizzle_dyn(high, bytes_of_lanes(burst >> Shown::PLACE_SHIFT)), records);
        }
    }
}
