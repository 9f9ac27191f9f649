//! The wheel's page. The look and the animations are all in its CSS.

use packwright_content::{Stack, WHEEL_CELLS};
use packwright_hud::{WheelPages, ring_radius, sector_angle, sector_direction};

use super::Cell;
use crate::{
    Screen,
    aids::{Moment, page_of},
};

pub(crate) const SCREEN: &str = "packwright:wheel";

pub(crate) struct Ring {
    pub screen: Screen,
}

pub(super) struct View {
    pub pages: WheelPages<Cell>,
    pub page: usize,
    /// Numbers of cells.
    pub pointed: Option<usize>,
    pub chosen: Option<usize>,
}

impl Ring {
    pub(super) fn open(Moment { pages, viewport, .. }: Moment<'_>) -> Self {
        Self { screen: Screen::open(pages, page_of(SCREEN, &pages.generation), viewport) }
    }

    pub(super) fn lay_out(&mut self, view: &View, moment: Moment<'_>) {
        let (screen, holdings) = (&mut self.screen, moment.holdings);
        screen.keep_up(moment.pages, page_of(SCREEN, &moment.pages.generation), moment.viewport);
        screen.page.set_number("ring", "--radius", ring_radius(moment.viewport.in_gui_pixels()));
        screen.page.repeat("sectors", WHEEL_CELLS);
        for (nth, number) in (view.page * WHEEL_CELLS..).take(WHEEL_CELLS).enumerate() {
            let (sector, place, cell) = (format!("sector[{nth}]"), format!("cell[{nth}]"), view.pages.get(number));
            screen.page.set_number(&sector, "--angle", sector_angle(nth).to_degrees());
            screen.page.set_number(&place, "--x", sector_direction(nth).x);
            screen.page.set_number(&place, "--y", sector_direction(nth).y);
            screen.page.set_class(&sector, "empty", cell.is_none());
            screen.page.set_class(&sector, "pointed", view.pointed == Some(number));
            screen.page.set_class(&place, "chosen", view.chosen == Some(number));
            screen.draw_cell(place, cell);
        }
        let lines = view.pointed.and_then(|it| view.pages.get(it)).map(|it| holdings.describe(it)).unwrap_or_default();
        screen.page.set_class("middle", "empty", lines.is_empty());
        screen.page.set_text("name", lines.first().cloned().unwrap_or_default());
        screen.page.set_text("details", lines.get(1..).unwrap_or_default().join("\n"));
        let title = view.pages.source_of(view.page).map_or("Your wheel", |place| &holdings.sources[place].title);
        let (title, count) = (holdings.wording.text(title), view.pages.count());
        screen.page.set_text("page", if count > 1 { format!("{title} · {} / {count}", view.page + 1) } else { title });
        screen.lay_out(moment.seconds, |_, _| Stack::EMPTY);
    }
}

impl Screen {
    /// Draws a cell's icon in an element, under the sheet of its cooldown or the wash of what cannot be used.
    pub(crate) fn draw_cell(&mut self, element: String, cell: Option<&Cell>) {
        const SHEET: [u8; 4] = [255, 255, 255, 128];
        const WASH: [u8; 4] = [27, 31, 43, 160];
        self.page.set_class(&element, "on", cell.is_some_and(|it| it.is_on));
        let Some(cell) = cell else { return };
        self.adorn(element.clone(), cell.icon);
        match cell.is_barred {
            true => self.veil(element, 1.0, WASH),
            false => self.veil(element, cell.cooling, SHEET),
        }
    }
}
