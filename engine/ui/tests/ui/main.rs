use glam::{UVec2, Vec2};
use packwright_content::{Target, Value};
use packwright_loader::{Loader, PackSource};
use packwright_ui::{Page, Viewport};

/// At a scale of 2.
fn open(html: &str) -> Page {
    let files = [
        ("pack.toml", "format = 1\nid = 't'\nversion = '1.0.0'"),
        ("pages/a.html", &format!("<link rel=stylesheet href=look.css>{html}")),
        (
            "pages/look.css",
            "body { margin: 0 } slot { display: block; width: 10px; height: 10px } .on { background: #f00 }",
        ),
    ];
    let generation = Loader::default().load(&[PackSource::from_files("t", files)]).generation.unwrap();
    let mut page = Page::open(&generation, "/t/a.html", Viewport(UVec2::new(800, 480)));
    page.refresh(0.0);
    page
}

#[test]
fn repeated_slots_are_found_where_the_style_sheet_puts_them() {
    let page = open("<container id=bag><div><slot slot-index=4 repeat=3></slot></div></container>");
    let slot = page.slot_at(Vec2::new(5.0, 45.0)).unwrap();
    assert_eq!(
        (&*slot.container, slot.index, slot.min, slot.max),
        ("bag", 6, Vec2::new(0.0, 40.0), Vec2::new(20.0, 60.0))
    );
    assert_eq!((page.slots().len(), page.slot_at(Vec2::new(5.0, 61.0))), (3, None));
}

#[test]
fn bound_values_change_the_picture_and_equal_ones_repaint_nothing() {
    let mut page = open("<div id=bar style='height: 5px; width: calc(var(--p, 0) * 100px)'></div>");
    let mut show = |part| {
        page.set("bar", Target::Class("on".into()), Value::Flag(true));
        page.set("bar", Target::Property("--p".into()), Value::Number(part));
        page.refresh(0.0);
        (page.picture().pixels.chunks(4).filter(|pixel| *pixel == [255, 0, 0, 255]).count(), page.picture().stamp)
    };
    let (half, again, quarter) = (show(0.5), show(0.5), show(0.25));
    assert_eq!((half.0, again, quarter.0), (100 * 10, half, 50 * 10));
}

#[test]
fn what_is_hidden_has_no_area_until_it_is_shown_again() {
    let bag = "<container id=bag><div id=row><slot slot-index=0></slot></div></container>";
    let mut page = open(&format!("<style>.off {{ display: none }}</style><div id=tab><div>{bag}</div></div>"));
    for is_shown in [true, false, true] {
        page.set("tab", Target::Class("off".into()), Value::Flag(!is_shown));
        page.refresh(0.0);
        assert_eq!((page.slots().len(), page.area_of("row").is_some()), (is_shown.into(), is_shown));
    }
}

#[test]
fn bound_text_stays_text() {
    let mut page = open("<p id=title></p>");
    page.set("title", Target::Text, Value::Text("<div id=planted style='height: 9px'></div>".into()));
    page.refresh(0.0);
    assert!(page.area_of("planted").is_none() && !page.picture().painted.is_empty());
}

#[test]
fn a_style_sheet_can_fetch_nothing_outside_the_packs() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../pages/theme.css");
    let page =
        open(&format!("<style>@import 'file://{file}';</style><container id=c><slot slot-index=0></slot></container>"));
    assert_eq!(page.slots()[0].max, Vec2::splat(20.0), "the theme would have made it larger");
}
