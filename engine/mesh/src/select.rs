use fearless_simd::{Level, Simd, dispatch};
use packwright_world::CELLS;

use crate::{Baked, Mesh, Plan, RUNS, Record, bits::CellList};

/// Records are written this many at a time and then cut to length, so that a short span costs no branch.
const BURST: usize = 8;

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
    let mut list = CellList::new();
    let (keys, geometries) = (&plan.input.keys, baked.geometries());
    for (run, shown) in plan.input.shown.iter().enumerate() {
        let span_of = move |cell: u16| geometries[keys[usize::from(cell) % CELLS] as usize].spans[run];
        let cells = list.of(simd, shown);
        if plan.irregular_runs >> run & 1 == 0 {
            records.extend(cells.iter().map(move |&cell| Record { cell: cell.into(), quad: span_of(cell).start }));
            continue;
        }
        for &cell in cells {
            let span = span_of(cell);
            let end = records.len() + span.len as usize;
            let mut first = span.start;
            while records.len() < end {
                let burst: [_; BURST] =
                    std::array::from_fn(|nth| Record { cell: cell.into(), quad: first + nth as u32 });
                records.extend_from_slice(&burst);
                first += BURST as u32;
            }
            records.truncate(end);
        }
    }
    records
}
