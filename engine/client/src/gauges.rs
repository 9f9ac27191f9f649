//! What the server has read off the machines in sight.

use glam::{IVec2, IVec3};
use packwright_world::column_of;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Gauges(FxHashMap<IVec2, FxHashMap<IVec3, Vec<i64>>>);

impl Gauges {
    /// A number for each gauge of the block's model data, or none while the server has said nothing.
    pub fn at(&self, cell: IVec3) -> &[i64] {
        self.0.get(&column_of(cell)).and_then(|column| column.get(&cell)).map_or(&[], Vec::as_slice)
    }

    pub fn set(&mut self, cell: IVec3, numbers: Vec<i64>) {
        let column = self.0.entry(column_of(cell)).or_default();
        if numbers.is_empty() {
            column.remove(&cell)
        } else {
            column.insert(cell, numbers)
        };
    }

    pub(crate) fn forget(&mut self, column: IVec2) {
        self.0.remove(&column);
    }
}
