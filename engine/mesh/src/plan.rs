use std::fmt;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};
use glam::IVec3;
use packwright_content::{Digest, Side};
use packwright_world::{CELLS, Cells, Section};

use crate::{
    Baked, Mesh, RUNS,
    bits::{CellList, CellSet, count},
    cull::{HaloSet, cull},
    neighbourhood::Neighbourhood,
};

/// A section, frozen as the geometry of each cell and the runs that its neighbours leave showing.
///
/// It borrows nothing, so the world can change while another thread or a GPU selects from it.
#[derive(Clone)]
pub struct Plan {
    position: IVec3,
    revision: u64,
    look_hash: Digest,
    pub(crate) input: Box<KernelInput>,
    full_cubes: HaloSet,
    /// A bit for each run that may need more than its cells counted, and one quad taken from each.
    pub(crate) irregular_runs: u8,
    tally: Tally,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct KernelInput {
    pub keys: [u32; CELLS],
    pub shown: [CellSet; RUNS],
}

/// What is known of the quads without listing them.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    run_lengths: [u32; RUNS],
    longest_span: u32,
    translucent_runs: u16,
    askew_runs: u16,
    over_limit: bool,
}

impl Plan {
    /// The length of [`words`](Self::words).
    pub const WORDS: usize = size_of::<KernelInput>() / 4;
    /// The longest span of a plan that [`suits_gpu`](Self::suits_gpu).
    pub const MAX_GPU_SPAN: u32 = 256;

    /// Plans the middle one of `sections`, which are ordered by [`neighbour_index`](crate::neighbour_index).
    /// `position` is in sections. None is a missing section: it shows nothing, and hides the faces toward it.
    pub fn new(baked: &Baked, position: IVec3, revision: u64, sections: &[Option<&Section>; 27]) -> Self {
        Self::with_level(Level::new(), baked, position, revision, sections)
    }

    /// [`new`](Self::new) with a given set of vector instructions. The result is the same with any.
    pub fn with_level(
        level: Level,
        baked: &Baked,
        position: IVec3,
        revision: u64,
        sections: &[Option<&Section>; 27],
    ) -> Self {
        let around = Neighbourhood { baked, position, sections };
        dispatch!(level, simd => Self::build(simd, &around, revision))
    }

    #[inline(always)]
    fn build<S: Simd>(simd: S, around: &Neighbourhood, revision: u64) -> Self {
        let Neighbourhood { baked, position, .. } = *around;
        let mut input: Box<KernelInput> = bytemuck::zeroed_box();
        let full_cubes = cull(simd, around, &mut input.shown);
        let mut list = CellList::new();
        let mut irregular_runs = 0;
        if let Some(section) = around.middle() {
            input.resolve_keys(simd, around, section, &mut list);
            irregular_runs =
                section.palette().iter().fold(0, |runs, &state| runs | baked.looks.of(state).irregular_runs);
        }
        let tally = input.tally(simd, baked, irregular_runs, &mut list);
        if tally.over_limit {
            input.shown = Zeroable::zeroed();
        }
        Self { position, revision, look_hash: baked.look_hash(), input, full_cubes, irregular_runs, tally }
    }

