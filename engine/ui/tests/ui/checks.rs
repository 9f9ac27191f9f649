//! The loader judges pages without the page engine. These keep what it believes in step with what is so.

use std::{collections::BTreeSet, sync::Arc};

use blitz_dom::{BaseDocument, DocumentConfig, css_property_is_supported, resolved_style_property_names};
use glam::UVec2;
use packwright_loader::{Loader, Outcome, PackSource};
use packwright_ui::{Page, Pages, Viewport};

const TABLE: &str = include_str!("../../../loader/src/pages/css/properties.txt");

/// The names of each entry, and what follows its colon.
fn entries() -> impl Iterator<Item = (Vec<&'static str>, &'static str)> {
    let entries = TABLE.split("\n\n").skip(1).map(|entry| entry.split_once(':').unwrap());
    entries.map(|(names, rest)| (names.split_whitespace().collect(), rest.trim()))
}

/// Making one is what turns the page engine's optional properties on.
fn engine() -> BaseDocument {
    BaseDocument::new(DocumentConfig::default())
}

fn load(content: &str, html: &str) -> Outcome {
    let manifest = "format = 1\nid = 't'\nversion = '1.0.0'";
    let files = [("pack.toml", manifest), ("content/a.toml", content), ("pages/a.html", html)];
    Loader::default().load(&[PackSource::from_files("t", files)])
}

fn open(outcome: &Outcome, path: &str) -> Page {
    let generation: Arc<_> = outcome.generation.clone().unwrap_or_else(|| panic!("{:?}", outcome.diagnostics));
    let mut page = Page::open(&Pages::new(&generation), path, Viewport::new(UVec2::new(400, 240)));
    page.refresh(0.0);
    page
}

#[test]
fn the_loader_knows_the_properties_that_the_engine_does() {
    engine();
    let names = BTreeSet::from_iter(entries().flat_map(|(names, _)| names));
    let is_wrong = |name: &&&str| css_property_is_supported(name.trim_start_matches('?')) == name.starts_with('?');
    assert_eq!(Vec::from_iter(names.iter().filter(is_wrong)), [&""; 0]);
    let absent = resolved_style_property_names().iter().filter(|it| !it.starts_with('-') && !names.contains(**it));
    assert_eq!(Vec::from_iter(absent), [&""; 0]);
}

#[test]
fn no_value_that_the_engine_takes_is_called_a_mistake() {
    let checked = Vec::from_iter(entries().filter(|(_, rest)| !rest.is_empty() && !rest.starts_with('!')));
    let words = checked.iter().flat_map(|(_, rest)| rest.split_whitespace()).filter(|it| !it.starts_with('<'));
    let others =
        "0 2 0.5 2px 2% 2s red canvas currentcolor transparent inherit revert-layer text math invert ruby run-in";
    let (words, engine) = (BTreeSet::from_iter(words.chain(others.split(' '))), engine());
    let mut wrong = Vec::new();
    for name in checked.iter().flat_map(|(names, _)| names) {
        let values =
            words.iter().flat_map(|it| ["", "center ", "0 0 ", "inline "].map(|before| format!("{before}{it}")));
        let sound = values.filter(|value| engine.css_declaration_is_valid(name, value));
        let outcome = load("", &String::from_iter(sound.map(|value| format!("<p style='{name}: {value}'>\n"))));
        wrong.extend(outcome.diagnostics.iter().filter(|it| it.is_error()).map(|it| it.message.clone()));
    }
    assert_eq!(BTreeSet::from_iter(wrong), BTreeSet::new());
}

#[test]
fn what_is_called_not_drawn_changes_no_pixel() {
    let draw = |css: &str| {
        let base = "p { font-size: 14px; width: 60px; height: 40px; background: #36c; outline: 2px solid red; overflow: hidden; white-space: nowrap }";
        let outcome =
            load("", &format!("<style>{base} {css}</style><p>Some words that are long <svg><circle r=9 /></svg>"));
        (
            Vec::from_iter(outcome.diagnostics.iter().map(|it| it.code.as_str())),
            open(&outcome, "/t/a.html").picture().pixels.clone(),
        )
    };
    let plain = draw("").1;
    let declarations = "text-shadow: 1px 1px red; text-overflow: ellipsis; font-weight: bold; font-family: monospace; \
        border-image: linear-gradient(red, red) 1 / 4px; float: right; columns: 2; writing-mode: vertical-rl; \
        outline-offset: 3px; outline-style: dashed; mix-blend-mode: difference; background-clip: text; \
        filter: grayscale(1); transform: rotateY(50deg); font-variant-caps: small-caps";
    let rules = ["body:has(p)", "p::first-letter", "p:nth-child(1 of p)", "p:lang(en)"]
        .map(|it| format!("{it} {{ color: red }}"));
    for css in declarations.split(';').map(|it| format!("p {{ {it} }}")).chain(rules) {
        let (codes, pixels) = draw(&css);
        assert_eq!(codes, ["not-drawn"], "{css}");
        // A layer of its own may round a colour differently.
        assert!(pixels.iter().zip(&plain).all(|(a, b)| a.abs_diff(*b) <= 2), "{css}");
    }
}

#[test]
fn a_geometry_puts_each_item_where_it_says() {
    let content = "[recipe_type.t]\n[screen.s]\nwidth = 176\nheight = 166\nslots = [[44, 35], [], [116, 35]]\ninventory = [8, 84]\n\
        [menu.m]\nscreen = 's'\ncontainers = [{ name = 'grid', slots = 2 }]\ncrafting = { type = 't' }";
    let outcome = load(content, "");
    let page = open(&outcome, &outcome.generation.as_ref().unwrap().screen_of(packwright_content::MenuId(0)).page);
    let panel = page.area_of("panel").unwrap();
    let origin = panel.centre() - panel.size() / 2.0;
    assert_eq!(panel.size().to_array(), [176.0, 166.0]);
    let item_corner = |container: &str, index| {
        let slot = page.slots().iter().find(|it| it.container == container && it.index == index)?;
        Some((slot.area.centre() - 8.0 - origin).to_array())
    };
    assert_eq!(
        [item_corner("grid", 0), item_corner("grid", 1), item_corner("result", 0)],
        [Some([44.0, 35.0]), None, Some([116.0, 35.0])]
    );
    let of_player = [9, 35, 0].map(|index| item_corner("player_inventory", index).unwrap());
    assert_eq!(of_player, [[8.0, 84.0], [152.0, 120.0], [8.0, 142.0]]);
}
