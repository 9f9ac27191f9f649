use bytemuck::{Pod, Zeroable};
use glam::IVec3;
use packwright_content::Digest;

use crate::RUNS;

/// One quad to draw. In WGSL it is a `vec2u`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    /// The cell's number in its section: `x + 16 z + 256 y`.
    pub cell: u32,
    /// An index into the quad table.
    pub quad: u32,
}

/// The quads that a section shows. It is stale, and must not be drawn, once `revision` or `look_hash` has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mesh {
    /// In sections.
    pub position: IVec3,
    pub revision: u64,
    pub look_hash: Digest,
    /// The runs, one after another. Each is ordered by cell and then by quad.
    pub records: Vec<Record>,
    pub run_lengths: [u32; RUNS],
    /// Whether the section shows more than [`MAX_RECORDS`](Self::MAX_RECORDS) quads. Such a mesh has no records.
    pub over_limit: bool,
}

impl Mesh {
    /// As many as fit in 32 MiB.
    pub const MAX_RECORDS: usize = (32 << 20) / size_of::<Record>();

    pub fn run(&self, run: usize) -> &[Record] {
        let start: u32 = self.run_lengths[..run].iter().sum();
        &self.records[start as usize..][..self.run_lengths[run] as usize]
    }
}
