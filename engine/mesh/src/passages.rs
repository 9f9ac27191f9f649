//! Which sides of a section can be seen from which, through the cells that are not full cubes.

use packwright_content::Side;

use crate::{Plan, geometry::ALL_SIDES};

/// A bit for each cell: `[y][z]`, bit `x`.
type Cells = [[u16; 16]; 16];

/// For each side, a bit for each side that an open path joins it to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passages([u8; 6]);

impl Passages {
    pub const OPEN: Self = Self([ALL_SIDES; 6]);

    pub fn of(plan: &Plan) -> Self {
        let cubes = plan.full_cubes();
        let mut open: Cells =
            std::array::from_fn(|y| std::array::from_fn(|z| !((cubes[z + 1 + 18 * (y + 1)] >> 1) as u16)));
        let mut passages = Self([0; 6]);
        for (y, z) in (0..16).flat_map(|y| (0..16).map(move |z| (y, z))) {
            while open[y][z] != 0 {
                let first = 1 << open[y][z].trailing_zeros();
                let sides = flood(&mut open, (y, z, first));
                (0..6).filter(|side| sides >> side & 1 == 1).for_each(|side| passages.0[side] |= sides);
            }
        }
        passages
    }

    /// The sides that can be reached from any of `entrances`. Both have a bit for each side.
    pub fn exits(self, entrances: u8) -> u8 {
        (0..6).filter(|side| entrances >> side & 1 == 1).fold(0, |exits, side| exits | self.0[side])
    }
}

/// Takes away the cells that are joined to `start`, a row at a time, and returns the sides that they touch.
fn flood(open: &mut Cells, start: (usize, usize, u16)) -> u8 {
    let (mut sides, mut rows) = (0, vec![start]);
    while let Some((y, z, seeds)) = rows.pop() {
        let (mut filled, mut grown) = (0, seeds & open[y][z]);
        while grown != filled {
            (filled, grown) = (grown, (grown | grown << 1 | grown >> 1) & open[y][z]);
        }
        if filled == 0 {
            continue;
        }
        open[y][z] &= !filled;
        sides |= u8::from(filled & 1 != 0) << Side::West as u8 | u8::from(filled >> 15 != 0) << Side::East as u8;
        for side in [Side::Down, Side::Up, Side::North, Side::South] {
            let [_, up, south] = side.offset();
            match (y.wrapping_add_signed(up as isize), z.wrapping_add_signed(south as isize)) {
                (y @ ..16, z @ ..16) => rows.extend((open[y][z] & filled != 0).then_some((y, z, filled))),
                _ => sides |= 1 << side as u8,
            }
        }
    }
    sides
}
