//! A body of liquid shows only its outside.

use glam::IVec3;
use packwright_content::Side;
use packwright_world::{CELLS, Section, cell_index, cell_offset, section_of};

use crate::{Quad, neighbourhood::Neighbourhood};

/// Clears the runs that lie between two liquid cells. `section` is the middle one.
#[inline(never)]
pub(crate) fn hide_inner_faces(around: &Neighbourhood, section: &Section, runs: &mut [u8; CELLS]) {
    let is_liquid = |state| around.baked.looks.of(state).is_liquid;
    if !section.palette().iter().any(|state| is_liquid(*state)) {
        return;
    }
    let wet: [bool; CELLS] = std::array::from_fn(|cell| is_liquid(section.get(cell)));
    for side in Side::ALL {
        let step = IVec3::from(side.offset());
        let beyond = around.section(step);
        for cell in (0..CELLS).filter(|cell| wet[*cell]) {
            let next = cell_offset(cell) + step;
            let is_inner = match section_of(next) == IVec3::ZERO {
                true => wet[cell_index(next)],
                false => beyond.is_some_and(|section| is_liquid(section.get(cell_index(next)))),
            };
            runs[cell] &= !(u8::from(is_inner) << side as u8);
        }
    }
}

/// An upward quad, seen from below. It is unshaded, since the light comes through it.
pub(crate) fn underside(mut quad: Quad) -> Quad {
    quad.corners.reverse();
    quad.uvs.reverse();
    quad.flags = quad.flags & !(Quad::SIDE_MASK | Quad::SHADE | Quad::AMBIENT_OCCLUSION) | Side::Down as u32;
    quad
}
