//! Screens of a pack's own: what the server checks of their actions, edits to them, and a player's overrides.

use std::sync::Arc;

use packwright_client::{Button, Input};
use packwright_content::Generation;
use packwright_loader::override_pages;
use packwright_protocol::{Action, Press};

use crate::fixture::{AHEAD, Desk, Game, plain_with};

const CONTENT: &str = r#"
item.odd = {}
block.vat = { machine = "vat" }
menu.vat = { machine = "vat", screen = "vat" }

[machine.vat]
traits = [{ name = "store", type = "items", io = "both", slots = 2 }]
values = { target = { type = "int", min = 10, max = 90, default = 20 }, locked = { type = "bool" } }

[screen.vat]
page = "vat.html"
requires = ["panel"]
bind = [
  { id = "who", text = "player.name" },
  { id = "target", value = "machine.values.target.number" },
  { id = "apply", disabled = "machine.values.locked.on" },
  { id = "reset", hidden = "!machine.values.locked.on" },
  { id = "stacks", each = "machine.traits.store.stacks" },
  { id = "held", text = "machine.traits.store.stacks[].name", item = "machine.traits.store.stacks[].item" },
]
actions = [{ id = "apply", set = "target", from = "target" }, { id = "lock", set = "locked" }, { id = "reset", set = "target", to = 10 }]
"#;
const CONTROLS: &str =
    "<p id=who></p><input id=target><button id=apply>A</button><button id=lock>L</button><button id=reset>R</button>
    <template id=stacks><p id=held></p></template>";
const SLOTS: &str = "<container id=store><slot slot-index=0 repeat=2></slot></container>";
const ODD: &str = "<img src=x> {{ 7 * 7 }} {% raw %} &lt;";

fn page(works: &str) -> String {
    format!("{{% extends '/packwright/station.html' %}}{{% block works %}}{works}{{% endblock %}}")
}

fn packs(works: &str) -> Arc<Generation> {
    plain_with(CONTENT, &[("pages/vat.html", &page(works)), ("lang/en_us.toml", &format!("item.odd = '{ODD}'"))])
}

fn at_the_vat() -> Desk {
    let mut desk = Desk::sit(packs(&format!("{CONTROLS}{SLOTS}")), 0);
    desk.set_block(AHEAD, "vat");
    desk.settle();
    desk.click(Button::Secondary);
    desk
}

impl Desk {
    fn text_in(&self, element: &str) -> String {
        self.screen().page.text_of(element).unwrap()
    }

    fn override_with(&mut self, file: &str, text: &str) {
        let files = vec![(file.to_owned(), text.into())];
        self.client.whole.set_overrides(Box::new(move |generation| override_pages(generation, &files)));
        self.settle();
    }
}

#[test]
fn the_server_refuses_a_number_out_of_range_and_a_button_that_is_not_on_offer() {
    let mut game = Game::new(packs(&format!("{CONTROLS}{SLOTS}")));
    game.set_block(AHEAD, "vat");
    let mut target_after = |action: Action| {
        game.client.act(action).unwrap();
        game.run(2);
        (
            game.client.readings().values.get("machine.values.target.number").map(|it| it.to_string()),
            game.client.take_messages(),
        )
    };
    let apply = |text: &str, row| Action::Press(Press { element: "apply".into(), row, text: text.into(), terms: 0 });
    let (is, refusal) = (
        |number: &str| (Some(number.to_owned()), vec![]),
        vec!["Target must be a whole number from 10 to 90".to_owned()],
    );
    assert_eq!(target_after(apply("50", None)), (None, vec![]), "no menu is open");
    assert_eq!(target_after(Action::Use(AHEAD)), is("20"));
    assert_eq!(target_after(apply(" 90 ", None)), is("90"));
    for text in ["91", "9", "", "1e1", "99999999999999999999"] {
        assert_eq!(target_after(apply(text, None)), (is("90").0, refusal.clone()));
    }
    assert_eq!(target_after(apply("50", Some(0))), is("90"), "it is in no row");
    assert_eq!(target_after(Action::Press("reset".into())), is("90"), "it is hidden");
    target_after(Action::Press("lock".into()));
    assert_eq!(target_after(apply("50", None)), is("90"), "it is disabled");
    assert_eq!(target_after(Action::Press("reset".into())), is("10"));
}

