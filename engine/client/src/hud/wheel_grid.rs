//! Every cell of the wheel, four to a row, with the chosen one framed.

use glam::IVec2;
use packwright_hud::{Anchor, Placement};
use packwright_mod_host::HudMods;

use super::element::{Element, Frame, Outline};
use crate::{Screen, wheel::Holdings};

/// That of one page.
const SIZE: IVec2 = IVec2::new(94, 70);

pub(super) struct WheelGrid;

impl Element for WheelGrid {
    fn key(&self) -> &str {
        "wheel.selection"
    }

    fn outline(&self, frame: &Frame<'_>) -> Outline {
        let default = Placement { anchor: Anchor::LeftCenter, offset: IVec2::new(2, 0) };
        Outline { title: frame.pages.text("Wheel").into(), default, is_movable: true, size: SIZE }
    }

    fn page(&self, frame: &Frame<'_>, _: &mut HudMods) -> Option<&str> {
        Holdings::of(frame.replica).has_any().then_some("/packwright/wheel_grid.html")
    }

    fn show(&self, screen: &mut Screen, frame: &Frame<'_>, _: &mut HudMods) {
        let pages = Holdings::of(frame.replica).pages();
        let chosen = pages.resolve(frame.replica.character().powers.armed);
        screen.page.repeat("cells", pages.cells().len());
        for (number, cell) in pages.cells().iter().enumerate() {
            let element = format!("cell[{number}]");
            screen.page.set_class(&element, "empty", cell.is_none());
            screen.page.set_class(&element, "chosen", chosen == Some(number));
            screen.draw_cell(element, cell.as_ref());
        }
    }
}
