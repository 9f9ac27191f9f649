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

/// The occlusion bytes of a section and of the cells that touch its sides, each part in the order of its cells.
#[repr(align(64))]
pub(crate) struct Occlusion {
    /// From y = -1 to 16.
    pub layers: [[u8; 256]; 18],
    /// North, south, west and east.
    pub walls: [[u8; 256]; 4],
}

impl Occlusion {
    pub(crate) const NONE: Self = Self { layers: [[0; _]; _], walls: [[0; _]; _] };

    #[inline(always)]
    pub(crate) fn read<S: Simd>(&mut self, simd: S, around: &Neighbourhood) {
        let Self { layers: [down, middle @ .., up], walls: [north, south, west, east] } = self;
        around.occlusion::<S, CELLS>(simd, IVec3::ZERO, |nth| nth, bytemuck::cast_mut(middle));
        around.occlusion(simd, IVec3::NEG_Y, |nth| 15 * 256 + nth, down);
        around.occlusion(simd, IVec3::Y, |nth| nth, up);
        around.occlusion(simd, IVec3::NEG_Z, |nth| nth / 16 * 256 + 15 * 16 + nth % 16, north);
        around.occlusion(simd, IVec3::Z, |nth| nth / 16 * 256 + nth % 16, south);
        around.occlusion(simd, IVec3::NEG_X, |nth| nth * 16 + 15, west);
        around.occlusion(simd, IVec3::X, |nth| nth * 16, east);
    }
}

impl Neighbourhood<'_> {
    #[inline(always)]
    pub(crate) fn section(&self, offset: IVec3) -> Option<&Section> {
        self.sections[neighbour_index(offset)]
    }

    /// Where in the world a cell of the section at `offset` is.
    #[inline(always)]
    pub(crate) fn cell(&self, offset: IVec3, cell: usize) -> IVec3 {
        self.position.wrapping_add(offset).wrapping_mul(IVec3::splat(EDGE)) + cell_offset(cell)
    }

    /// Reads the occlusion bytes of `cell(0)`, `cell(1)` and so on of the section at `offset`.
    #[inline(always)]
    pub(crate) fn occlusion<S: Simd, const N: usize>(
        &self,
        simd: S,
        offset: IVec3,
        cell: impl Fn(usize) -> usize + Copy,
        bytes: &mut [u8; N],
    ) {
        // What is missing hides the faces toward it, but casts no shade.
        let Some(section) = self.section(offset) else { return bytes.fill(ALL_SIDES) };
        let look = self.baked.looks.by_state();
        if read(simd, section, cell, move |state| look(state).occlusion, bytes) & VARIES != 0 {
            *bytes = self.occlusion_by_position(section, offset, cell);
        }
    }

    #[cold]
    fn occlusion_by_position<const N: usize>(
        &self,
        section: &Section,
        offset: IVec3,
        cell: impl Fn(usize) -> usize,
    ) -> [u8; N] {
        std::array::from_fn(|nth| {
            let key = self.baked.key(section.get(cell(nth)), self.cell(offset, cell(nth)));
            occlusion_of(&self.baked.geometries()[key as usize])
        })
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
            translate(simd, &table, palette.len(), |nth| places[cell(nth) % CELLS], bytes);
        }
        Cells::Narrow(places) => {
            (0..N).for_each(|nth| bytes[nth] = note(palette[usize::from(places[cell(nth) % CELLS])]))
        }
        Cells::Wide(places) => {
            (0..N).for_each(|nth| bytes[nth] = note(palette[usize::from(places[cell(nth) % CELLS])]))
        }
    }
    union
}

/// Sets `bytes[n]` to `table[place(n)]`. It takes one shuffle for each page of 16 entries that is in use.
#[inline(always)]
fn translate<S: Simd>(simd: S, table: &[u8; 256], used: usize, place: impl Fn(usize) -> u8, bytes: &mut [u8]) {
    let pages = table.as_chunks().0;
    let first = u8x64::block_splat(u8x16::load_array_ref(simd, &pages[0]));
    let second = u8x64::block_splat(u8x16::load_array_ref(simd, &pages[1]));
    for (chunk, bytes) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
        let mut places = [0; 64];
        for (nth, slot) in places.iter_mut().enumerate() {
            *slot = place(64 * chunk + nth);
        }
        let places = u8x64::load_array(simd, places);
        let (on_page, page) = (places & 15, places & 0xf0);
        let mut entries = first.swizzle_dyn_within_blocks(on_page);
        if used > 16 {
            entries = page.simd_eq(16).select(second.swizzle_dyn_within_blocks(on_page), entries);
            for (nth, further) in pages[..used.div_ceil(16)].iter().enumerate().skip(2) {
                let further = u8x64::block_splat(u8x16::load_array_ref(simd, further));
                entries = page.simd_eq(nth as u8 * 16).select(further.swizzle_dyn_within_blocks(on_page), entries);
            }
        }
        entries.store_array(bytes);
    }
}
