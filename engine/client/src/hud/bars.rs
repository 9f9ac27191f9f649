//! The two columns of the player's resources, and the two rows for the creature under the crosshair.

use glam::IVec2;
use packwright_content::{BarColumn, Named};
use packwright_hud::{Anchor, Placement};
use packwright_mod_api::HudBlock;
use packwright_mod_host::HudMods;

use super::element::{Element, Frame, Outline, Sighted};

const GAP: HudBlock = HudBlock::Spacer { height: 1 };
const COLUMN: IVec2 = IVec2::new(80, 9);
/// From the middle of the window to the middle of a column, which puts it over its status rows.
const COLUMN_SHIFT: i32 = 43;

#[derive(Clone, Copy)]
pub(super) enum Column {
    Left,
    Right,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Row {
    Target,
    Boss,
}

impl Element for Column {
    fn key(&self) -> &str {
        ["resource_bars.left", "resource_bars.right"][*self as usize]
    }

    fn outline(&self, frame: &Frame<'_>) -> Outline {
        let (title, shift) = [("Left bars", -COLUMN_SHIFT), ("Right bars", COLUMN_SHIFT)][*self as usize];
        let offset = IVec2::new(shift, frame.reserved[*self as usize] - 2 - frame.window.y);
        let default = Placement { anchor: Anchor::CenterBottom, offset };
        Outline { title: frame.pages.text(title).into(), default, is_movable: true, size: COLUMN }
    }

    fn blocks(&self, Frame { replica, .. }: &Frame<'_>, _: &mut HudMods) -> Vec<HudBlock> {
        let (generation, column) = (replica.generation(), [BarColumn::Left, BarColumn::Right][*self as usize]);
        let bars = generation.reserves.iter().filter(|(_, it)| it.column == column).map(|(key, reserve)| {
            let (amount, [red, green, blue]) = (replica.amount(key), reserve.color);
            HudBlock::Bar {
                fraction: f64::from(amount) / f64::from(reserve.max),
                text: format!("{} {amount}", generation.title(Named::Reserve(key), replica.language())),
                color: u32::from_be_bytes([0, red, green, blue]),
            }
        });
        bars.flat_map(|bar| [GAP, bar]).skip(1).collect()
    }
}

impl Row {
    fn creature(self, frame: &Frame<'_>) -> Option<Sighted> {
        frame.target.filter(|it| frame.replica.generation().creatures[it.kind].is_boss == (self == Self::Boss))
    }
}

impl Element for Row {
    fn key(&self) -> &str {
        ["resource_bars.target", "resource_bars.boss"][*self as usize]
    }

    fn outline(&self, frame: &Frame<'_>) -> Outline {
        let (title, width) = [("Target", 100), ("Boss", 182)][*self as usize];
        let default = Placement { anchor: Anchor::CenterTop, offset: IVec2::new(0, 4) };
        Outline { title: frame.pages.text(title).into(), default, is_movable: false, size: COLUMN.with_x(width) }
    }

    fn blocks(&self, frame: &Frame<'_>, _: &mut HudMods) -> Vec<HudBlock> {
        let Some(creature @ Sighted { health, max_health, is_tame, .. }) = self.creature(frame) else { return vec![] };
        let tame = if is_tame { format!(" ({})", frame.pages.text("tame")) } else { String::new() };
        vec![HudBlock::Bar {
            fraction: f64::from(health) / f64::from(max_health),
            text: format!("{}{tame}  {health} / {max_health}", frame.name_of(creature)),
            color: [0xe5534b, 0xb06ae0][*self as usize],
        }]
    }
}
