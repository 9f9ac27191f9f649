//! The rows over the hotbar: the player's hearts on the left; food or a vehicle's hearts, and then air, on the right.

use glam::IVec2;
use packwright_mod_api::HudLayer;

use crate::{Rect, VehicleHearts};

pub(crate) const PER_ROW: u32 = 10;
/// From one symbol to the next, and from one row to the next.
const STEP: IVec2 = IVec2::new(8, 10);
const ROW_WIDTH: i32 = STEP.x * (PER_ROW as i32 - 1) + Row::SYMBOL;
/// From the middle of the window to the rows' outer ends, and from its bottom to the lowest row's top.
const REACH: IVec2 = IVec2::new(83, 39);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Empty,
    Half,
    Full,
}

/// Symbols, ten to a line, filled from the outer end. Further lines go above the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The top left corner of the first symbol.
    pub start: IVec2,
    /// 1 goes to the right, and -1 to the left.
    pub direction: i32,
    pub containers: u32,
    pub halves: u32,
}

impl Row {
    /// The width and the height of one.
    pub const SYMBOL: i32 = 9;

    /// The top left corner of each.
    pub fn symbols(self) -> impl Iterator<Item = (IVec2, Fill)> {
        (0..self.containers).map(move |nth| {
            let steps = IVec2::new((nth % PER_ROW) as i32 * self.direction, -((nth / PER_ROW) as i32));
            let fill = [Fill::Empty, Fill::Half, Fill::Full][self.halves.saturating_sub(nth * 2).min(2) as usize];
            (self.start + steps * STEP, fill)
        })
    }

    /// The room of its lines, however few symbols the last one has.
    pub fn rect(self) -> Rect {
        let height = self.containers.div_ceil(PER_ROW) as i32 * STEP.y;
        let left = if self.direction < 0 { self.start.x + Self::SYMBOL - ROW_WIDTH } else { self.start.x };
        Rect { corner: IVec2::new(left, self.start.y + STEP.y - height), size: IVec2::new(ROW_WIDTH, height) }
    }
}

/// A row that does not show has no containers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub health: Row,
    pub food: Row,
    pub air: Row,
    pub vehicle: Row,
}

impl Status {
    /// The player's amounts are in halves of a symbol. None leaves that row out.
    pub fn new(window: IVec2, vehicle: VehicleHearts, [health, food, air]: [Option<u32>; 3]) -> Self {
        let row = |direction: i32, line: u32, halves: Option<u32>| {
            let x = window.x / 2 + if direction > 0 { -REACH.x } else { REACH.x - Row::SYMBOL };
            let start = IVec2::new(x, window.y - REACH.y - line as i32 * STEP.y);
            Row { start, direction, containers: halves.map_or(0, |_| PER_ROW), halves: halves.unwrap_or(0) }
        };
        Self {
            health: row(1, 0, health),
            food: row(-1, 0, food.filter(|_| vehicle.containers() == 0)),
            air: row(-1, vehicle.rows().max(1), air),
            vehicle: Row { containers: vehicle.containers(), ..row(-1, 0, Some(vehicle.halves())) },
        }
    }

    pub fn hotbar(window: IVec2) -> Rect {
        Rect { corner: IVec2::new(window.x / 2 - REACH.x, window.y - 25), size: IVec2::new(REACH.x * 2, 22) }
    }

    /// None for the hotbar.
    pub fn row(&self, layer: HudLayer) -> Option<Row> {
        match layer {
            HudLayer::Hotbar => None,
            HudLayer::Health => Some(self.health),
            HudLayer::Food => Some(self.food),
            HudLayer::Vehicle => Some(self.vehicle),
            HudLayer::Air => Some(self.air),
        }
    }

    /// The top of the room that the rows keep, on the left and on the right, whether or not they are then drawn.
    pub fn reserved(&self) -> [i32; 2] {
        let top = |row: &Row| if row.containers > 0 { row.rect().corner.y } else { self.health.start.y + STEP.y };
        [top(&self.health), top(&self.food).min(top(&self.air)).min(top(&self.vehicle))]
    }
}
