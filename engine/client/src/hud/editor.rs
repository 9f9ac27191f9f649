//! The screen in which a player moves, binds and hides the HUD's elements.

use glam::{IVec2, Vec2};
use packwright_hud::{Anchor, Entry, Placement, Rect, Snapped, snap};
use packwright_ui::{Page, Stroke, split_row};

use super::{
    arrangement::{Arrangement, Measured, Shared},
    drawing::set_rect,
    element::Outline,
};
use crate::{
    Button, Screen,
    aids::{Behaviour, Moment, Wish},
};

pub(crate) const SCREEN: &str = "packwright:hud_editor";
const LONG_NUDGE: i32 = 10;

pub(crate) struct Editor {
    shared: Shared,
    /// An element's key.
    selected: Option<String>,
    drag: Option<Drag>,
}

/// As things were when the button went down.
struct Drag {
    /// In window pixels.
    from: Vec2,
    corner: IVec2,
    anchor: Anchor,
    /// A click that stays put must neither snap the element nor store its place.
    has_moved: bool,
}

fn square_name(anchor: Anchor) -> String {
    format!("anchor:{}", anchor.name())
}

/// The square under the pointer, or else the nearest one that the element lies on.
fn square_at(page: &Page, pointer: Vec2, rect: Rect) -> Option<Anchor> {
    let scale = page.viewport().scale();
    let touched = Anchor::ALL.into_iter().filter_map(|anchor| {
        let area = page.area_of(&square_name(anchor))?;
        let square = Rect { corner: (area.min / scale).as_ivec2(), size: (area.size() / scale).as_ivec2() };
        (area.contains(pointer) || square.overlaps(rect)).then(|| (anchor, area.centre().distance(pointer)))
    });
    touched.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(anchor, _)| anchor)
}

impl Editor {
    pub(crate) fn new(shared: Shared) -> Self {
        Self { shared, selected: None, drag: None }
    }

    /// With made-up elements, of which one is hidden.
    pub(crate) fn sample(window: IVec2) -> Shared {
        let element = |title: &str, anchor, offset: [i32; 2], size: [i32; 2]| {
            let (default, size) = (Placement { anchor, offset: offset.into() }, size.into());
            let outline = Outline { title: title.into(), default, is_movable: true, size };
            Measured { key: title.into(), outline, size, blocks: Vec::new(), has_page: false }
        };
        let elements = vec![
            element("Left bars", Anchor::CenterBottom, [-43, -41], [80, 19]),
            element("Right bars", Anchor::CenterBottom, [43, -41], [80, 9]),
            element("Sample", Anchor::LeftCenter, [20, 0], [94, 48]),
        ];
        let mut arrangement = Arrangement { window, elements, ..Arrangement::default() };
        arrangement.set_visible("Right bars", false);
        Shared::new(arrangement.into())
    }

    fn key_in_row(&self, row: Option<usize>) -> Option<String> {
        Some(self.shared.borrow().movable().nth(row?)?.key.clone())
    }

    /// Moves the selected element, and measures its place from `anchor` or else from its own.
    fn shift(&self, by: IVec2, anchor: Option<Anchor>) -> Option<()> {
        let (key, mut all) = (self.selected.as_ref()?, self.shared.borrow_mut());
        let (rect, own) = all.find(key).map(|it| (all.rect(it), all.entry(it).placement.anchor))?;
        let moved = Rect { corner: rect.corner + by, ..rect }.within(all.window);
        let placement = Placement::holding(moved, anchor.unwrap_or(own), all.window);
        all.place(key, placement);
        Some(())
    }

    /// Takes the dragged element to the pointer. Returns the guides that it has snapped to.
    fn follow(&mut self, screen: &Screen, snaps: bool) -> Option<[Option<i32>; 2]> {
        self.drag.take_if(|_| screen.page.held().next().is_none());
        let (drag, key, pointer) = (self.drag.as_mut()?, self.selected.as_ref()?, screen.pointer()?);
        let way = ((pointer - drag.from) / screen.page.viewport().scale()).round().as_ivec2();
        drag.has_moved |= way != IVec2::ZERO;
        drag.has_moved.then_some(())?;
        let mut all = self.shared.borrow_mut();
        let free = Rect { corner: drag.corner.saturating_add(way), size: all.find(key)?.size }.within(all.window);
        let others = Vec::from_iter(all.movable().filter(|it| it.key != *key).map(|it| all.rect(it)));
        let Snapped { rect, guides } =
            if snaps { snap(free, &others, all.window) } else { Snapped { rect: free, guides: [None; 2] } };
        let anchor = square_at(&screen.page, pointer, rect).unwrap_or(drag.anchor);
        let placement = Placement::holding(rect, anchor, all.window);
        all.place(key, placement);
        Some(guides)
    }
}

