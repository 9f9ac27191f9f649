use bytemuck::cast_slice;
use fearless_simd::{prelude::*, u8x32, u64x4};

use crate::{Baked, Mesh, RUNS, entry::Entry};

/// What is known of a plan's quads without listing them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub run_lengths: [u32; RUNS],
    pub longest_span: u32,
    pub translucent_runs: u8,
    pub askew_runs: u8,
    pub over_limit: bool,
}

impl Tally {
    /// For entries that have one plain quad in each run that they show.
    #[inline(always)]
    pub(crate) fn of_cubes<S: Simd>(simd: S, entries: &[Entry]) -> Self {
        // Lane `run` of each entry's eight counts that run's bit of the entry's last byte.
        let last_byte = u8x32::from_fn(simd, |lane| (lane as u8 % 16) | 7);
        let run_bit = u8x32::from_fn(simd, |lane| 1 << (lane % 8));
        let mut tally = Self { longest_span: 1, ..Self::default() };
        for block in cast_slice::<_, u64>(entries).as_chunks().0.chunks(u8::MAX.into()) {
            let mut counts = u8x32::splat(simd, 0);
            for entries in block {
                let runs = u64x4::load_array_ref(simd, entries).to_bytes().swizzle_dyn_within_blocks(last_byte);
                counts += (runs & run_bit).min(1);
            }
            for counts in counts.as_chunks::<8>().0 {
                tally.run_lengths.iter_mut().zip(counts).for_each(|(len, &count)| *len += u32::from(count));
            }
        }
        tally
    }

    #[inline(always)]
    pub(crate) fn of_models(baked: &Baked, entries: &[Entry]) -> Self {
        let mut tally = Self::default();
        let mut longest = [0; RUNS];
        for entry in entries {
            let geometry = &baked.geometries()[entry.key() as usize];
            for (run, span) in geometry.spans.iter().enumerate() {
                let len = span.len * u32::from(entry.runs() >> run & 1);
                tally.run_lengths[run] += len;
                longest[run] = len.max(longest[run]);
            }
            tally.translucent_runs |= geometry.translucent_runs as u8 & entry.runs();
            tally.askew_runs |= geometry.askew_runs as u8 & entry.runs();
        }
        tally.longest_span = longest.into_iter().fold(0, u32::max);
        let over_limit = tally.run_lengths.iter().sum::<u32>() as usize > Mesh::MAX_RECORDS;
        if over_limit { Self { over_limit, ..Self::default() } } else { tally }
    }
}
