//! The sections whose meshes or light are out of date, and which of them come first.

use glam::{IVec2, IVec3, Vec3Swizzles};
use packwright_world::World;
use rustc_hash::{FxHashMap, FxHashSet};

/// What a section is waiting for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    pub mesh: bool,
    pub light: bool,
    /// A block in it or beside it has changed, which someone may be watching.
    pub is_urgent: bool,
}

#[derive(Default)]
struct Unsurveyed {
    heights: Vec<i32>,
    is_urgent: bool,
}

#[derive(Default)]
pub(crate) struct Backlog {
    /// By column, the sections that `Lighting` has yet to be told of.
    unsurveyed: FxHashMap<IVec2, Unsurveyed>,
    stale: FxHashMap<IVec3, Needs>,
}

impl Backlog {
    pub(crate) fn is_empty(&self) -> bool {
        self.unsurveyed.is_empty() && self.stale.is_empty()
    }

    pub(crate) fn need(&mut self, position: IVec3, more: Needs) {
        let needs = self.stale.entry(position).or_default();
        needs.mesh |= more.mesh;
        needs.light |= more.light;
        needs.is_urgent |= more.is_urgent;
    }

    pub(crate) fn need_survey(&mut self, position: IVec3, is_urgent: bool) {
        let column = self.unsurveyed.entry(position.xz()).or_default();
        column.heights.extend((!column.heights.contains(&position.y)).then_some(position.y));
        column.is_urgent |= is_urgent;
    }

    /// The sections of up to `most` columns.
    pub(crate) fn take_unsurveyed(&mut self, eye: IVec3, most: usize) -> Vec<IVec3> {
        let columns = self.unsurveyed.iter().map(|(at, column)| (at.extend(eye.y).xzy(), column.is_urgent)).collect();
        let sections = |at: IVec3| {
            let column = self.unsurveyed.remove(&at.xz()).unwrap_or_default();
            column.heights.into_iter().map(move |y| at.with_y(y))
        };
        foremost(columns, eye, most).into_iter().flat_map(sections).collect()
    }

    /// Those that are no longer loaded. They cost nothing, so none has to wait.
    pub(crate) fn take_gone(&mut self, world: &World) -> Vec<IVec3> {
        let gone = self.stale.extract_if(|position, _| world.section(*position).is_none());
        let mut gone: Vec<_> = gone.map(|(position, _)| position).collect();
        gone.sort_unstable_by_key(IVec3::to_array);
        gone
    }

    /// Up to `most`. A section waits for the surveys around it, or it would be lit wrongly and then again.
    /// An urgent one waits only for its own.
    pub(crate) fn take_stale(&mut self, eye: IVec3, most: usize) -> Vec<(IVec3, Needs)> {
        let around = |at: IVec2| (0..9).map(move |nth| at + IVec2::new(nth % 3, nth / 3) - 1);
        let beside_unsurveyed: FxHashSet<_> = self.unsurveyed.keys().copied().flat_map(around).collect();
        let is_ready = |&(at, is_urgent): &(IVec3, bool)| match is_urgent {
            true => !self.unsurveyed.contains_key(&at.xz()),
            false => !beside_unsurveyed.contains(&at.xz()),
        };
        let ready = self.stale.iter().map(|(at, needs)| (*at, needs.is_urgent)).filter(is_ready).collect();
        foremost(ready, eye, most).into_iter().filter_map(|at| self.stale.remove_entry(&at)).collect()
    }
}

/// Takes positions and whether each is urgent. The urgent come first, and then the nearest.
fn foremost(mut all: Vec<(IVec3, bool)>, eye: IVec3, most: usize) -> Vec<IVec3> {
    let rank = |&(at, is_urgent): &(IVec3, bool)| {
        (!is_urgent, at.as_i64vec3().distance_squared(eye.as_i64vec3()), at.to_array())
    };
    if all.len() > most {
        all.select_nth_unstable_by_key(most, rank);
        all.truncate(most);
    }
    all.sort_unstable_by_key(rank);
    all.into_iter().map(|(at, _)| at).collect()
}
