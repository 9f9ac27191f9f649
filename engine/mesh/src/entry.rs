use packwright_world::CELLS;

use crate::{Baked, Geometry};

/// A cell that shows something, packed so that a mask and an addition make a cube's [`Record`](crate::Record).
///
/// From the lowest bit: the cell's number (12 bits), its key (20), its geometry's first quad (24), and a bit for each
/// run that it shows (8).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Entry(pub u64);

const _: () = assert!(Baked::MAX_GEOMETRIES <= 1 << 20 && Baked::MAX_QUADS < 1 << 24);

impl Entry {
    /// Lists of entries are padded to a multiple of this with ones that show nothing, so that loops need no tail.
    pub(crate) const BURST: usize = 16;
    /// The bits that are the record of its first quad.
    pub(crate) const RECORD: u64 = 0x00ff_ffff_0000_0fff;
    /// Adding it to a record moves on to the next quad.
    pub(crate) const NEXT_QUAD: u64 = 1 << 32;
    pub(crate) const FIRST_RUN: u64 = 1 << 56;

    /// An entry that still needs [`at`](Self::at).
    pub(crate) fn of(key: u32, geometry: &Geometry) -> Self {
        Self(u64::from(key) << 12 | (u64::from(geometry.quads().start) * Self::NEXT_QUAD))
    }

    #[inline(always)]
    pub(crate) fn at(self, cell: usize, runs: u8) -> Self {
        Self(self.0 | cell as u64 | (u64::from(runs) * Self::FIRST_RUN))
    }

    #[inline(always)]
    pub(crate) fn cell(self) -> usize {
        self.0 as usize % CELLS
    }

    #[inline(always)]
    pub(crate) fn key(self) -> u32 {
        self.0 as u32 >> 12
    }

    #[inline(always)]
    pub(crate) fn runs(self) -> u8 {
        (self.0 / Self::FIRST_RUN) as u8
    }
}
