use glam::{IVec2, IVec3, Vec3Swizzles};
use packwright_content::StateId;

use crate::HEIGHT_IN_SECTIONS;

/// The length of a section's edge, in cells.
pub const EDGE: i32 = 16;
pub const CELLS: usize = 4096;

/// The position of the section that holds `cell`, in sections.
#[inline]
pub fn section_of(cell: IVec3) -> IVec3 {
    cell >> 4
}

/// The position of the column of sections that holds `cell`.
#[inline]
pub fn column_of(cell: IVec3) -> IVec2 {
    section_of(cell).xz()
}

/// The positions of a column's sections, from the bottom up.
pub fn sections_of(column: IVec2) -> impl Iterator<Item = IVec3> {
    (0..HEIGHT_IN_SECTIONS).map(move |y| IVec3::new(column.x, y, column.y))
}

/// The offsets of a cell or a section and of the 26 around it. x changes fastest, then z, then y.
#[inline]
pub fn neighbourhood() -> impl Iterator<Item = IVec3> {
    (0..27).map(|nth| IVec3::new(nth % 3, nth / 9, nth / 3 % 3) - 1)
}

/// The number of `cell` within its section: `x + 16 z + 256 y`.
#[inline]
pub fn cell_index(cell: IVec3) -> usize {
    ((cell.x & 15) | (cell.z & 15) << 4 | (cell.y & 15) << 8) as usize
}

/// The offset within a section of the cell with this number.
#[inline]
pub fn cell_offset(index: usize) -> IVec3 {
    IVec3::new(index as i32 & 15, index as i32 >> 8, index as i32 >> 4 & 15)
}

/// A cube of 16³ cells, each a place in a palette of states.
#[derive(Clone, Debug)]
pub struct Section {
    palette: Vec<StateId>,
    cells: Cells,
}

/// Places in the palette, by [`cell_index`], in the narrowest form that the palette allows.
#[derive(Clone, Debug)]
pub enum Cells {
    /// Every cell is the palette's first state.
    Uniform,
    Narrow(Box<[u8; CELLS]>),
    Wide(Box<[u16; CELLS]>),
}

impl Section {
    pub fn filled(state: StateId) -> Self {
        Self { palette: vec![state], cells: Cells::Uniform }
    }

    /// Calls `state_at` with each [`cell_index`] in order.
    pub fn from_fn(mut state_at: impl FnMut(usize) -> StateId) -> Self {
        let mut palette = Vec::new();
        let mut last = 0;
        let places = std::array::from_fn(|index| {
            let state = state_at(index);
            if palette.get(last) != Some(&state) {
                last = palette.iter().position(|&known| known == state).unwrap_or_else(|| {
                    palette.push(state);
                    palette.len() - 1
                });
            }
            last as u16
        });
        let cells = match palette.len() {
            1 => Cells::Uniform,
            2..=256 => Cells::Narrow(Box::new(places.map(|place| place as u8))),
            _ => Cells::Wide(Box::new(places)),
        };
        Self { palette, cells }
    }

    /// From states and how many cells in a row have each. None if they do not make up a section.
    pub fn from_runs(runs: &[(StateId, u16)]) -> Option<Self> {
        let is_whole = runs.iter().map(|(_, length)| usize::from(*length)).sum::<usize>() == CELLS;
        let mut cells = runs.iter().flat_map(|&(state, length)| std::iter::repeat_n(state, length.into()));
        is_whole.then(|| Self::from_fn(|_| cells.next().unwrap_or_default()))
    }

    /// Places in the palette, and how many cells in a row have each.
    pub fn runs(&self) -> Vec<(usize, u16)> {
        fn of<T: Copy + Eq + Into<usize>>(places: &[T]) -> Vec<(usize, u16)> {
            places.chunk_by(T::eq).map(|run| (run[0].into(), run.len() as u16)).collect()
        }
        match &self.cells {
            Cells::Uniform => vec![(0, CELLS as u16)],
            Cells::Narrow(places) => of(&places[..]),
            Cells::Wide(places) => of(&places[..]),
        }
    }

    /// It may hold repeats, and states that no cell has any more.
    pub fn palette(&self) -> &[StateId] {
        &self.palette
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// A cell's place in the palette.
    #[inline]
    pub fn place(&self, index: usize) -> usize {
        match &self.cells {
            Cells::Uniform => 0,
            Cells::Narrow(places) => places[index].into(),
            Cells::Wide(places) => places[index].into(),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> StateId {
        self.palette[self.place(index)]
    }

    pub fn set(&mut self, index: usize, state: StateId) {
        let place = self.palette.iter().position(|&known| known == state).unwrap_or(self.palette.len());
        match &mut self.cells {
            Cells::Uniform if place == 0 => return,
            Cells::Narrow(places) if place < 256 => places[index] = place as u8,
            Cells::Wide(places) if place < CELLS => places[index] = place as u16,
            // Building afresh also drops the states that are no longer used.
            _ => return *self = Self::from_fn(|other| if other == index { state } else { self.get(other) }),
        }
        if place == self.palette.len() {
            self.palette.push(state);
        }
    }

    pub fn map_states(&mut self, mut new_state: impl FnMut(StateId) -> StateId) {
        self.palette.iter_mut().for_each(|state| *state = new_state(*state));
    }
}
