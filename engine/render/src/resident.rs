//! One section on the GPU, and the draws that show it.

use std::{ops::Range, sync::Arc};

use glam::{IVec3, Vec3};
use packwright_content::Side;
use packwright_mesh::{Panes, Plan, RUNS};
use wgpu::util::DrawIndexedIndirectArgs;

use crate::{arena::HEADER, pipelines::quad_draws, tables::Tables};

/// Its range holds a header, its records, and then the translucent ones again, in the order to draw them.
pub(crate) struct Resident {
    /// The bake that its records refer to. After a reload, this keeps the old one until the last section is replaced.
    pub tables: Arc<Tables>,
    pub revision: u64,
    pub page: usize,
    pub range: Range<u32>,
    pub panes: Option<Panes>,
    run_lengths: [u32; RUNS],
    /// By side: whether that run can be skipped from behind.
    faces_its_side: [bool; 6],
}

impl Resident {
    pub(crate) fn new(
        plan: &Plan,
        tables: Arc<Tables>,
        (page, range): (usize, Range<u32>),
        panes: Option<Panes>,
    ) -> Self {
        let (run_lengths, faces_its_side) = (plan.run_lengths(), Side::ALL.map(|side| plan.run_faces(side)));
        Self { tables, revision: plan.revision(), page, range, panes, run_lengths, faces_its_side }
    }

    pub(crate) fn records(&self) -> Range<u32> {
        self.range.start + HEADER..self.range.end - self.panes.as_ref().map_or(0, Panes::count)
    }

    /// `corner` is the section's least corner, from the eye. Runs that all face away are left out.
    pub(crate) fn draws(&self, corner: Vec3) -> Vec<DrawIndexedIndirectArgs> {
        let faces_away = |side: Side| {
            let outward = IVec3::from(side.offset()).as_vec3();
            self.faces_its_side[side as usize] && (corner + 8.0).dot(outward) > 8.0
        };
        let mut ranges = Vec::<Range<u32>>::new();
        let mut start = self.records().start;
        for (run, length) in self.run_lengths.into_iter().enumerate() {
            match ranges.last_mut() {
                _ if Side::ALL.get(run).copied().is_some_and(faces_away) => {}
                Some(last) if last.end == start => last.end += length,
                _ => ranges.push(start..start + length),
            }
            start += length;
        }
        ranges.into_iter().flat_map(|records| self.draws_of(records)).collect()
    }

    pub(crate) fn translucent_draws(&self) -> Vec<DrawIndexedIndirectArgs> {
        self.draws_of(self.records().end..self.range.end).collect()
    }

    /// The shader finds the header by the number of the instance.
    fn draws_of(&self, records: Range<u32>) -> impl Iterator<Item = DrawIndexedIndirectArgs> + use<> {
        quad_draws(records, self.range.start..self.range.start + 1)
    }
}
