use fearless_simd::{Level, Simd, dispatch};
use glam::IVec3;
use packwright_content::{Digest, Side};
use packwright_world::{CELLS, Section};

use crate::{
    Baked, RUNS,
    cubes::{HaloSet, full_cubes},
    cull::cull,
    entry::Entry,
    neighbourhood::{Neighbourhood, Occlusion},
    shown::Shown,
    tally::Tally,
};

/// A section, frozen as the geometry of each cell and the runs that its neighbours leave showing.
///
/// It borrows nothing, so the world can change while another thread or a GPU selects from it.
#[derive(Clone, Debug)]
pub struct Plan {
    position: IVec3,
    revision: u64,
    look_hash: Digest,
    /// A cell has quads in each run that it shows.
    pub(crate) shown: Vec<Shown>,
    /// What the shown cells draw: by place in the section's palette, and then each weighted choice.
    pub(crate) entries: Vec<Entry>,
    /// The union of those of the section's states.
    pub(crate) irregular_runs: u8,
    full_cubes: HaloSet,
    tally: Tally,
}

impl Plan {
    /// The length of [`words`](Self::words).
    pub const WORDS: usize = CELLS + RUNS * CELLS / 32;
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
        let mut occlusion = Occlusion::NONE;
        occlusion.read(simd, around);
        let mut cubes = [[0; 18]; 18];
        full_cubes(simd, around, &occlusion, &mut cubes);

        let (mut shown, mut entries, mut irregular_runs) = (Vec::new(), Vec::new(), 0);
        if let Some(section) = around.section(IVec3::ZERO) {
            shown = cull(simd, around, section, &occlusion);
            if !shown.is_empty() {
                (entries, irregular_runs) = choose(around, section, &mut shown);
            }
        }
        let tally = match irregular_runs {
            0 => Tally::of_cubes(simd, &shown),
            _ => Tally::of_models(simd, baked, &entries, &shown),
        };
        if tally.over_limit {
            shown = Vec::new();
        }
        let look_hash = baked.look_hash();
        Self { position, revision, look_hash, shown, entries, irregular_runs, full_cubes: cubes, tally }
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

    /// Writes out all that a kernel needs besides the geometry table.
    ///
    /// ```wgsl
    /// struct Plan { keys: array<u32, 4096>, shown: array<array<u32, 128>, 7> }
    /// ```
    ///
    /// For each `run`, and in it for each `cell` that has bit `cell % 32` of `shown[run][cell / 32]` set, the mesh has
    /// a record for each quad of `geometries[keys[cell]].spans[run]`, which is not empty. A cell that shows nothing
    /// has the key of air.
    pub fn words(&self) -> Box<[u32; Self::WORDS]> {
        let mut words: Box<[u32; Self::WORDS]> = bytemuck::zeroed_box();
        let (keys, runs) = words.split_at_mut(CELLS);
        for shown in self.shown.iter().filter(|shown| shown.runs() != 0) {
            let cell = shown.cell();
            keys[cell] = self.entries[shown.place()].key();
            for (run, bits) in runs.as_chunks_mut::<{ CELLS / 32 }>().0.iter_mut().enumerate() {
                bits[cell / 32] |= u32::from(shown.runs() >> run & 1) << (cell % 32);
            }
        }
        words
    }

    /// Which cells from -1 to 16 are full opaque cubes: bit `x + 1` of word `(z + 1) + 18 (y + 1)`.
    /// Missing cells are not.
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

    /// Whether the section shows more than [`Mesh::MAX_RECORDS`](crate::Mesh::MAX_RECORDS) quads. The plan then
    /// shows none, to either kernel.
    pub fn is_over_limit(&self) -> bool {
        self.tally.over_limit
    }

    /// Whether an invocation that emits 16 cells loops at most 7 × 16 × [`MAX_GPU_SPAN`](Self::MAX_GPU_SPAN) times.
    /// Some drivers end one silently after 65,535, so give any other plan to [`select`](crate::select).
    pub fn suits_gpu(&self) -> bool {
        !self.tally.too_long_for_gpu
    }
}

/// A plan's entries and irregular runs. Each cell of a weighted state is moved to an entry of its own, and keeps only
/// the runs that this choice has.
fn choose(around: &Neighbourhood, section: &Section, shown: &mut [Shown]) -> (Vec<Entry>, u8) {
    let (looks, palette) = (&around.baked.looks, section.palette());
    let (look, mut irregular_runs) = (looks.by_state(), 0);
    let mut is_weighted = Vec::new();
    let mut entries = Vec::with_capacity(palette.len());
    entries.extend(palette.iter().enumerate().map(|(place, &state)| {
        irregular_runs |= look(state).irregular_runs;
        if look(state).is_weighted() {
            is_weighted.resize(palette.len(), false);
            is_weighted[place] = true;
        }
        looks.entry(state, IVec3::ZERO)
    }));
    if !is_weighted.is_empty() {
        // Most cells are air or buried, so only those that show something have their choices made.
        for shown in shown.iter_mut().filter(|shown| is_weighted[shown.place()] && shown.runs() != 0) {
            let entry = looks.entry(palette[shown.place()], around.cell(IVec3::ZERO, shown.cell()));
            let mut runs = shown.runs();
            if irregular_runs != 0 {
                runs &= around.baked.geometries()[entry.key() as usize].runs_where(|_, span| span.len > 0);
            }
            *shown = Shown::new(shown.cell(), runs, entries.len());
            entries.push(entry);
        }
    }
    (entries, irregular_runs)
}
