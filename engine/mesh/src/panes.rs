//! A section's translucent quads, and the order to draw them in.

use std::cmp::Reverse;

use glam::{IVec3, Vec3};
use packwright_content::Opacity;
use packwright_world::cell_offset;

use crate::{Baked, Record};

/// Lengths within a cell are compared in steps of one over this.
const PRECISION: f32 = 256.0;

#[derive(Clone, Copy, Debug)]
struct Pane {
    record: Record,
    /// From the middle of its cell.
    centre: Vec3,
    /// How far out from that middle it lies, along its own normal.
    height: i32,
}

#[derive(Debug)]
pub struct Panes {
    panes: Vec<Pane>,
    /// One cell past the panes, all round. Moving the eye further out than this leaves the order right.
    bounds: [IVec3; 2],
    sorted_for: Option<IVec3>,
}

impl Panes {
    /// Takes the translucent ones of a mesh's records.
    pub fn of(records: &[Record], baked: &Baked) -> Self {
        let pane = |&record: &Record| {
            let quad = Some(&baked.quads()[record.quad as usize]).filter(|it| it.opacity() == Opacity::Translucent)?;
            let [a, b, c, _] = quad.corners.map(Vec3::from);
            let (centre, normal) = (a.midpoint(c) - 0.5, (b - a).cross(c - b).normalize_or_zero());
            Some(Pane { record, centre, height: (centre.dot(normal) * PRECISION).round() as i32 })
        };
        let panes: Vec<_> = records.iter().filter_map(pane).collect();
        let cells = || panes.iter().map(|pane| cell_offset(pane.record.cell as usize));
        let [least, most] = [IVec3::min, IVec3::max].map(|pick| cells().reduce(pick).unwrap_or_default());
        Self { panes, bounds: [least - 1, most + 1], sorted_for: None }
    }

    pub fn count(&self) -> u32 {
        self.panes.len() as u32
    }

    /// The records from back to front, or None if the order that it last gave still holds.
    /// `eye` is the eye's cell, from the section's first.
    ///
    /// A ray from the eye meets cells in order of their Manhattan distance, so that order is exact between cells.
    /// Within one, what is enclosed comes before what encloses it, and then the farther before the nearer.
    pub fn sorted_afresh(&mut self, eye: IVec3) -> Option<Vec<Record>> {
        let eye = eye.clamp(self.bounds[0], self.bounds[1]);
        if self.sorted_for.replace(eye) == Some(eye) {
            return None;
        }
        self.panes.sort_by_cached_key(|&Pane { record, centre, height }| {
            let from_eye = cell_offset(record.cell as usize) - eye;
            let distance = (from_eye.as_vec3() + centre).length_squared() * PRECISION;
            (Reverse(from_eye.abs().element_sum()), height, Reverse(distance as u32), record)
        });
        Some(self.panes.iter().map(|pane| pane.record).collect())
    }
}
