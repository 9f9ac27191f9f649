//! Reads a byte about each of many cells of a section, by looking up their places in its palette.

use fearless_simd::{prelude::*, u8x16, u8x64};
use packwright_content::StateId;
use packwright_world::{CELLS, Cells, Section};

/// A longer palette is read a cell at a time.
const LONGEST_TABLE: usize = 512;

/// Some of a section's cells, in order.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// Every `stride`th cell from `first`.
    Line { first: usize, stride: usize },
    /// The row at `z` of each layer.
    Rows { z: usize },
    /// The first or last cell of each row.
    RowEnds { last: bool },
}

impl Part {
    pub(crate) const WHOLE: Self = Self::Line { first: 0, stride: 1 };

    pub(crate) const fn layer(y: usize) -> Self {
        Self::Line { first: 256 * y, stride: 1 }
    }

    #[inline(always)]
    pub(crate) fn cell(self, nth: usize) -> usize {
        let cell = match self {
            Self::Line { first, stride } => first + stride * nth,
            Self::Rows { z } => nth / 16 * 256 + 16 * z + nth % 16,
            Self::RowEnds { last } => 16 * nth + 15 * usize::from(last),
        };
        cell % CELLS
    }

    /// The places of its `nth` 64 cells.
    #[inline(always)]
    fn gather<S: Simd>(self, simd: S, places: &[u8; CELLS], nth: usize) -> u8x64<S> {
        if let Self::RowEnds { last } = self {
            let rows = &places.as_chunks::<1024>().0[nth];
            let mut parts = [u8x64::splat(simd, 0); 16];
            for (part, rows) in parts.iter_mut().zip(rows.as_chunks().0) {
                *part = u8x64::load_array_ref(simd, rows);
            }
            // Keeping every other byte, four times over, leaves one of each row.
            halve(&mut parts, last);
            halve(&mut parts[..8], last);
            halve(&mut parts[..4], last);
            halve(&mut parts[..2], last);
            return parts[0];
        }
        u8x64::load_array(simd, self.pick(places, 64 * nth))
    }

    #[inline(always)]
    fn pick<const N: usize>(self, places: &[u8; CELLS], from: usize) -> [u8; N] {
        let mut picked = [0; N];
        for (nth, place) in picked.iter_mut().enumerate() {
            *place = places[self.cell(from + nth)];
        }
        picked
    }
}

/// Moves the even or the odd bytes of `parts` to its first half.
#[inline(always)]
fn halve<S: Simd>(parts: &mut [u8x64<S>], odd: bool) {
    for nth in 0..parts.len() / 2 {
        let (first, second) = (parts[2 * nth], parts[2 * nth + 1]);
        parts[nth] = if odd { first.unzip_high(second) } else { first.unzip_low(second) };
    }
}

/// The low and the high bytes of the places of a section's `nth` 64 cells.
#[inline(always)]
pub(crate) fn place_bytes<S: Simd>(simd: S, cells: &Cells, nth: usize) -> (u8x64<S>, u8x64<S>) {
    let zero = u8x64::splat(simd, 0);
    match cells {
        Cells::Uniform => (zero, zero),
        Cells::Narrow(places) => (u8x64::load_array_ref(simd, &places.as_chunks().0[nth]), zero),
        Cells::Wide(places) => {
            let [first, second]: &[[u8; 64]; 2] = bytemuck::cast_ref(&places.as_chunks::<64>().0[nth]);
            u8x64::load_array_ref(simd, first).deinterleave(u8x64::load_array_ref(simd, second))
        }
    }
}

/// Sets `bytes[n]` to the byte of the state in the `n`th cell of `part`. The result has at least the bits of them all.
#[inline(always)]
pub(crate) fn read<S: Simd, const N: usize>(
    simd: S,
    section: &Section,
    part: Part,
    byte_of: impl Fn(StateId) -> u8,
    bytes: &mut [u8; N],
) -> u8 {
    let palette = section.palette();
    match section.cells() {
        Cells::Uniform => {
            let byte = byte_of(palette[0]);
            bytes.fill(byte);
            byte
        }
        Cells::Narrow(places) if N >= 16 && palette.len() <= 16 => {
            let (table, union) = short_table(simd, palette, byte_of);
            if N == 16 {
                table.swizzle_dyn(u8x16::load_array(simd, part.pick(places, 0))).store_slice(bytes);
            }
            for (nth, bytes) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
                u8x64::block_splat(table).swizzle_dyn_within_blocks(part.gather(simd, places, nth)).store_array(bytes);
            }
            union
        }
        Cells::Narrow(places) if N >= 64 => {
            let (table, union) = table::<256>(palette, byte_of);
            for (nth, bytes) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
                let places = part.gather(simd, places, nth);
                look_up(simd, &table[..palette.len().next_multiple_of(64)], places >> 6, places).store_array(bytes);
            }
            union
        }
        cells @ Cells::Wide(_) if N == CELLS && palette.len() <= LONGEST_TABLE => {
            let (table, union) = table::<LONGEST_TABLE>(palette, byte_of);
            for (nth, bytes) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
                let (low, high) = place_bytes(simd, cells, nth);
                let page = high << 2 | low >> 6;
                look_up(simd, &table[..palette.len().next_multiple_of(64)], page, low).store_array(bytes);
            }
            union
        }
        Cells::Narrow(places) => read_each(places, part, |place| byte_of(palette[usize::from(place)]), bytes),
        Cells::Wide(places) => read_each(places, part, |place| byte_of(palette[usize::from(place)]), bytes),
    }
}

#[inline(always)]
fn read_each<T: Copy>(places: &[T; CELLS], part: Part, byte_at: impl Fn(T) -> u8, bytes: &mut [u8]) -> u8 {
    let mut union = 0;
    for (nth, byte) in bytes.iter_mut().enumerate() {
        *byte = byte_at(places[part.cell(nth)]);
        union |= *byte;
    }
    union
}

/// The byte of each state, and their union.
#[inline(always)]
fn table<const N: usize>(palette: &[StateId], byte_of: impl Fn(StateId) -> u8) -> ([u8; N], u8) {
    let (mut table, mut union) = ([0; N], 0);
    for (byte, &state) in table.iter_mut().zip(palette) {
        *byte = byte_of(state);
        union |= *byte;
    }
    (table, union)
}

/// A [`table`] of up to 16, made in a register because a wide load of bytes that were just stored has to wait for them.
#[inline(always)]
fn short_table<S: Simd>(simd: S, palette: &[StateId], byte_of: impl Fn(StateId) -> u8) -> (u8x16<S>, u8) {
    let (mut table, mut union) = (u8x16::splat(simd, 0), 0);
    for &state in palette.iter().rev() {
        table = u8x16::splat(simd, byte_of(state)).slide::<15>(table);
        union |= byte_of(state);
    }
    (table, union)
}

/// Byte `places % 64` of each `page` of 64 bytes of `table`.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8], page: u8x64<S>, places: u8x64<S>) -> u8x64<S> {
    let (on_page, mut bytes) = (places & 63, u8x64::splat(simd, 0));
    for (nth, table) in table.as_chunks().0.iter().enumerate() {
        bytes = page.simd_eq(nth as u8).select(u8x64::load_array_ref(simd, table).swizzle_dyn(on_page), bytes);
    }
    bytes
}
