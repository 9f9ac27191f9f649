//! The HUD's elements, its editor and `/hud`, in a window of 400 by 240.

use glam::{IVec2, UVec2, Vec2};
use packwright_client::{Button::Primary, Input};
use packwright_hud::{Anchor, Entry, Layout, Placement, Rect};
use packwright_ui::Viewport;

use crate::fixture::{Desk, plain_with};

const LEFT: &str = "resource_bars.left";
const CONTENT: &str = r#"
resource = { mana = { start = 25 }, vigour = {} }
creature.ogre = { health = 500, speed = 0, boss = true }
creature.newt = { health = 6, speed = 0 }

[hud_element.notes]
offset = [20, 30]
blocks = [
  { label = "{player.facing}, {resource.mana.amount} of {resource.mana.max}" },
  { spacer = 3 },
  { bar = "player.food_fraction" },
  { item = "player.held", label = "In hand" },
]

[hud_element.paged]
anchor = "right_center"
page = "paged.html"
bind = [{ id = "hud_element", property = { "--health" = "player.health" } }]
"#;
const PAGE: &str =
    "<div id='hud_element' style='width: calc(var(--health) * 2px); height: 10px; background: red'></div>";

fn sit() -> Desk {
    Desk::sit(plain_with(CONTENT, &[("pages/paged.html", PAGE)]), 0)
}

fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect { corner: IVec2::new(x, y), size: IVec2::new(width, height) }
}

impl Desk {
    fn rect_of(&self, key: &str) -> Rect {
        self.client.whole.interface().hud().arrangement().rect_of(key).unwrap()
    }

    fn hud_layout(&self) -> Layout {
        self.client.whole.interface().hud().arrangement().layout.clone()
    }

    fn hud_texts(&self) -> Vec<String> {
        let page = &self.client.whole.hud().page;
        let shown = page.names().filter(|it| it.starts_with("elements_text") && page.area_of(it).is_some());
        shown.filter_map(|it| page.text_of(it)).filter(|it| !it.is_empty()).collect()
    }

    /// Returns all the messages that are then shown.
    fn enter(&mut self, line: &str) -> String {
        ["/", line].into_iter().for_each(|text| self.input(Input::Text(text.into())));
        self.tap("Enter");
        self.client.whole.hud().page.text_of("messages").unwrap()
    }

    /// Leaves the button down.
    fn pull(&mut self, from: [f32; 2], to: [f32; 2]) {
        [Input::Pointer(from.into()), Input::Press(Primary), Input::Pointer(to.into())]
            .into_iter()
            .for_each(|it| self.input(it));
        self.frame();
    }
}

#[test]
fn blocks_are_stacked_and_a_page_has_its_own_size() {
    let mut desk = sit();
    desk.lay_out("own0 coal 3");
    desk.ada().stance.vitals.health = 7;
    desk.ada().stance.vitals.food = 10;
    desk.settle();
    assert_eq!(desk.hud_texts(), ["Mana 25", "Vigour 100", "North, 25 of 100", "In hand"]);
    assert_eq!(
        [LEFT, "aaa:notes", "aaa:paged"].map(|it| desk.rect_of(it)),
        [rect(117, 180, 80, 19), rect(20, 30, 80, 39), rect(386, 115, 14, 10)]
    );
    let page = &desk.client.whole.interface().hud().page_of("aaa:paged").unwrap().page;
    assert_eq!(page.area_of("hud_element").unwrap().min, Vec2::new(386.0, 115.0));
    let filled = desk.client.whole.hud().page.area_of("elements_part[5]").unwrap();
    assert_eq!((filled.min, filled.size().x), (Vec2::new(21.0, 43.0), 39.0));
    assert!(desk.frame().icons.iter().any(|it| (it.centre, it.amount) == (Vec2::new(29.0, 60.0), 3)));
}

#[test]
fn the_creature_under_the_crosshair_has_one_of_two_rows() {
    for (creature, key, text) in
        [("newt", "resource_bars.target", "Newt 6 / 6"), ("ogre", "resource_bars.boss", "Ogre 500 / 500")]
    {
        let mut desk = sit();
        assert_eq!(desk.client.whole.interface().hud().arrangement().blocks_of(key), []);
        desk.input(Input::Look(Vec2::new(0.0, 1000.0)));
        desk.enter(&format!("summon {creature}"));
        assert_eq!(desk.client.whole.interface().hud().arrangement().blocks_of(key).len(), 1);
        assert_eq!(desk.hud_texts()[2..4], [text, "North, 25 of 100"]);
    }
}