/// The line from the window's point to the element's.
fn set_line(page: &mut Page, [from, to]: [Vec2; 2]) {
    let side = (to - from).perp().normalize_or_zero() / 2.0;
    for (corner, at) in [from - side, from + side, to + side, to - side].into_iter().enumerate() {
        page.set_number("line", &format!("--x{corner}"), at.x);
        page.set_number("line", &format!("--y{corner}"), at.y);
    }
}

impl Behaviour for Editor {
    fn id(&self) -> &'static str {
        SCREEN
    }

    fn show(&mut self, screen: &mut Screen, moment: Moment<'_>) -> bool {
        let guides = self.follow(screen, !moment.sneaks).unwrap_or_default();
        let (all, page) = (self.shared.borrow(), &mut screen.page);
        page.repeat("elements", all.movable().count());
        for (row, element) in all.movable().enumerate() {
            let name = format!("element[{row}]");
            set_rect(page, &name, all.rect(element));
            page.set_class(&name, "selected", self.selected.as_ref() == Some(&element.key));
            page.set_class(&name, "faint", !all.entry(element).is_visible);
            page.set_class(&name, "empty", element.is_empty());
            page.set_class(&name, "high", all.rect(element).corner.y < LONG_NUDGE);
            page.set_text(&format!("name[{row}]"), &element.outline.title);
            page.set_shown(&format!("tick[{row}]"), all.entry(element).is_visible);
        }
        for (guide, line) in ["guide_x", "guide_y"].into_iter().zip(guides) {
            page.set_shown(guide, line.is_some());
            page.set_number(guide, "--at", line.unwrap_or(0) as f32);
        }
        let selected = self.selected.as_ref().and_then(|key| all.find(key));
        let bound = selected.map(|it| all.entry(it).placement.anchor);
        Anchor::ALL.into_iter().for_each(|it| page.set_class(&square_name(it), "bound", bound == Some(it)));
        ["line", "place"].into_iter().for_each(|it| page.set_shown(it, selected.is_some()));
        page.set_shown("hint", selected.is_none());
        page.set_class("toolbar", "faint", self.drag.as_ref().is_some_and(|it| it.has_moved));
        page.set_enabled("reset", selected.is_some_and(|it| all.layout.0.contains_key(&it.key)));
        page.set_enabled("reset_all", all.movable().any(|it| all.layout.0.contains_key(&it.key)));
        if let Some(element) = selected {
            let Entry { placement: Placement { anchor, offset }, .. } = all.entry(element);
            let ends = [Rect { corner: IVec2::ZERO, size: all.window }, all.rect(element)];
            set_line(page, ends.map(|it| it.point(anchor).as_vec2()));
            page.set_text("place", format!("{}: {} {}, {}", element.outline.title, anchor.name(), offset.x, offset.y));
        }
        true
    }

    fn press(&mut self, screen: &Screen) {
        let held = |id: &str| screen.page.held().map(split_row).find(|(name, _)| *name == id);
        if let Some(key) = held("element").and_then(|(_, row)| self.key_in_row(row)) {
            let all = self.shared.borrow();
            let grabbed = all.find(&key).filter(|_| held("visible").is_none()).zip(screen.pointer());
            self.drag = grabbed.map(|(it, from)| Drag {
                from,
                corner: all.rect(it).corner,
                anchor: all.entry(it).placement.anchor,
                has_moved: false,
            });
            self.selected = Some(key);
        } else if held("backdrop").is_some() {
            self.selected = None;
        }
    }

    fn click(&mut self, (name, row): (&str, Option<usize>), _: Button, _: &mut Screen, _: Moment<'_>) -> Option<Wish> {
        match name {
            "visible" => {
                let (key, mut all) = (self.key_in_row(row)?, self.shared.borrow_mut());
                let was_visible = all.entry(all.find(&key)?).is_visible;
                all.set_visible(&key, !was_visible);
            }
            "reset" => _ = self.shared.borrow_mut().layout.0.remove(self.selected.as_ref()?),
            "reset_all" => self.shared.borrow_mut().reset_all(),
            _ => self.shift(IVec2::ZERO, Some(Anchor::ALL.into_iter().find(|it| square_name(*it) == name)?))?,
        }
        None
    }

    fn stroke(&mut self, Stroke { name, shift, .. }: Stroke<'_>) -> bool {
        let way = match name {
            "ArrowLeft" => IVec2::NEG_X,
            "ArrowRight" => IVec2::X,
            "ArrowUp" => IVec2::NEG_Y,
            "ArrowDown" => IVec2::Y,
            "Escape" => return self.selected.take().is_some(),
            _ => return false,
        };
        self.shift(way * if shift { LONG_NUDGE } else { 1 }, None).is_some()
    }
}
