//! Lists of the cells that show something.

use bytemuck::{Pod, Zeroable, cast, cast_slice};
use fearless_simd::{prelude::*, u8x64, u32x16};
use packwright_world::CELLS;

/// From the lowest bit: the cell's number (12 bits), a bit for each run that it shows (7), and its place among its
/// plan's entries (13).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Shown(u32);

impl Shown {
    /// Lists are padded to a multiple of this with cells that show nothing, so that loops need no tail.
    pub(crate) const BURST: usize = 16;
    pub(crate) const CELL_MASK: u32 = CELLS as u32 - 1;
    pub(crate) const RUNS_SHIFT: u32 = 12;
    pub(crate) const PLACE_SHIFT: u32 = 19;

    pub(crate) fn new(cell: usize, runs: u8, place: usize) -> Self {
        Self(cell as u32 | u32::from(runs) << Self::RUNS_SHIFT | (place as u32) << Self::PLACE_SHIFT)
    }

    #[inline(always)]
    pub(crate) fn cell(self) -> usize {
        (self.0 & Self::CELL_MASK) as usize
    }

    #[inline(always)]
    pub(crate) fn runs(self) -> u8 {
        (self.0 >> Self::RUNS_SHIFT) as u8 & 0x7f
    }

    #[inline(always)]
    pub(crate) fn place(self) -> usize {
        (self.0 >> Self::PLACE_SHIFT) as usize
    }

    /// The bit that is set in a cell that shows `run`.
    #[inline(always)]
    pub(crate) fn bit(run: usize) -> u32 {
        1 << Self::RUNS_SHIFT << run
    }

    #[inline(always)]
    pub(crate) fn bursts(list: &[Self]) -> &[[u32; Self::BURST]] {
        cast_slice(list).as_chunks().0
    }

    #[inline(always)]
    pub(crate) fn of_lanes<S: Simd>(burst: u32x16<S>) -> [Self; Self::BURST] {
        cast(burst.to_array())
    }
}

/// Removes the first 16 bytes, and widens them.
#[inline(always)]
pub(crate) fn take_burst<S: Simd>(bytes: &mut u8x64<S>) -> u32x16<S> {
    let burst = bytes.widen().0.widen().0;
    *bytes = bytes.slide::<16>(0);
    burst
}
