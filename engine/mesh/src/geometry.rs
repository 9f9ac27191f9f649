use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use packwright_content::{Opacity, Side};

use crate::{Quad, cover::covers, quad::TOLERANCE};

/// Quads are grouped in runs by what hides them: the neighbour on each [`Side`], in order, and then nothing.
pub const RUNS: usize = 7;
/// The run of the quads that no neighbour hides.
pub const ALWAYS: usize = 6;
/// A bit for each side.
pub(crate) const ALL_SIDES: u8 = 0x3f;

/// Consecutive entries of the quad table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    pub fn range(self) -> Range<u32> {
        self.start..self.start + self.len
    }

    #[inline]
    pub fn of<T>(self, table: &[T]) -> &[T] {
        &table[self.start as usize..][..self.len as usize]
    }
}

/// All that one cell can show: an entry of the geometry table, of 64 bytes. Its index there is its *key*.
///
/// ```wgsl
/// struct Span { start: u32, len: u32 }
/// struct Geometry { spans: array<Span, 7>, occludes: u32, run_flags: u32 }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Geometry {
    /// By run. Each starts where the one before it ends.
    pub spans: [Span; RUNS],
    /// Bit `side` is set if opaque quads cover that side of the cell whole. With all six it is a full opaque cube.
    pub occludes: u32,
    /// Bit `run` is set if that span has a translucent quad.
    pub translucent_runs: u16,
    /// Bit `side` is set if that span has a quad that does not squarely face `side` from within the cell's depth.
    pub askew_runs: u16,
}

impl Geometry {
    /// The key of air, which has no quads.
    pub const AIR: u32 = 0;

    /// Describes `runs` as if they lay one after another at the start of the quad table.
    pub(crate) fn of(runs: &[Vec<Quad>; RUNS]) -> Self {
        let mut geometry = Self::default();
        let mut start = 0;
        for (run, quads) in runs.iter().enumerate() {
            geometry.spans[run] = Span { start, len: quads.len() as u32 };
            start += quads.len() as u32;
            let translucent = quads.iter().any(|quad| quad.opacity() == Opacity::Translucent);
            geometry.translucent_runs |= u16::from(translucent) << run;
        }
        for side in Side::ALL {
            let within_cell = |depth| (-TOLERANCE..1.0 + TOLERANCE).contains(&depth);
            let square = runs[side as usize].iter().all(|quad| quad.depth_behind(side).is_some_and(within_cell));
            geometry.askew_runs |= u16::from(!square) << side as usize;
            geometry.occludes |= u32::from(covers(runs.iter().flatten(), side)) << side as usize;
        }
        geometry
    }

    pub(crate) fn moved_to(mut self, start: u32) -> Self {
        self.spans.iter_mut().for_each(|span| span.start += start);
        self
    }

    /// The quads of all its spans.
    pub fn quads(&self) -> Range<u32> {
        self.spans[0].start..self.spans[ALWAYS].range().end
    }

    pub fn occludes(&self, side: Side) -> bool {
        self.occludes >> side as u32 & 1 == 1
    }

    /// A bit for each run that passes `test`.
    pub(crate) fn runs_where(&self, test: impl Fn(usize, Span) -> bool) -> u8 {
        (0..RUNS).map(|run| u8::from(test(run, self.spans[run])) << run).sum()
    }
}