#[test]
fn nothing_is_painted_while_nothing_changes() {
    let mut desk = sit();
    let paintings = |desk: &Desk| {
        let (whole, board) = (&desk.client.whole, desk.client.whole.interface().hud());
        [whole.hud(), board.page_of("aaa:paged").unwrap()].map(|it| it.page.picture().paintings)
    };
    let before = paintings(&desk);
    desk.pass(2000);
    assert_eq!(paintings(&desk), before);
    desk.ada().stance.vitals.food = 3;
    desk.settle();
    assert_eq!(paintings(&desk), [before[0] + 1, before[1]]);
}

#[test]
fn a_drag_is_stored_at_each_step_and_binds_to_the_square_that_it_ends_on() {
    let mut desk = sit();
    desk.tap("ShiftRight");
    desk.pull([127.0, 190.0], [127.0, 190.0]);
    assert_eq!(desk.hud_layout(), Layout::default(), "a click moves nothing");
    let mut step = |to: [f32; 2]| {
        desk.input(Input::Pointer(to.into()));
        desk.frame();
        let guides = ["guide_x", "guide_y"].map(|it| desk.screen().page.area_of(it).is_some());
        (desk.rect_of(LEFT).corner.to_array(), desk.hud_layout().0[LEFT].placement.anchor, guides)
    };
    assert_eq!(step([60.0, 150.0]), ([50, 140], Anchor::CenterBottom, [false; 2]));
    assert_eq!(step([32.0, 150.0]), ([20, 140], Anchor::CenterBottom, [true, false]), "in line with the notes");
    assert_eq!(step([4.0, 236.0]), ([0, 221], Anchor::LeftBottom, [true; 2]));
    assert_eq!(step([60.0, 150.0]), ([50, 140], Anchor::CenterBottom, [false; 2]), "crossing a square is not dropping");
    assert_eq!(step([900.0, -50.0]), ([320, 0], Anchor::RightTop, [true; 2]));
    desk.input(Input::Release(Primary));
    desk.input(Input::Pointer(Vec2::splat(100.0)));
    desk.tap("ArrowDown");
    assert_eq!(desk.hud_layout().0[LEFT].placement, Placement { anchor: Anchor::RightTop, offset: IVec2::Y });
    assert!(desk.screen().page.area_of("line").is_some());

    desk.pull([200.0, 140.0], [200.0, 140.0]);
    desk.tap("ArrowDown");
    assert!(desk.screen().page.area_of("line").is_none() && desk.rect_of(LEFT).corner.y == 1, "empty space deselects");
}

#[test]
fn a_smaller_window_pins_an_element_without_rewriting_it() {
    let (mut desk, placement) = (sit(), Placement { anchor: Anchor::LeftTop, offset: IVec2::new(600, 400) });
    let entries = [LEFT, "resource_bars.boss", "gone:a"].map(|key| (key.into(), Entry { placement, is_visible: true }));
    desk.client.whole.interface().hud().set_layout(Layout(entries.clone().into()));
    for (size, corner) in [([799, 479], [600, 400]), ([400, 240], [320, 221]), ([799, 479], [600, 400])] {
        desk.client.window = Viewport::new(UVec2::from(size));
        desk.frame();
        assert_eq!((desk.rect_of(LEFT).corner.into(), desk.rect_of("resource_bars.boss").corner.y), (corner, 4));
    }
    assert_eq!(desk.hud_layout(), Layout(entries.into()));
    desk.enter("hud reset");
    assert_eq!(Vec::from_iter(desk.hud_layout().0.into_keys()), ["gone:a"]);
}

#[test]
fn the_command_lists_hides_and_resets() {
    let mut desk = sit();
    let listed = desk.enter("hud");
    for line in [
        "resource_bars.left: center_bottom at 117,180, 80×19, 3 blocks, visible, movable",
        "resource_bars.boss: center_top at 109,4, 182×9, 0 blocks, visible, fixed",
        "aaa:paged: right_center at 360,115, 40×10, a page, visible, movable",
    ] {
        assert!(listed.contains(line), "{listed}");
    }
    ["hud hide aaa:notes", "hud hide aaa:paged"].into_iter().for_each(|line| _ = desk.enter(line));
    assert!(desk.hud_texts().len() == 2 && desk.client.whole.interface().hud().page_of("aaa:paged").is_none());
    desk.enter("hud open");
    assert_eq!(desk.hud_texts().len(), 4, "the editor shows what is hidden");
    desk.tap("Escape");
    ["hud show aaa:notes", "hud reset aaa:paged"].into_iter().for_each(|line| _ = desk.enter(line));
    assert_eq!((desk.hud_texts().len(), desk.hud_layout().0.len()), (4, 1));
    assert!(desk.enter("hud hide aaa:note").contains("did you mean \"aaa:notes\"?"));
    assert!(desk.enter("hud hide resource_bars.boss").ends_with("is fixed."));
    assert!(desk.enter("hud wobble").contains("Usage: /hud"));
}