#[test]
fn what_is_typed_outlasts_an_edit_to_the_page_and_no_letter_of_it_is_a_shortcut() {
    let mut desk = at_the_vat();
    desk.press("target");
    desk.tap("Backspace");
    for (key, text) in [("E", "e"), ("P", "p"), ("Backspace", ""), ("Backspace", ""), ("5", "5")] {
        desk.key(key, true);
        desk.input(Input::Text(text.into()));
    }
    desk.server.reload(packs(&format!("{SLOTS}<p id=new>Edited</p>{CONTROLS}")));
    desk.settle();
    assert_eq!([desk.text_in("new"), desk.text_in("target")], ["Edited", "25"]);
    desk.tap("Enter");
    assert_eq!(desk.replica().readings().values["machine.values.target.number"].to_string(), "25");
}

#[test]
fn names_with_html_or_tera_in_them_show_as_typed() {
    let mut desk = at_the_vat();
    desk.lay_out("store1 odd 3");
    desk.settle();
    desk.point_at("store1");
    assert_eq!([desk.text_in("held[0]"), desk.client.whole.interface().tooltip(desk.replica()).unwrap()], [ODD; 2]);
    desk.tap("U");
    assert_eq!(desk.text_in("subject"), ODD);
}

#[test]
fn an_override_that_rearranges_a_page_keeps_its_slots_working() {
    let mut desk = at_the_vat();
    desk.lay_out("own0 coal 5");
    let before = desk.middle_of("store1");
    desk.override_with(
        "AAA/Vat.html",
        &page(&format!("<div style='display: flex; transform: translateX(60px)'>{SLOTS}</div>{CONTROLS}")),
    );
    let moved = desk.middle_of("store1") - before;
    assert!(moved.x == 60.0 && moved.y < 0.0, "{moved}");
    for slot in ["own0", "store1"] {
        desk.point_at(slot);
        desk.click(Button::Primary);
    }
    assert_eq!(desk.layout(), "store1 coal 5");
}

#[test]
fn an_override_that_drops_an_id_gives_one_warning_and_a_page_that_escape_closes() {
    let mut desk = at_the_vat();
    desk.lay_out("cursor coal 5");
    desk.override_with("aaa/vat.html", &page(&format!("{SLOTS}{}", CONTROLS.replace("id=lock", ""))));
    assert!(desk.screen().page.picture().painted.is_empty());
    desk.click(Button::Primary);
    desk.tap("Escape");
    assert_eq!((desk.client.whole.holds_pointer(), desk.layout()), (true, "own0 coal 5".into()));
    desk.click(Button::Secondary);
    let told = desk.client.whole.hud().page.text_of("messages").unwrap();
    assert!(
        told.starts_with("Page /aaa/vat.html does not match its contract: ") && told.matches("\"lock\"").count() == 1,
        "{told}"
    );
}

#[test]
fn a_lower_gui_scale_is_kept_and_the_largest_follows_the_window() {
    let (window, mut desk) =
        (packwright_ui::Viewport::new((1280, 720).into()), Desk::sit(packs(&format!("{CONTROLS}{SLOTS}")), 0));
    desk.client.window = window;
    desk.tap("Escape");
    for (button, scale, setting) in [
        ("less", 2.0, Some(2)),
        ("less", 1.0, Some(1)),
        ("less", 1.0, Some(1)),
        ("more", 2.0, Some(2)),
        ("more", 3.0, None),
    ] {
        desk.press(&format!("{button}:gui_scale"));
        assert_eq!(
            (desk.screen().page.area_of("quit").unwrap().size().y, desk.client.whole.settings().gui_scale),
            (16.0 * scale, setting)
        );
    }
}

#[test]
fn a_book_moves_its_menu_aside_or_covers_it_and_is_refused_where_its_button_has_no_room() {
    for (width, shift, is_still_open) in [(379, 77.0, true), (378, 0.0, false)] {
        let mut desk = Desk::sit(crate::fixture::plain_and(""), 0);
        desk.client.window = packwright_ui::Viewport::new((width, 240).into());
        desk.lay_out("own0 log 2");
        desk.tap("E");
        let panel = |desk: &Desk| desk.client.whole.interface().shown()[0].page.area_of("panel").unwrap().min.x;
        let closed = panel(&desk);
        desk.press("book:toggle");
        assert_eq!(panel(&desk) - closed, shift);
        desk.press("book:search");
        desk.input(Input::Text("planks".into()));
        desk.settle();
        desk.press("book:recipe[0]");
        assert_eq!(
            (desk.layout(), desk.replica().book().unwrap().page.is_some()),
            ("grid0 log 1, own0 log 1".into(), is_still_open)
        );

        for width in [200, 199] {
            desk.client.window = packwright_ui::Viewport::new((width, 180).into());
            desk.settle();
        }
        let told = desk.client.whole.hud().page.text_of("messages").unwrap();
        assert_eq!(told.matches("\"core:inventory\" has no recipe book").count(), 1, "{told}");
    }
}
