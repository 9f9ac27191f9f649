//! Focus, typing, and what an edit to the page keeps of them.

use packwright_content::{Target, Value};
use packwright_ui::{Keyed, Viewport};

use crate::{PATH, SIZE, click, key, open, open_in, pages_with, point, rectangle};

#[test]
fn tab_goes_round_what_is_displayed_and_enabled() {
    let mut page = open(
        "<input id=a><button id=off disabled>x</button><button id=gone hidden>x</button>
        <div id=b class=box tabindex=0></div><button id=skipped tabindex=-1>x</button><button id=c>x</button>",
    );
    let mut after = |chord| {
        key(&mut page, chord);
        page.focused().unwrap().to_owned()
    };
    assert_eq!(["Tab", "Tab", "Tab", "Tab", "Shift+Tab"].map(&mut after), ["a", "b", "c", "a", "c"]);
    assert_eq!([key(&mut page, "Space"), key(&mut page, "E")], [Keyed::Clicked(vec!["c".into()]), Keyed::Unused]);
    page.set_enabled("c", false);
    assert_eq!((key(&mut page, "Enter"), page.focused()), (Keyed::Unused, None));
}

#[test]
fn an_input_takes_letters_and_editing_keys() {
    let mut page = open("<input id=a maxlength=12 autofocus><input id=n type=number><div id=away class=box></div>");
    assert!(page.type_in("kiln\u{7} für zwei Tage"));
    assert_eq!(page.text_of("a").unwrap(), "kiln für zwe");
    for chord in ["Control+Backspace", "Backspace", "ArrowLeft", "Shift+ArrowLeft", "Delete", "Home", "Delete", "E"] {
        assert_eq!(key(&mut page, chord), Keyed::Used);
    }
    page.type_in("K");
    assert_eq!(page.text_of("a").unwrap(), "Kiln fr");
    assert_eq!([key(&mut page, "Enter"), key(&mut page, "Escape")], [Keyed::Entered("a".into()), Keyed::Unused]);
    click(&mut page, "n");
    page.type_in("-1x2");
    assert_eq!(page.text_of("n").unwrap(), "-12");
    click(&mut page, "away");
    assert!(!page.type_in("3"));
}

#[test]
fn a_bound_value_gives_way_to_typing_until_that_is_sent() {
    let mut page = open("<input id=a autofocus>");
    let show = |page: &mut packwright_ui::Page, number| {
        page.set("a", Target::Input, Value::Number(number));
        page.text_of("a").unwrap()
    };
    assert_eq!([show(&mut page, 5.0), show(&mut page, 6.0)], ["5", "6"]);
    page.type_in("0");
    assert_eq!(show(&mut page, 7.0), "60");
    page.forget_typing("a");
    assert_eq!(show(&mut page, 6.0), "6");
}

#[test]
fn an_edited_page_keeps_the_text_the_caret_the_tab_and_the_scrolling() {
    let tabs = "<div><button role=tab aria-controls=p>1</button><button id=two role=tab aria-controls=q>2</button></div><p id=p></p>";
    let list = "<div id=list style='height: 20px; overflow: auto'><div id=long style='height: 90px'></div></div>";
    let mut page = open_in(&pages_with(&format!("{list}{tabs}<div id=q><input id=a></div>"), &[]));
    point(&mut page, 5.0, 5.0);
    page.scroll(2);
    click(&mut page, "two");
    click(&mut page, "a");
    page.type_in("100");
    key(&mut page, "ArrowLeft");

    let edited = pages_with(&format!("{list}<div id=q><p>New</p><input id=a></div>{tabs}"), &[]);
    page.keep_up(&edited, PATH, Viewport::new(SIZE));
    page.type_in("5");
    assert_eq!((page.text_of("q").unwrap(), page.text_of("a").unwrap()), ("New".into(), "1050".into()));
    assert_eq!((page.area_of("p"), rectangle(&page, "long").unwrap()[1]), (None, -36.0));
}
