//! Sets of cells as bits. Every function is inlined so that it is compiled for its caller's vector instructions.

use fearless_simd::{prelude::*, u8x64, u16x8};
use packwright_world::CELLS;

/// 16 rows of 16 bits: one layer of a section, or one of its sides.
pub(crate) type Sheet = [u16; 16];
/// A bit for each cell of a section: `[y][z]`, bit `x`.
pub(crate) type CellSet = [Sheet; 16];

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

/// Gathers one bit from each of `bytes`: the one that is set in `flag`.
#[inline(always)]
pub(crate) fn having<S: Simd, Bits: bytemuck::Pod>(simd: S, bytes: &[u8], flag: u8) -> Bits {
    let mut bits = Bits::zeroed();
    let words = bytemuck::bytes_of_mut(&mut bits).as_chunks_mut().0;
    for (word, bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
        *word = (u8x64::load_array_ref(simd, bytes) & flag).simd_eq(flag).to_bitmask().to_le_bytes();
    }
    bits
}

#[inline(always)]
pub(crate) fn count(set: &CellSet) -> u32 {
    let mut count = 0;
    for &word in bytemuck::bytes_of(set).as_chunks().0 {
        count += u64::from_le_bytes(word).count_ones();
    }
    count
}

/// Room to list a set's cells. A loop over the list has one branch to mispredict, where a loop over bits has many.
pub(crate) struct CellList([u16; CELLS + 8]);

impl CellList {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self([0; _])
    }

    /// The numbers of the cells of `set`, in order.
    #[inline(always)]
    pub(crate) fn of<S: Simd>(&mut self, simd: S, set: &CellSet) -> &[u16] {
        let mut len = 0;
        for (nth, bytes) in bytemuck::bytes_of(set).as_chunks().0.iter().enumerate() {
            let mut occupied = u8x64::load_array_ref(simd, bytes).simd_ne(0).to_bitmask();
            while occupied != 0 {
                let place = occupied.trailing_zeros() as usize;
                let cells = u16x8::load_array_ref(simd, &SET_BITS[usize::from(bytes[place])]);
                // All eight are written, and the next byte overwrites those that mean nothing.
                (cells + (nth * 512 + place * 8) as u16).store_slice(&mut self.0[len % CELLS..][..8]);
                len += bytes[place].count_ones() as usize;
                occupied &= occupied - 1;
            }
        }
        &self.0[..len]
    }
}
