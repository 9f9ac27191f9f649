//! Reads a byte about each of many cells from a section and those around it.

use fearless_simd::{prelude::*, u8x16, u8x64};
use glam::IVec3;
use packwright_content::StateId;
use packwright_world::{CELLS, Cells, EDGE, Section, cell_offset};

use crate::{
    Baked,
    geometry::ALL_SIDES,
    look::{VARIES, occlusion_of},
};

/// Where the section at `offset` from the middle one is among the 27: `(dx + 1) + 3 (dz + 1) + 9 (dy + 1)`.
#[inline]
pub const fn neighbour_index(offset: IVec3) -> usize {
    (offset.x + 1 + 3 * (offset.z + 1) + 9 * (offset.y + 1)) as usize
}

pub(crate) struct Neighbourhood<'a> {
    pub baked: &'a Baked,
    pub position: IVec3,
    pub sections: &'a [Option<&'a Section>; 27],
}

impl Neighbourhood<'_> {
    #[inline(always)]
    pub(crate) fn middle(&self) -> Option<&Section> {
        self.sections[neighbour_index(IVec3::ZERO)]
    }

    /// The key of `cell` of `section`, which is the one at `offset`.
    #[inline(always)]
    pub(crate) fn key(&self, section: &Section, offset: IVec3, cell: usize) -> u32 {
        let origin = self.position.wrapping_add(offset).wrapping_mul(IVec3::splat(EDGE));
        self.baked.key(section.get(cell), origin + cell_offset(cell))
    }

    /// The occlusion bytes of `cell(0)`, `cell(1)` and so on of the section at `offset`.
    #[inline(always)]
    pub(crate) fn occlusion<S: Simd, const N: usize>(
        &self,
        simd: S,
        offset: IVec3,
        cell: impl Fn(usize) -> usize,
    ) -> [u8; N] {
        // What is missing hides the faces toward it, but casts no shade.
        let mut bytes = [ALL_SIDES; N];
        let Some(section) = self.sections[neighbour_index(offset)] else { return bytes };
        if read(simd, section, &cell, |state| self.baked.looks.of(state).occlusion, &mut bytes) & VARIES != 0 {
            self.resolve(section, offset, &cell, &mut bytes);
        }
        bytes
    }

    #[cold]
    fn resolve(&self, section: &Section, offset: IVec3, cell: &dyn Fn(usize) -> usize, bytes: &mut [u8]) {
        for (nth, byte) in bytes.iter_mut().enumerate().filter(|(_, byte)| **byte == VARIES) {
            *byte = occlusion_of(&self.baked.geometries()[self.key(section, offset, cell(nth)) as usize]);
        }
    }
}

/// Sets `bytes[n]` to the byte of the state at `cell(n)`. The result has at least the bits of all of them.
#[inline(always)]
pub(crate) fn read<S: Simd, const N: usize>(
    simd: S,
    section: &Section,
    cell: impl Fn(usize) -> usize,
    byte_of: impl Fn(StateId) -> u8,
    bytes: &mut [u8; N],
) -> u8 {
    let mut union = 0;
    let mut note = |state| {
        let byte = byte_of(state);
        union |= byte;
        byte
    };
    let palette = section.palette();
    match section.cells() {
        Cells::Uniform => bytes.fill(note(palette[0])),
        Cells::Narrow(places) if N.is_multiple_of(64) => {
            let mut table = [0; 256];
            for (byte, &state) in table.iter_mut().zip(palette) {
                *byte = note(state);
            }
            for (nth, byte) in bytes.iter_mut().enumerate() {
                *byte = places[cell(nth) % CELLS];
            }
            translate(simd, &table.as_chunks().0[..palette.len().div_ceil(16)], bytes);
        }
        Cells::Narrow(places) => {
            for (nth, byte) in bytes.iter_mut().enumerate() {
                *byte = note(palette[usize::from(places[cell(nth) % CELLS])]);
            }
        }
        Cells::Wide(places) => {
            for (nth, byte) in bytes.iter_mut().enumerate() {
                *byte = note(palette[usize::from(places[cell(nth) % CELLS])]);
            }
        }
    }
    union
}

/// Replaces each byte with that entry of a table, which comes in pages of the 16 entries that one shuffle can reach.
#[inline(always)]
fn translate<S: Simd>(simd: S, pages: &[[u8; 16]], bytes: &mut [u8]) {
    let first = u8x64::block_splat(u8x16::load_array_ref(simd, &pages[0]));
    for bytes in bytes.as_chunks_mut().0 {
        let places = u8x64::load_array_ref(simd, bytes);
        let mut entries = first.swizzle_dyn_within_blocks(places & 15);
        for (nth, page) in pages.iter().enumerate().skip(1) {
            let page = u8x64::block_splat(u8x16::load_array_ref(simd, page));
            entries =
                (places & 0xf0).simd_eq(nth as u8 * 16).select(page.swizzle_dyn_within_blocks(places & 15), entries);
        }
        entries.store_array(bytes);
    }
}
