//! What the page engine gets wrong, and the host puts right.

use packwright_content::{Target, Value};

use crate::{RED, count, open, open_unchecked, point, rectangle};

#[test]
fn rows_that_are_scrolled_out_of_a_list_take_neither_clicks_nor_hover() {
    let mut page = open(
        "<style>#above:hover, #below:hover { background: #f00 }</style><div id=above class=box></div>
        <div id=below class=box style='position: absolute; top: 28px'></div>
        <div id=list style='position: relative; width: 40px; height: 18px; overflow: auto'>
        <container id=bag><slot slot-index=0 repeat=9></slot></container></div>",
    );
    point(&mut page, 5.0, 15.0);
    page.scroll(1);
    for (y, name, lit) in [(5.0, "above", 400), (15.0, "bag[2]", 0), (33.0, "below", 400), (25.0, "bag[3]", 0)] {
        assert_eq!(point(&mut page, 5.0, y).unwrap(), name);
        page.refresh(0.0);
        assert_eq!(count(&page, RED), lit);
    }
    assert_eq!(point(&mut page, 5.0, 45.0), None);
    assert_eq!(Vec::from_iter(page.slots().iter().map(|it| it.index)), [1, 2, 3]);
}

#[test]
fn what_a_clip_path_cuts_off_lets_the_pointer_through() {
    let shapes = [
        ("polygon(0 0, 100% 0, 0 100%)", [(10.0, 10.0), (80.0, 30.0)]),
        ("circle(10px at 20px 50%)", [(25.0, 20.0), (32.0, 20.0)]),
        ("circle()", [(50.0, 35.0), (25.0, 20.0)]),
        ("ellipse(50% 25%)", [(95.0, 20.0), (50.0, 8.0)]),
        ("inset(5px 50% 10px 20px)", [(45.0, 29.0), (45.0, 31.0)]),
    ];
    for (shape, [inside, outside]) in shapes {
        let mut page = open(&format!(
            "<style>div {{ position: absolute; width: 100px; height: 40px }}</style>
            <div id=under></div><div id=over style='clip-path: {shape}'><div id=child></div></div>"
        ));
        let found = [inside, outside, inside].map(|(x, y)| point(&mut page, x, y).unwrap());
        assert_eq!(found, ["child", "under", "child"], "{shape}");
    }
}

#[test]
fn rectangles_follow_transforms_and_a_scrolled_box_stays_where_it_is() {
    let mut page = open("<div id=list style='height: 20px; width: 30px; overflow: auto'><div style='height: 99px'></div></div>
        <div style='transform: translate(50px, 10px) scale(2); transform-origin: 0 0'><div class=box></div><div id=moved class=box></div></div>");
    point(&mut page, 5.0, 5.0);
    page.scroll(2);
    page.refresh(0.0);
    assert_eq!(
        [rectangle(&page, "list"), rectangle(&page, "moved")],
        [Some([0.0, 0.0, 30.0, 20.0]), Some([50.0, 50.0, 20.0, 20.0])]
    );
    assert_eq!(point(&mut page, 68.0, 68.0).unwrap(), "moved");
}

#[test]
fn a_fetch_of_what_is_absent_or_outside_the_packs_is_answered_with_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("secret.css");
    std::fs::write(&file, ".box { width: 99px !important }").unwrap();
    for address in
        [format!("file://{}", file.display()), file.display().to_string(), format!("../../..{}", file.display())]
    {
        let page = open_unchecked(&format!(
            "<link rel=stylesheet href='{address}'><style>@import '{address}';</style><div class='box on'></div>"
        ));
        assert_eq!(count(&page, RED), 400, "{address}");
    }
}

#[test]
fn no_bound_value_becomes_an_address_or_a_style() {
    let mut page = open("<img id=a><div id=b class='box on'></div>");
    for name in ["src", "href", "style"] {
        ["a", "b"].into_iter().for_each(|it| page.set(it, Target::Attribute(name.into()), Value::Text("//[".into())));
    }
    page.set("b", Target::Property("--x".into()), Value::Text("0; display: none".into()));
    page.refresh(0.0);
    assert_eq!((page.fault(), count(&page, RED)), (None, 400));
}

#[test]
fn a_page_that_breaks_the_page_engine_is_blank_and_says_so() {
    let mut page = open_unchecked("<div class='box on'></div><img src='//['>");
    assert_eq!((point(&mut page, 5.0, 5.0), count(&page, RED)), (None, 0));
    assert!(page.fault().unwrap().starts_with("Page /t/a.html cannot be drawn"));
}

#[test]
fn a_box_that_turns_out_huge_is_not_painted() {
    let mut page = open("<div id=a style='width: calc(var(--w, 1) * 1px); height: 9px; border: 1px dotted'></div>");
    page.set_number("a", "--w", 1e8);
    page.refresh(0.0);
    assert!(page.fault().unwrap().contains("a box is over 200000 pixels") && page.picture().painted.is_empty());
}

#[test]
fn a_transform_follows_a_change_of_scale() {
    let mut page = open("<div id=a class=box style='transform: translateX(30px)'></div>");
    page.keep_up(&page.pages().clone(), crate::PATH, page.viewport().at_most(1));
    page.refresh(0.0);
    assert_eq!(page.area_of("a").unwrap().min.x, 30.0);
}
