//! Spreads one kind of light through 3 × 3 × 3 sections, a row of cells at a time.
//!
//! Light reaches 14 steps, so nothing beyond those sections bears on the middle one or its halo. Spreading afresh is
//! cheap enough that light is never taken back.

use std::ops::Range;

use glam::IVec3;

use super::{FULL, SectionLight, survey::CellSet};

const SPAN: usize = 48;
const ROWS: usize = SPAN * SPAN;
/// The middle section and its halo, along any axis.
const MIDDLE: Range<usize> = 15..15 + SectionLight::SPAN;
const MIDDLE_BITS: u64 = (1 << MIDDLE.end) - (1 << MIDDLE.start);

/// A bit for each cell of the 27 sections: row `z + 48 y`, bit `x`.
#[derive(Clone)]
pub(super) struct Volume([u64; ROWS]);

impl Volume {
    pub(super) const EMPTY: Self = Self([0; ROWS]);

    /// `offset` is from the middle section.
    pub(super) fn add_section(&mut self, offset: IVec3, cells: &CellSet) {
        let corner = ((offset + 1) * 16).as_usizevec3();
        for (y, sheet) in cells.iter().enumerate() {
            let rows = &mut self.0[corner.z + SPAN * (corner.y + y)..][..16];
            rows.iter_mut().zip(sheet).for_each(|(row, bits)| *row |= u64::from(*bits) << corner.x);
        }
    }

    /// `cell` is from the middle section's first.
    fn add_cell(&mut self, cell: IVec3) {
        let at = (cell + 16).as_usizevec3();
        self.0[at.z + SPAN * at.y] |= 1 << at.x;
    }

    fn middle_rows(&self) -> impl Iterator<Item = u64> {
        MIDDLE.flat_map(|y| self.0[SPAN * y..][MIDDLE].iter().map(|row| row & MIDDLE_BITS))
    }

    /// Becomes `lit` and the `clear` cells that touch it. Returns whether there were any new ones.
    ///
    /// The last row of one layer counts as touching the first of the next. Both are too far out to matter.
    fn grow_from(&mut self, lit: &Self, clear: &Self) -> bool {
        let (lit, mut gained) = (&lit.0, 0);
        for row in SPAN..ROWS - SPAN {
            let beside = lit[row] << 1 | lit[row] >> 1 | lit[row - 1] | lit[row + 1];
            self.0[row] = lit[row] | (beside | lit[row - SPAN] | lit[row + SPAN]) & clear.0[row];
            gained |= self.0[row] ^ lit[row];
        }
        gained != 0
    }
}

/// The levels of the middle section and its halo: for each binary digit, the rows of cells that have it set.
pub(super) struct Levels([[u32; SectionLight::SPAN * SectionLight::SPAN]; 4]);

impl Levels {
    const DARK: Self = Self([[0; _]; _]);

    /// `sunlit` are at the full level. `lamps` are cells, counted from the middle section's first, and their levels.
    pub(super) fn spread(sunlit: Volume, mut lamps: Vec<(IVec3, u8)>, clear: &Volume) -> Self {
        lamps.sort_unstable_by_key(|(_, level)| *level);
        let (mut levels, mut volumes) = (Self::DARK, [sunlit, Volume::EMPTY]);
        let [mut lit, mut spare] = volumes.each_mut();
        for level in (1..=FULL).rev() {
            while let Some((cell, _)) = lamps.pop_if(|(_, emitted)| *emitted >= level) {
                lit.add_cell(cell);
            }
            levels.fill_dark_cells(lit, level);
            let is_all_lit = || lit.middle_rows().zip(clear.middle_rows()).all(|(lit, clear)| clear & !lit == 0);
            if (lamps.is_empty() && is_all_lit()) || (!spare.grow_from(lit, clear) && lamps.is_empty()) {
                break;
            }
            std::mem::swap(&mut lit, &mut spare);
        }
        levels
    }

    fn fill_dark_cells(&mut self, lit: &Volume, level: u8) {
        lit.middle_rows().enumerate().for_each(|(row, lit)| {
            let dark = self.0.iter().fold((lit >> MIDDLE.start) as u32, |dark, digit| dark & !digit[row]);
            for (nth, digit) in self.0.iter_mut().enumerate() {
                digit[row] |= dark * u32::from(level >> nth & 1);
            }
        });
    }

    /// The level of every cell, if they all have the same.
    pub(super) fn even(&self) -> Option<u8> {
        let whole_row = (MIDDLE_BITS >> MIDDLE.start) as u32;
        let is_even = |rows: &[u32; _]| [0, whole_row].contains(&rows[0]) && rows.iter().all(|row| *row == rows[0]);
        self.0.iter().all(is_even).then(|| self.at(0, 0))
    }

    #[inline]
    pub(super) fn at(&self, row: usize, x: usize) -> u8 {
        self.0.iter().rev().fold(0, |level, digit| level << 1 | (digit[row] >> x & 1) as u8)
    }
}
