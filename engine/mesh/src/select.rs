use bytemuck::{Pod, cast_slice, zeroed_vec};
use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use crate::{Baked, Mesh, Plan, RUNS, Record, entry::Entry};

/// A span's records are written this many at a time, and the surplus is then overwritten, which saves a branch.
const SPAN_STEP: usize = 8;

/// Lists the quads that `plan` shows. If it was made from another bake, the mesh is stale and has no records.
pub fn select(plan: &Plan, baked: &Baked) -> Mesh {
    select_with_level(Level::new(), plan, baked)
}

/// [`select`] with a given set of vector instructions. The result is the same with any.
pub fn select_with_level(level: Level, plan: &Plan, baked: &Baked) -> Mesh {
    let (records, run_lengths) = match plan.look_hash() == baked.look_hash() && plan.quad_count() > 0 {
        true => (dispatch!(level, simd => records(simd, plan, baked)), plan.run_lengths()),
        false => (Vec::new(), [0; RUNS]),
    };
    Mesh {
        position: plan.position(),
        revision: plan.revision(),
        look_hash: plan.look_hash(),
        records,
        run_lengths,
        over_limit: plan.is_over_limit(),
    }
}

#[inline(always)]
fn records<S: Simd>(simd: S, plan: &Plan, baked: &Baked) -> Vec<Record> {
    let mut records: Vec<Record> = zeroed_vec(plan.quad_count() as usize + Entry::BURST.max(SPAN_STEP));
    let mut showing: Vec<Entry> = zeroed_vec(if plan.irregular_runs == 0 { 0 } else { plan.entries.len() });
    let mut start = 0;
    for (run, len) in plan.run_lengths().into_iter().enumerate().filter(|&(_, len)| len > 0) {
        let out = &mut records[start..];
        if plan.irregular_runs >> run & 1 == 0 {
            filter(simd, &plan.entries, run, Entry::RECORD, run as u64 * Entry::NEXT_QUAD, out);
        } else {
            let count = filter(simd, &plan.entries, run, u64::MAX, 0, &mut showing);
            expand(&showing[..count], run, baked, out);
        }
        start += len as usize;
    }
    records.truncate(start);
    records
}

/// Writes `(entry & keep) + add` for each entry that shows `run`, and returns how many do. It may write past them.
#[inline(always)]
fn filter<S: Simd, T: Pod>(simd: S, entries: &[Entry], run: usize, keep: u64, add: u64, out: &mut [T]) -> usize {
    let to_sign = (Entry::FIRST_RUN << run).leading_zeros();
    let mut len = 0;
    for burst in cast_slice::<_, u64>(entries).as_chunks::<{ Entry::BURST }>().0 {
        // All are read before any is written, so that no load waits for the address of a store.
        let mut parts = [u64x4::splat(simd, 0); Entry::BURST / 4];
        let mut common = u64x4::splat(simd, u64::MAX);
        for (part, entries) in parts.iter_mut().zip(burst.as_chunks().0) {
            *part = u64x4::load_array_ref(simd, entries);
            common &= *part;
        }
        // Floors, and scattered blocks, show a run in cell after cell.
        let all_shown = (common << to_sign).cast_signed().simd_lt(0).all_true();
        let room = &mut out[len..][..Entry::BURST];
        let mut filled = 0;
        for part in parts {
            let (mut values, mut count) = ((part & keep) + add, 4);
            if !all_shown {
                let shown = (part << to_sign).cast_signed().simd_lt(0);
                (values, count) = (values.compress(shown), shown.to_bitmask().count_ones() as usize);
            }
            room[filled..][..4].copy_from_slice(cast_slice(values.as_slice()));
            filled += count;
        }
        len += filled;
    }
    len
}

/// Writes a record for each quad of each entry's span. It may write past them.
#[inline(always)]
fn expand(entries: &[Entry], run: usize, baked: &Baked, out: &mut [Record]) {
    let mut len = 0;
    for entry in entries {
        let (cell, span) = (entry.cell() as u32, baked.geometries()[entry.key() as usize].spans[run]);
        for first in span.range().step_by(SPAN_STEP) {
            let room = &mut out[len + (first - span.start) as usize..][..SPAN_STEP];
            (first..).zip(room).for_each(|(quad, record)| *record = Record { cell, quad });
        }
        len += span.len as usize;
    }
}
