//! A plain mesher that looks at one cell at a time. It is the oracle that the kernels are tested against.

use glam::IVec3;
use packwright_content::{Side, StateId};
use packwright_world::{CELLS, EDGE, Section, cell_index, cell_offset, section_of};

use crate::{Baked, Geometry, Mesh, RUNS, Record, neighbour_index};

/// What [`select`](crate::select) makes of the [`Plan`](crate::Plan) with these arguments.
pub fn mesh(baked: &Baked, position: IVec3, revision: u64, sections: &[Option<&Section>; 27]) -> Mesh {
    let look_hash = baked.look_hash();
    let empty = Mesh { position, revision, look_hash, records: Vec::new(), run_lengths: [0; RUNS], over_limit: false };
    let mut runs: [Vec<Record>; RUNS] = Default::default();
    for cell in 0..CELLS {
        let offset = cell_offset(cell);
        let Some(geometry) = geometry_at(baked, position, sections, offset) else { continue };
        let hidden = |side: &Side| {
            let next = offset + IVec3::from(side.offset());
            let is_liquid = |offset| state_at(sections, offset).is_some_and(|state| baked.looks.of(state).is_liquid);
            geometry_at(baked, position, sections, next).is_none_or(|neighbour| neighbour.occludes(side.opposite()))
                || baked.looks.has_liquid && is_liquid(offset) && is_liquid(next)
        };
        for (run, span) in geometry.spans.iter().enumerate() {
            if span.len > 0 && !Side::ALL.get(run).is_some_and(hidden) {
                runs[run].extend(span.range().map(|quad| Record { cell: cell as u32, quad }));
            }
        }
        if runs.iter().map(Vec::len).sum::<usize>() > Mesh::MAX_RECORDS {
            return Mesh { over_limit: true, ..empty };
        }
    }
    Mesh { records: runs.concat(), run_lengths: runs.map(|run| run.len() as u32), ..empty }
}

/// The geometry at `offset` from the middle section's first cell, or None if the section there is missing.
pub fn geometry_at<'a>(
    baked: &'a Baked,
    position: IVec3,
    sections: &[Option<&Section>; 27],
    offset: IVec3,
) -> Option<&'a Geometry> {
    let state = state_at(sections, offset)?;
    let cell = position.wrapping_mul(IVec3::splat(EDGE)).wrapping_add(offset);
    Some(&baked.geometries()[baked.key(state, cell) as usize])
}

fn state_at(sections: &[Option<&Section>; 27], offset: IVec3) -> Option<StateId> {
    Some(sections[neighbour_index(section_of(offset))]?.get(cell_index(offset)))
}
