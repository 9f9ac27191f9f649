//! Hovering, clicks, tabs and scrolling.

use glam::Vec2;

use crate::{RED, SCALE, click, count, open, point, rectangle};

#[test]
fn a_click_needs_the_press_and_the_release_on_one_element_that_is_enabled() {
    let mut page =
        open("<div id=all><div id=a class=box></div><div id=b class=box><div id=inner class=box></div></div></div>");
    assert_eq!(click(&mut page, "b"), ["inner", "b", "all"]);
    page.press();
    point(&mut page, 5.0, 5.0);
    assert_eq!(page.release(), ["all"]);
    page.set_enabled("b", false);
    assert_eq!((click(&mut page, "inner"), page.is_disabled("inner")), (vec![], true));
    page.set_enabled("b", true);
    assert_eq!(click(&mut page, "inner").len(), 3);
}

#[test]
fn hover_press_and_disabled_have_their_styles() {
    let mut page = open(
        "<style>#a { border: 0; padding: 0; border-radius: 0; background: none } #a:hover { background: #f00 }
        #a:active { background: #0f0 } #a:disabled { background: #00f }</style><button id=a class=box></button>",
    );
    let mut colors_after = |act: &dyn Fn(&mut packwright_ui::Page)| {
        act(&mut page);
        page.refresh(0.0);
        [RED, [0, 255, 0, 255], [0, 0, 255, 255]].map(|color| count(&page, color))
    };
    assert_eq!(colors_after(&|page| _ = point(page, 5.0, 5.0)), [400, 0, 0]);
    assert_eq!(colors_after(&|page| _ = page.press()), [0, 400, 0]);
    assert_eq!(colors_after(&|page| _ = page.release()), [400, 0, 0]);
    assert_eq!(colors_after(&|page| page.point_at(None)), [0, 0, 0]);
    assert_eq!(colors_after(&|page| page.set_enabled("a", false)), [0, 0, 400]);
    assert_eq!(colors_after(&|page| page.set_enabled("a", true)), [0, 0, 0]);
}

#[test]
fn a_tab_shows_its_pane_and_hides_those_of_the_tabs_beside_it() {
    let mut page = open("<div><button id=one role=tab aria-controls=p>1</button><button id=two role=tab aria-controls=q>2</button></div>
        <div><button role=tab aria-controls=r>3</button><button role=tab aria-controls=s aria-selected=true>4</button></div>
        <p id=p>p</p><p id=q>q</p><p id=r>r</p><p id=s>s</p>");
    let shown = |page: &packwright_ui::Page| {
        ["p", "q", "r", "s"].into_iter().filter(|it| page.area_of(it).is_some()).collect::<String>()
    };
    assert_eq!(shown(&page), "ps");
    click(&mut page, "two");
    assert_eq!(shown(&page), "qs");
}

const LIST: &str = "<div id=above class=box></div><div id=list style='width: 40px; height: 36px; overflow: auto'>
    <template id=rows><div id=row style='height: 18px'></div></template></div>";

#[test]
fn the_wheel_and_the_thumb_scroll_within_the_contents() {
    let mut page = open(LIST);
    page.repeat("rows", 10);
    page.refresh(0.0);
    let top_after = |page: &mut packwright_ui::Page| {
        page.refresh(0.0);
        rectangle(page, "row[0]").unwrap()[1] - 10.0
    };
    point(&mut page, 5.0, 5.0);
    assert!(!page.scroll(1), "the pointer is not on it");
    point(&mut page, 5.0, 20.0);
    for (notches, top) in [(2, -36.0), (100, -144.0), (-1, -126.0), (-100, 0.0)] {
        assert!(page.scroll(notches));
        assert_eq!(top_after(&mut page), top);
    }
    // The thumb is 8 long, so it travels 28 for the 144 that there are to scroll.
    point(&mut page, 39.0, 12.0);
    assert!(!page.press());
    point(&mut page, 200.0, 26.0);
    assert_eq!((page.release(), top_after(&mut page)), (vec![], -72.0));
    page.repeat("rows", 3);
    assert_eq!(top_after(&mut page), -18.0, "it scrolls back when the list shrinks");
}

#[test]
fn revealing_scrolls_no_further_than_it_must() {
    let mut page = open(LIST);
    page.repeat("rows", 10);
    for (row, top) in [("row[5]", 28.0), ("row[4]", 10.0), ("row[1]", 10.0)] {
        page.reveal(row);
        assert_eq!(rectangle(&page, row).unwrap()[1], top);
    }
    assert_eq!(page.area_of("row[9]").unwrap().seen(), None);
    assert_eq!(page.area_of("row[1]").unwrap().clip, [Vec2::new(0.0, 10.0) * SCALE, Vec2::new(40.0, 46.0) * SCALE]);
}
