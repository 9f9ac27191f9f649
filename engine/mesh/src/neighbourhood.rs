//! A section and those around it, and what their cells hide.

use fearless_simd::Simd;
use glam::IVec3;
use packwright_world::{CELLS, EDGE, Section, cell_offset};

use crate::{
    Baked,
    geometry::ALL_SIDES,
    look::{VARIES, occlusion_of},
    places::{Part, read},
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
        around.occlusion::<S, CELLS>(simd, IVec3::ZERO, Part::WHOLE, bytemuck::cast_mut(middle));
        around.occlusion(simd, IVec3::NEG_Y, Part::layer(15), down);
        around.occlusion(simd, IVec3::Y, Part::layer(0), up);
        around.occlusion(simd, IVec3::NEG_Z, Part::Rows { z: 15 }, north);
        around.occlusion(simd, IVec3::Z, Part::Rows { z: 0 }, south);
        around.occlusion(simd, IVec3::NEG_X, Part::RowEnds { last: true }, west);
        around.occlusion(simd, IVec3::X, Part::RowEnds { last: false }, east);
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

    /// Reads the occlusion bytes of `part` of the section at `offset`.
    #[inline(always)]
    pub(crate) fn occlusion<S: Simd, const N: usize>(&self, simd: S, offset: IVec3, part: Part, bytes: &mut [u8; N]) {
        // What is missing hides the faces toward it, but casts no shade.
        let Some(section) = self.section(offset) else { return bytes.fill(ALL_SIDES) };
        let look = self.baked.looks.by_state();
        if read(simd, section, part, move |state| look(state).occlusion, bytes) & VARIES != 0 {
            *bytes = self.occlusion_by_position(section, offset, part);
        }
    }

    #[cold]
    fn occlusion_by_position<const N: usize>(&self, section: &Section, offset: IVec3, part: Part) -> [u8; N] {
        std::array::from_fn(|nth| {
            let key = self.baked.key(section.get(part.cell(nth)), self.cell(offset, part.cell(nth)));
            occlusion_of(&self.baked.geometries()[key as usize])
        })
    }
}
