//! Bound values, lists and translations.

use packwright_content::{Target, Value};
use packwright_ui::Pages;

use crate::{RED, count, open, open_in, pages_with, point, rectangle};

#[test]
fn repeated_slots_are_found_where_the_style_sheet_puts_them() {
    let mut page = open("<container id=bag><div><slot slot-index=4 repeat=3></slot></div></container>");
    assert_eq!((page.slots().len(), rectangle(&page, "bag[6]")), (3, Some([0.0, 20.0, 10.0, 10.0])));
    point(&mut page, 2.0, 22.0);
    assert_eq!(page.pointed_slot(), Some(("bag", 6)));
    point(&mut page, 2.0, 31.0);
    assert_eq!(page.pointed_slot(), None);
}

#[test]
fn what_is_hidden_has_no_area_until_it_is_shown_again() {
    let bag = "<container id=bag><div id=row><slot slot-index=0></slot></div></container>";
    for rule in ["display: none", "visibility: hidden"] {
        let mut page = open(&format!(
            "<style>.off {{ {rule} }}</style><div id=tab style='display: flex'><div id=in>{bag}</div></div>"
        ));
        for (is_off, is_hidden) in [(false, false), (true, false), (false, false), (false, true), (false, false)] {
            page.set_class("in", "off", is_off);
            page.set_shown("tab", !is_hidden);
            page.refresh(0.0);
            let is_shown = !is_off && !is_hidden;
            assert_eq!((page.slots().len(), page.area_of("row").is_some()), (is_shown.into(), is_shown), "{rule}");
        }
    }
}

#[test]
fn bound_text_stays_text() {
    let mut page = open("<p id=title></p><input id=field><div id=tip class=box></div>");
    let text = "<div id=planted class='box on'></div> {{ 1 + 1 }} &amp;";
    for (element, target) in [("title", Target::Text), ("field", Target::Input), ("tip", Target::Tooltip)] {
        page.set(element, target, Value::Text(text.into()));
    }
    page.refresh(0.0);
    page.point_at(page.area_of("tip").unwrap().centre());
    assert_eq!([page.text_of("title"), page.text_of("field"), page.tooltip()], [0; 3].map(|_| Some(text.to_owned())));
    assert_eq!((page.area_of("planted"), count(&page, RED)), (None, 0));
}

#[test]
fn numbers_are_shown_to_two_places_and_attributes_reach_selectors() {
    let mut page =
        open("<style>[data-state=Working] { background: #f00 }</style><p id=n></p><div id=lamp class=box></div>");
    for (number, shown) in [(1.0 / 3.0, "0.33"), (1200.0, "1200"), (-0.001, "0")] {
        page.set("n", Target::Text, Value::Number(number));
        page.refresh(0.0);
        assert_eq!(page.text_of("n").unwrap(), shown);
    }
    for (state, pixels) in [("Working", 20 * 20), ("Idle", 0)] {
        page.set("lamp", Target::Attribute("data-state".into()), Value::Text(state.into()));
        page.refresh(0.0);
        assert_eq!(count(&page, RED), pixels);
    }
}

#[test]
fn a_list_grows_and_shrinks_and_its_rows_are_its_parents_only_children() {
    let row = "<div id=row class=box><template id=cells><span id=cell></span></template></div>";
    let mut page = open(&format!(
        "<style>#row:last-child {{ background: #f00 }}</style><div><template id=rows>{row}</template></div>"
    ));
    for rows in [3, 1, 0, 4, 2] {
        page.repeat("rows", rows);
        page.refresh(0.0);
        let tops = Vec::from_iter((0..5).filter_map(|row| Some(rectangle(&page, &format!("row[{row}]"))?[1])));
        assert_eq!((&tops[..], count(&page, RED)), (&[0.0, 10.0, 20.0, 30.0][..rows], rows.min(1) * 20 * 20));
    }
    page.repeat("cells[1]", 2);
    page.set_text("cell[1][0]", "a");
    page.set_text("cell[1][1]", "b");
    page.refresh(0.0);
    assert_eq!([page.text_of("row[0]").unwrap(), page.text_of("row[1]").unwrap()], ["", "ab"]);
    page.repeat("rows", usize::MAX);
    page.refresh(0.0);
    assert!(page.area_of("row[255]").is_some() && page.area_of("row[256]").is_none());
}

#[test]
fn a_pages_own_text_is_translated_but_bound_text_is_not() {
    let html = "<p id=a>\n Close \n the   door <span translate=no>Key</span></p><div id=b class=box title=Key></div><p id=c></p>
        <template id=rows><p id=d>Key</p></template>";
    let pages = pages_with(html, &[("lang/de_de.toml", "[text]\n'Close the door' = '<b>Tür zu'\nKey = 'Schlüssel'")]);
    for (language, expected) in [
        ("de_de", ["<b>Tür zu Key", "Key", "Schlüssel", "Schlüssel"]),
        ("fr_fr", ["Close the door Key", "Key", "Key", "Key"]),
    ] {
        let mut page = open_in(&Pages { language: language.into(), ..pages.clone() });
        page.set_text("c", "Key");
        page.repeat("rows", 1);
        page.refresh(0.0);
        page.point_at(page.area_of("b").unwrap().centre());
        assert_eq!(
            [page.text_of("a"), page.text_of("c"), page.text_of("d[0]"), page.tooltip()].map(Option::unwrap),
            expected
        );
    }
}
