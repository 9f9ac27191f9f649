use fearless_simd::{mask32x8, prelude::*, u32x8, u32x16};
use packwright_world::CELLS;

use crate::{Baked, Geometry, Mesh, Plan, RUNS, entry::Entry, shown::Shown};

/// Facts about a span, in bits that no sum of a section's lengths reaches.
const TRANSLUCENT: u32 = 1 << 31;
const ASKEW: u32 = 1 << 30;
const TOO_LONG_FOR_GPU: u32 = 1 << 29;
const LENGTH: u32 = TOO_LONG_FOR_GPU - 1;

const _: () = assert!(CELLS * Baked::MAX_QUADS_PER_GEOMETRY <= LENGTH as usize);

/// What is known of a plan's quads without listing them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub run_lengths: [u32; RUNS],
    pub too_long_for_gpu: bool,
    pub translucent_runs: u8,
    pub askew_runs: u8,
    pub over_limit: bool,
}

impl Tally {
    /// For cells that have one plain quad in each run that they show.
    #[inline(always)]
    pub(crate) fn of_cubes<S: Simd>(simd: S, shown: &[Shown]) -> Self {
        let mut sums = [u32x16::splat(simd, 0); RUNS];
        for burst in Shown::bursts(shown) {
            for (run, sum) in sums.iter_mut().enumerate() {
                *sum += u32x16::load_array_ref(simd, burst) & Shown::bit(run);
            }
        }
        let mut tally = Self::default();
        for (run, sum) in sums.into_iter().enumerate() {
            tally.run_lengths[run] = sum.reduce_sum() / Shown::bit(run);
        }
        tally
    }

    #[inline(always)]
    pub(crate) fn of_models<S: Simd>(simd: S, baked: &Baked, entries: &[Entry], shown: &[Shown]) -> Self {
        let zero = u32x8::splat(simd, 0);
        let mut spans = vec![zero; entries.len()];
        for (spans, entry) in spans.iter_mut().zip(entries) {
            *spans = describe(simd, &baked.geometries()[entry.key() as usize]);
        }
        let (mut sum, mut union) = (zero, zero);
        for burst in shown.as_chunks::<{ Shown::BURST }>().0 {
            for cell in burst {
                let spans = mask32x8::from_bitmask(simd, cell.runs().into()).select(spans[cell.place()], zero);
                (sum, union) = (sum + spans, union | spans);
            }
        }
        if (sum & LENGTH).reduce_sum() as usize > Mesh::MAX_RECORDS {
            return Self { over_limit: true, ..Self::default() };
        }
        Self {
            run_lengths: std::array::from_fn(|run| sum[run] & LENGTH),
            too_long_for_gpu: runs_with(union, TOO_LONG_FOR_GPU) != 0,
            translucent_runs: runs_with(union, TRANSLUCENT),
            askew_runs: runs_with(union, ASKEW),
            over_limit: false,
        }
    }
}

/// For each run, the length of the span and the facts about it.
#[inline(always)]
fn describe<S: Simd>(simd: S, geometry: &Geometry) -> u32x8<S> {
    let lengths = u32x8::from_fn(simd, |run| geometry.spans.get(run).map_or(0, |span| span.len));
    let spans = lengths.simd_gt(Plan::MAX_GPU_SPAN).select(lengths | TOO_LONG_FOR_GPU, lengths);
    let spans = mask32x8::from_bitmask(simd, geometry.translucent_runs.into()).select(spans | TRANSLUCENT, spans);
    mask32x8::from_bitmask(simd, geometry.askew_runs.into()).select(spans | ASKEW, spans)
}

#[inline(always)]
fn runs_with<S: Simd>(spans: u32x8<S>, fact: u32) -> u8 {
    (spans & fact).simd_ne(0).to_bitmask() as u8
}