    pub fn position(&self) -> IVec3 {
        self.position
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn look_hash(&self) -> Digest {
        self.look_hash
    }

    /// All that a kernel needs besides the geometry table.
    ///
    /// ```wgsl
    /// struct Plan { keys: array<u32, 4096>, shown: array<array<u32, 128>, 7> }
    /// ```
    ///
    /// For each `run`, and in it for each `cell` that has bit `cell % 32` of `shown[run][cell / 32]` set, the mesh has
    /// a record for each quad of `geometries[keys[cell]].spans[run]`, which may be empty. A cell that shows nothing
    /// may have the key of air.
    pub fn words(&self) -> &[u32; Self::WORDS] {
        bytemuck::cast_ref(&*self.input)
    }

    /// Which cells from -1 to 16 are full opaque cubes: bit `x + 1` of word `(z + 1) + 18 (y + 1)`. Missing ones are not.
    pub fn full_cubes(&self) -> &[u32; 18 * 18] {
        bytemuck::cast_ref(&self.full_cubes)
    }

    /// Exactly those of the mesh.
    pub fn run_lengths(&self) -> [u32; RUNS] {
        self.tally.run_lengths
    }

    /// Exactly the number of the mesh's records.
    pub fn quad_count(&self) -> u32 {
        self.tally.run_lengths.iter().sum()
    }

    /// Whether any quad of the mesh is translucent.
    pub fn has_translucent(&self) -> bool {
        self.tally.translucent_runs != 0
    }

    /// Whether every quad of the run for `side` squarely faces `side`, from a plane that passes through the section.
    /// Such a run cannot be seen from behind the section. The inside of a cauldron is one thing that spoils it.
    pub fn run_faces(&self, side: Side) -> bool {
        self.tally.askew_runs >> side as usize & 1 == 0
    }

    /// Whether the section shows more than [`Mesh::MAX_RECORDS`] quads. The plan then shows none, to either kernel.
    pub fn is_over_limit(&self) -> bool {
        self.tally.over_limit
    }

    /// Whether an invocation that emits 16 cells loops at most 7 × 16 × [`MAX_GPU_SPAN`](Self::MAX_GPU_SPAN) times.
    /// Some drivers end one silently after 65,535, so give any other plan to [`select`](crate::select).
    pub fn suits_gpu(&self) -> bool {
        self.tally.longest_span <= Self::MAX_GPU_SPAN
    }
}

impl KernelInput {
    /// Most cells are air or buried, so only those that show something are looked up.
    #[inline(always)]
    fn resolve_keys<S: Simd>(&mut self, simd: S, around: &Neighbourhood, section: &Section, list: &mut CellList) {
        let mut showing = CellSet::zeroed();
        for shown in &self.shown {
            for (union, row) in showing.as_flattened_mut().iter_mut().zip(shown.as_flattened()) {
                *union |= row;
            }
        }
        let cells = list.of(simd, &showing).iter().map(|&cell| usize::from(cell) % CELLS);
        let mut keys = [None; 256];
        for (key, &state) in keys.iter_mut().zip(section.palette()) {
            *key = around.baked.looks.of(state).only_key;
        }
        let weighted = |cell| around.key(section, IVec3::ZERO, cell);
        if let Cells::Narrow(places) = section.cells() {
            for cell in cells {
                self.keys[cell] = keys[usize::from(places[cell])].unwrap_or_else(|| weighted(cell));
            }
        } else {
            for cell in cells {
                self.keys[cell] = weighted(cell);
            }
        }
    }

    #[inline(always)]
    fn tally<S: Simd>(&self, simd: S, baked: &Baked, irregular_runs: u8, list: &mut CellList) -> Tally {
        let mut tally = Tally::default();
        for (run, shown) in self.shown.iter().enumerate() {
            if irregular_runs >> run & 1 == 0 {
                tally.run_lengths[run] = count(shown);
                continue;
            }
            for &cell in list.of(simd, shown) {
                let geometry = &baked.geometries()[self.keys[usize::from(cell) % CELLS] as usize];
                tally.run_lengths[run] += geometry.spans[run].len;
                tally.longest_span = tally.longest_span.max(geometry.spans[run].len);
                tally.translucent_runs |= geometry.translucent_runs & 1 << run;
                tally.askew_runs |= geometry.askew_runs & 1 << run;
            }
        }
        let over_limit = tally.run_lengths.iter().sum::<u32>() as usize > Mesh::MAX_RECORDS;
        if over_limit { Tally { over_limit, ..Tally::default() } } else { tally }
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, revision, tally, .. } = self;
        f.debug_struct("Plan").field("position", position).field("revision", revision).field("tally", tally).finish()
    }
}
