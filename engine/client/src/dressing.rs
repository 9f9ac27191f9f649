//! Keeps a copy of each section that has blocks with model recipes, with those blocks in their outfits. It is what is
//! meshed, so neither kernel knows of model data.

use std::mem::take;

use glam::{IVec2, IVec3, Vec3Swizzles};
use packwright_content::StateId;
use packwright_world::{CELLS, EDGE, Section, World, cell_index, cell_offset, neighbourhood, section_of, sections_of};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Surroundings, Wardrobe};

#[derive(Default)]
pub(crate) struct Dressing {
    copies: FxHashMap<IVec3, Section>,
    has_begun: bool,
    /// What has been marked since the last update.
    columns: Vec<IVec2>,
    cells: Vec<IVec3>,
}

impl Dressing {
    /// The section to mesh.
    pub(crate) fn section<'a>(&'a self, world: &'a World, position: IVec3) -> Option<&'a Section> {
        self.copies.get(&position).or(world.section(position))
    }

    /// Takes the columns that have come or gone, and the cells whose blocks or gauges have changed.
    pub(crate) fn mark(&mut self, columns: &[IVec2], cells: &[IVec3]) {
        self.columns.extend(columns);
        self.cells.extend(cells);
    }

    /// Returns the cells that now look different, other than those of marked columns. The first call dresses the whole
    /// world, and returns none.
    pub(crate) fn update(&mut self, wardrobe: &Wardrobe, around: Surroundings<'_>) -> Vec<IVec3> {
        let (columns, cells, mut changed) = (take(&mut self.columns), take(&mut self.cells), Vec::new());
        if wardrobe.generation().model_rules.blocks.is_empty() {
            return changed;
        }
        let mut pass = Pass { copies: &mut self.copies, wardrobe, around, changed: &mut changed };
        if std::mem::replace(&mut self.has_begun, true) {
            pass.columns(&columns);
            pass.cells(&cells);
        } else {
            around.world.positions().into_iter().for_each(|position| pass.section(position, |_, _| true));
            pass.changed.clear();
        }
        while wardrobe.take_lost_provider() {
            around.world.positions().into_iter().for_each(|position| pass.section(position, |_, _| true));
        }
        changed
    }
}

struct Pass<'a> {
    copies: &'a mut FxHashMap<IVec3, Section>,
    wardrobe: &'a Wardrobe,
    around: Surroundings<'a>,
    changed: &'a mut Vec<IVec3>,
}

impl Pass<'_> {
    /// None if it has no recipe.
    fn looks_around(&self, state: StateId) -> Option<bool> {
        let generation = self.wardrobe.generation();
        Some(self.wardrobe.looks_around(generation.model_rules.blocks.get(&generation.block_of(state)?)?.recipe))
    }

    fn columns(&mut self, columns: &[IVec2]) {
        let (own, before) = (FxHashSet::<IVec2>::from_iter(columns.iter().copied()), self.changed.len());
        columns.iter().copied().flat_map(sections_of).for_each(|position| _ = self.copies.remove(&position));
        columns.iter().copied().flat_map(sections_of).for_each(|position| self.section(position, |_, _| true));
        self.changed.truncate(before);
        for column in columns {
            let sides =
                neighbourhood().filter(|it| it.y == 0).map(|it| it.xz()).filter(|it| !own.contains(&(column + it)));
            for side in sides {
                // The cells of that neighbour from which a step back lands in the column.
                let touches = |offset: IVec3| {
                    side.cmpeq(IVec2::ZERO) | (offset.xz() - side).div_euclid(IVec2::splat(EDGE)).cmpeq(-side)
                };
                for position in sections_of(column + side) {
                    self.section(position, |offset, looks_around| looks_around && touches(offset).all());
                }
            }
        }
    }

    fn cells(&mut self, cells: &[IVec3]) {
        let mut done = FxHashSet::default();
        for &cell in cells.iter().filter(|cell| done.insert(**cell)) {
            self.cell(cell);
        }
        for cell in cells.iter().flat_map(|cell| neighbourhood().map(move |offset| cell + offset)) {
            if self.around.world.get(cell).and_then(|state| self.looks_around(state)) == Some(true) && done.insert(cell)
            {
                self.cell(cell);
            }
        }
    }

    /// Dresses those of its cells that have a recipe and pass `is_due`, which is given each one's offset and whether it
    /// looks around.
    fn section(&mut self, position: IVec3, is_due: impl Fn(IVec3, bool) -> bool) {
        let Some(section) = self.around.world.section(position) else { return };
        let kinds: Vec<Option<bool>> = section.palette().iter().map(|state| self.looks_around(*state)).collect();
        for index in 0..if kinds.iter().any(Option::is_some) { CELLS } else { 0 } {
            if kinds[section.place(index)].is_some_and(|looks_around| is_due(cell_offset(index), looks_around)) {
                self.cell(position * EDGE + cell_offset(index));
            }
        }
    }

    fn cell(&mut self, cell: IVec3) {
        let (position, index) = (section_of(cell), cell_index(cell));
        let Some(section) = self.around.world.section(position) else { return };
        let shown = self.wardrobe.block(section.get(index), cell, self.around);
        if self.copies.get(&position).unwrap_or(section).get(index) != shown {
            self.copies.entry(position).or_insert_with(|| section.clone()).set(index, shown);
            self.changed.push(cell);
        }
    }
}
