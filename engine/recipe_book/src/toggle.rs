//! Where the panel and the button that opens it go, in GUI pixels.

const TOGGLE: [f32; 2] = [20.0, 18.0];
const PANEL: [f32; 2] = [147.0, 166.0];
/// The tabs stand out this far to the panel's left.
const TABS: f32 = 30.0;
const GAP: f32 = 2.0;
/// Side by side, the menu moves right by the first and the panel's middle lies the second left of where the menu's was.
const SHIFTS: [f32; 2] = [77.0, 86.0];
const WIDEST_SHIFTED_MENU: f32 = 176.0;
const NARROWEST_WINDOW: f32 = 379.0;
const ROOM_BESIDE_MENU: f32 = 202.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    fn new([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self { x, y, width, height }
    }

    fn overlaps(self, other: Self) -> bool {
        let along =
            |start: f32, size: f32, other: f32, other_size: f32| start < other + other_size && other < start + size;
        along(self.x, self.width, other.x, other.width) && along(self.y, self.height, other.y, other.height)
    }

    fn lies_in(self, [width, height]: [f32; 2]) -> bool {
        self.x >= 0.0 && self.y >= 0.0 && self.x + self.width <= width && self.y + self.height <= height
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The menu moves aside for the panel.
    Shift,
    /// The panel covers the menu.
    Overlay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub mode: Mode,
    /// How far right the menu moves while the book is open.
    pub shift: f32,
    /// Without its tabs.
    pub panel: Rect,
    pub closed_toggle: Rect,
    pub open_toggle: Rect,
    /// Whether the open panel lies where the screen has put the toggle, which must then be drawn over it.
    pub covers_toggle: bool,
}

/// `menu` is where the menu lies with the book closed, and `anchor` its screen's `recipe_book_toggle`. The error says why
/// the book is refused, naming the menu as `name`.
pub fn frame(window: [f32; 2], menu: Rect, anchor: Option<[f32; 2]>, name: &str) -> Result<Frame, String> {
    let has_room =
        menu.width <= WIDEST_SHIFTED_MENU && window[0] >= NARROWEST_WINDOW.max(menu.width + ROOM_BESIDE_MENU);
    let (mode, shift, middle) = match has_room {
        true => (Mode::Shift, SHIFTS[0], menu.x + menu.width / 2.0 - SHIFTS[1]),
        false => (Mode::Overlay, 0.0, window[0] / 2.0),
    };
    let panel = Rect::new([(middle - PANEL[0] / 2.0).floor(), ((window[1] - PANEL[1]) / 2.0).floor()], PANEL);
    let with_tabs = Rect { x: panel.x - TABS, width: panel.width + TABS, ..panel };
    let at = |[x, y]: [f32; 2]| {
        let [closed_toggle, open_toggle] =
            [0.0, shift].map(|shift| Rect::new([menu.x + x + shift, menu.y + y], TOGGLE));
        let frame =
            Frame { mode, shift, panel, closed_toggle, open_toggle, covers_toggle: open_toggle.overlaps(with_tabs) };
        (closed_toggle.lies_in(window) && open_toggle.lies_in(window)).then_some(frame)
    };
    let gutters = [[menu.width + GAP, 0.0], [-TOGGLE[0] - GAP, 0.0], [menu.width - TOGGLE[0], -TOGGLE[1] - GAP]];
    let (found, cause) = match anchor {
        Some(anchor) => (at(anchor), "its screen's `recipe_book_toggle` lies outside the window"),
        None => (
            gutters.into_iter().filter_map(at).find(|it| !it.covers_toggle),
            "there is no room around it for the button; give its screen a `recipe_book_toggle`",
        ),
    };
    found.ok_or_else(|| format!("{name} has no recipe book at {} by {}: {cause}", window[0], window[1]))
}
