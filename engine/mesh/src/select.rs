//! Lists a plan's records run by run, each in the quickest way that its spans allow.

mod any_spans;
mod burst;
mod one_face;
mod short_spans;

use fearless_simd::{Level, dispatch, prelude::*};

use self::{any_spans::AnySpans, burst::BURST, one_face::OneFace, short_spans::ShortSpans};
use crate::{ALWAYS, Baked, Mesh, Plan, RUNS, Record, geometry::ALL_SIDES};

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
    let mut records = Vec::with_capacity(plan.quad_count() as usize + BURST);
    let mut showing = bytemuck::zeroed_vec(plan.shown.len() + BURST);
    let (one_face, mut any_spans) = (OneFace::new(simd, &plan.entries), AnySpans::default());
    let short_spans = if plan.irregular_runs & ALL_SIDES == 0 { None } else { ShortSpans::new(plan) };
    for (run, len) in plan.run_lengths().into_iter().enumerate().filter(|&(_, len)| len > 0) {
        let (len, is_regular) = (len as usize, plan.irregular_runs >> run & 1 == 0);
        let end = records.len() + len;
        if let Some(short_spans) = short_spans.as_ref().filter(|_| !is_regular && run != ALWAYS) {
            short_spans.add(simd, &plan.shown, run, &mut records);
            continue;
        }
        let count = burst::filter(simd, &plan.shown, run, &mut showing);
        if is_regular {
            one_face.add(simd, &showing, count, run, &mut records);
        } else {
            let spans = plan.entries.iter().map(|entry| baked.geometries()[entry.key() as usize].spans[run]);
            any_spans.arrange(spans, &showing[..count], len);
            any_spans.add(simd, &showing, &mut records);
        }
        records.truncate(end);
    }
    records
}
