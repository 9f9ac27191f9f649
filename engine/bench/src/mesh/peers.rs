//! The other meshers. Each is handed its input ready padded, and keeps its buffers from one section to the next.

use std::collections::BTreeSet;

use binary_greedy_meshing as greedy;
use block_mesh::{
    RIGHT_HANDED_Y_UP_CONFIG, UnitQuadBuffer, UnorientedUnitQuad, Voxel, VoxelVisibility, ndshape::ConstShape3u32,
    visible_block_faces,
};
use glam::IVec3;
use packwright_mesh::neighbour_index;
use packwright_world::{Section, cell_index, section_of};

const PADDED: usize = 18 * 18 * 18;

pub(super) trait Peer: Default {
    const NAME: &str;
    const QUAD_BYTES: usize;
    type Voxel;

    fn input(sections: &[Option<&Section>; 27]) -> Vec<Self::Voxel>;
    /// Returns the number of quads.
    fn mesh(&mut self, voxels: &[Self::Voxel]) -> usize;
    /// How many faces of cells the last mesh covers.
    fn area(&self) -> usize;
}

/// The states of a section and its halo. `axes` takes the fastest, middle and slowest coordinates to a cell.
fn padded(sections: &[Option<&Section>; 27], axes: fn([i32; 3]) -> IVec3) -> impl Iterator<Item = u16> {
    (0..PADDED as i32).map(move |nth| {
        let cell = axes([nth % 18, nth / 18 % 18, nth / (18 * 18)]) - 1;
        sections[neighbour_index(section_of(cell))].map_or(0, |section| section.get(cell_index(cell)).0 as u16)
    })
}

pub(super) struct BinaryGreedy(greedy::Mesher<16>);

impl Default for BinaryGreedy {
    fn default() -> Self {
        Self(greedy::Mesher::new())
    }
}

impl Peer for BinaryGreedy {
    const NAME: &str = "binary-greedy-meshing";
    const QUAD_BYTES: usize = size_of::<greedy::Quad>();
    type Voxel = u16;

    fn input(sections: &[Option<&Section>; 27]) -> Vec<u16> {
        padded(sections, |[z, x, y]| IVec3::new(x, y, z)).collect()
    }

    fn mesh(&mut self, voxels: &[u16]) -> usize {
        self.0.clear();
        let opaque = greedy::compute_opaque_mask::<16>(voxels, &BTreeSet::new());
        // No block is transparent, so it is spared the making of that mask.
        self.0.fast_mesh(voxels, &opaque, &[0; 18 * 18]);
        self.0.quads.iter().map(Vec::len).sum()
    }

    fn area(&self) -> usize {
        self.0.quads.iter().flatten().map(|quad| (quad.width() * quad.height()) as usize).sum()
    }
}

#[derive(Default)]
pub(super) struct BlockMesh(UnitQuadBuffer);

pub(super) struct Cube(u8);

impl Voxel for Cube {
    #[inline]
    fn get_visibility(&self) -> VoxelVisibility {
        if self.0 == 0 { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

impl Peer for BlockMesh {
    const NAME: &str = "block-mesh";
    const QUAD_BYTES: usize = size_of::<UnorientedUnitQuad>();
    type Voxel = Cube;

    fn input(sections: &[Option<&Section>; 27]) -> Vec<Cube> {
        padded(sections, IVec3::from).map(|state| Cube(state as u8)).collect()
    }

    /// Of its two algorithms, this is the one that its documentation calls the faster.
    fn mesh(&mut self, voxels: &[Cube]) -> usize {
        self.0.reset();
        let (shape, faces) = (ConstShape3u32::<18, 18, 18>, &RIGHT_HANDED_Y_UP_CONFIG.faces);
        visible_block_faces(voxels, &shape, [0; 3], [17; 3], faces, &mut self.0);
        self.0.num_quads()
    }

    fn area(&self) -> usize {
        self.0.num_quads()
    }
}
