//! Puts the status rows and the elements' blocks on the HUD's page.

use glam::IVec2;
use packwright_content::{Catalog, Stack, Target, Value};
use packwright_hud::{Fill, Rect, Row};
use packwright_mod_api::{Drawing, HudBlock, HudLayer};
use packwright_ui::Page;

use super::board::{Board, Showing};
use crate::Screen;

/// The templates of the blocks: mods' under the layers, mods' over them, and the elements'.
const LISTS: [&str; 3] = ["under", "over", "elements"];
/// The room that the held item's name needs.
const NAME: IVec2 = IVec2::new(120, 14);

/// All that is drawn, so that a frame like the last one need not touch the page.
#[derive(Default, PartialEq)]
pub(super) struct Sheet {
    window: IVec2,
    /// By layer. One that is not drawn has no containers.
    rows: [Row; HudLayer::ALL.len()],
    /// For each of the [`LISTS`], with whether each is faint.
    blocks: [Vec<(Drawing, bool)>; 3],
    /// From the bottom of the window to the top of all that stands on the hotbar.
    lift: i32,
}

pub(super) fn set_rect(page: &mut Page, element: &str, Rect { corner, size }: Rect) {
    for (property, length) in [("--x", corner.x), ("--y", corner.y), ("--width", size.x), ("--height", size.y)] {
        page.set_number(element, property, length as f32);
    }
}

impl Sheet {
    pub(super) fn of(board: &Board, showing: Showing) -> Self {
        if showing == Showing::Nothing {
            return Self { lift: 40, ..Self::default() };
        }
        let (fixed, arrangement) = (board.fixed(), board.arrangement());
        let (window, mut own, mut taken) = (arrangement.window, Vec::new(), Vec::new());
        for element in arrangement.elements.iter().filter(|it| !it.is_empty()) {
            let (rect, is_faint) = (arrangement.rect(element), !arrangement.entry(element).is_visible);
            if is_faint && showing != Showing::Editor {
                continue;
            }
            taken.push(rect);
            let mut corner = rect.corner;
            for block in &element.blocks {
                own.push((Drawing { corner: corner.into(), width: rect.size.x, block: block.clone() }, is_faint));
                corner.y += block.height();
            }
        }
        let mut top = fixed.status.reserved().into_iter().min().unwrap_or(window.y);
        let name_over = |top: i32| Rect { corner: IVec2::new((window.x - NAME.x) / 2, top - NAME.y), size: NAME };
        while let Some(in_the_way) = taken.iter().find(|it| it.overlaps(name_over(top))) {
            top = in_the_way.corner.y;
        }
        let row = |layer| fixed.status.row(layer).filter(|_| fixed.is_drawn[layer as usize]).unwrap_or_default();
        let [under, over] = fixed.drawings.clone().map(|all| all.into_iter().map(|it| (it, false)).collect());
        let lift = (window.y - top).min(window.y / 2 - NAME.y);
        Self { window, rows: HudLayer::ALL.map(row), blocks: [under, over, own], lift }
    }

    pub(super) fn set(&self, page: &mut Page) {
        ["held", "console"].into_iter().for_each(|element| page.set_number(element, "--lift", self.lift as f32));
        for (layer, row) in HudLayer::ALL.into_iter().zip(self.rows).skip(1) {
            // Hundreds of hearts reach past the top of the window.
            let seen = Vec::from_iter(row.symbols().take_while(|(corner, _)| corner.y > -Row::SYMBOL));
            let lines = seen.chunk_by(|a, b| a.0.y == b.0.y);
            page.repeat(&format!("{}_lines", layer.name()), lines.clone().count());
            for (line, symbols) in lines.enumerate() {
                page.repeat(&format!("{}_symbols[{line}]", layer.name()), symbols.len());
                for (nth, (corner, fill)) in symbols.iter().enumerate() {
                    let element = format!("{}[{line}][{nth}]", layer.name());
                    set_rect(page, &element, Rect { corner: *corner, size: IVec2::splat(Row::SYMBOL) });
                    page.set_class(&element, "half", *fill == Fill::Half);
                    page.set_class(&element, "full", *fill == Fill::Full);
                }
            }
        }
        for (list, blocks) in LISTS.into_iter().zip(&self.blocks) {
            page.repeat(list, blocks.len());
            blocks
                .iter()
                .enumerate()
                .for_each(|(nth, (it, is_faint))| self.set_block(page, (list, nth), it, *is_faint));
        }
    }

    fn set_block(&self, page: &mut Page, (list, nth): (&str, usize), drawing: &Drawing, is_faint: bool) {
        let (kind, text, color, fraction) = match &drawing.block {
            HudBlock::Spacer { .. } => ("spacer", "", 0, 0.0),
            HudBlock::Fill { color, .. } => ("fill", "", *color, 0.0),
            HudBlock::Label { text, color } => ("label", &**text, *color, 0.0),
            HudBlock::Bar { fraction, text, color } => ("bar", &**text, *color, *fraction),
            HudBlock::Item { text, .. } => ("item", &**text, 0, 0.0),
        };
        // A mod may give any numbers.
        let corner = IVec2::from(drawing.corner).clamp(-self.window, self.window);
        let size = IVec2::new(drawing.width.clamp(0, self.window.x * 2), drawing.block.height());
        let (element, [_, red, green, blue]) = (format!("{list}_block[{nth}]"), color.to_be_bytes());
        set_rect(page, &element, Rect { corner, size });
        page.set(&element, Target::Attribute("data-kind".into()), Value::Text(kind.into()));
        page.set(&element, Target::Property("--color".into()), Value::Color([red, green, blue]));
        page.set_number(&element, "--fill", fraction.clamp(0.0, 1.0) as f32);
        page.set_class(&element, "faint", is_faint);
        page.set_text(&format!("{list}_text[{nth}]"), text);
    }

    /// A screen forgets its stacks on every frame.
    pub(super) fn draw_stacks(&self, screen: &mut Screen, catalog: &Catalog) {
        for (list, blocks) in LISTS.into_iter().zip(&self.blocks) {
            for (nth, (drawing, _)) in blocks.iter().enumerate() {
                if let HudBlock::Item { resource, amount, .. } = &drawing.block {
                    let stack = catalog.find_resource(resource).map_or(Stack::EMPTY, |it| Stack::new(it, *amount));
                    screen.draw(format!("{list}_part[{nth}]"), stack);
                }
            }
        }
    }
}
