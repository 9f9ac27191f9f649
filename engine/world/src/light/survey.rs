//! What light and rain meet in one section, as sets of cells.

use std::array::from_fn;

use super::optics::Optics;
use crate::{CELLS, Section};

/// A bit for each cell of one layer: row `z`, bit `x`.
pub(super) type Sheet = [u16; 16];
/// By `y`.
pub(super) type CellSet = [Sheet; 16];

pub(super) const WHOLE_SHEET: Sheet = [u16::MAX; 16];

#[derive(Debug, Default, PartialEq)]
pub(super) struct Survey {
    /// The cells that let light through.
    pub clear: CellSet,
    /// The cells that let rain through.
    pub porous: CellSet,
    /// Cells' numbers, and the light that they give off.
    pub lamps: Vec<(u16, u8)>,
}

/// The cells that the sky's light, and its rain, fall straight into.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Exposure {
    pub to_light: CellSet,
    pub to_rain: CellSet,
}

impl Survey {
    /// `palette` has the optics of each of the section's states.
    pub(super) fn of(section: &Section, palette: &[Optics]) -> Self {
        let cells_where = |test: fn(&Optics) -> bool| -> CellSet {
            let passes: Vec<bool> = palette.iter().map(test).collect();
            if passes.iter().all(|passed| *passed == passes[0]) {
                return [[if passes[0] { u16::MAX } else { 0 }; 16]; 16];
            }
            let row = |first: usize| (0..16).fold(0, |row, x| row | u16::from(passes[section.place(first + x)]) << x);
            from_fn(|y| from_fn(|z| row(256 * y + 16 * z)))
        };
        let mut lamps = Vec::new();
        if palette.iter().any(|optics| optics.emitted > 0) {
            let cells = (0..CELLS).map(|cell| (cell as u16, palette[section.place(cell)].emitted));
            lamps.extend(cells.filter(|(_, emitted)| *emitted > 0));
        }
        Self { clear: cells_where(|it| !it.is_opaque), porous: cells_where(|it| !it.stops_rain), lamps }
    }

    /// `above` is that of the next loaded section up, if there is one.
    pub(super) fn exposure(&self, above: Option<&Exposure>) -> Exposure {
        Exposure {
            to_light: fall(above.map_or(WHOLE_SHEET, |it| it.to_light[0]), &self.clear),
            to_rain: fall(above.map_or(WHOLE_SHEET, |it| it.to_rain[0]), &self.porous),
        }
    }
}

fn fall(mut falling: Sheet, through: &CellSet) -> CellSet {
    let mut reached = CellSet::default();
    for y in (0..16).rev() {
        falling = from_fn(|z| falling[z] & through[y][z]);
        reached[y] = falling;
    }
    reached
}
