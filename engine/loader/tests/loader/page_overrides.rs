//! A player's override folder.

use packwright_content::PageOverrides;
use packwright_loader::{Loader, override_pages};

use crate::fixture::{files, png, sources};

const PACK: &str = "[machine.plain]
[menu.bag]
screen = 'bag'
containers = [{ name = 'bag', slots = 2 }]
[screen.bag]
page = 'bag.html'
requires = ['panel', 'title']
--- p/pages/bag.html
{% extends '/packwright/station.html' %}
{% block head %}<link rel=stylesheet href=bag.css>{% endblock %}
--- p/pages/bag.css
p { text-shadow: 0 0 red }";
const SOUND: &str = "<main id=panel><p id=title></p><container id=player_inventory></container></main>";

/// A guest must make the same of them.
fn overridden<B: AsRef<[u8]>>(own: &[(&str, B)]) -> PageOverrides {
    let own = Vec::from_iter(own.iter().map(|(name, bytes)| (name.to_string(), bytes.as_ref().to_vec())));
    let (host, resolved) = Loader::default().load_for_guests(&sources(&files(PACK)));
    let guest = Loader::default().load_as_guest(&resolved.unwrap());
    let [ours, theirs] = [host, guest].map(|it| override_pages(&it.generation.unwrap(), &own));
    assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
    ours
}

fn text<'a>(overrides: &'a PageOverrides, path: &str) -> &'a str {
    str::from_utf8(&overrides.files[path]).unwrap()
}

#[test]
fn stray_files_and_those_of_other_packs_change_nothing() {
    let names = ["p/.bag.html.swp", "p/bag.html~", "p/#bag.html", "p/Thumbs.db", "absent/bag.html", "notes.txt"];
    let found = overridden(&names.map(|name| (name, "<script>")));
    assert_eq!(format!("{found:?}"), format!("{:?}", PageOverrides::default()));
}

#[test]
fn a_page_may_be_saved_in_any_way_and_bring_its_own_files() {
    let page = format!("{SOUND}é<img src=New.PNG><container id=bag><slot slot-index=0 repeat=2 /></container>");
    let utf_16 = [0xfeff].into_iter().chain(page.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for saved in [page.clone().into_bytes(), utf_16, page.chars().map(|it| it as u8).collect()] {
        let found = overridden(&[("P/Bag.HTML", saved), ("p/new.png", png(1, 1))]);
        assert_eq!(Vec::from_iter(found.files.keys()), ["/p/bag.html", "/p/new.png"]);
        assert!(text(&found, "/p/bag.html").contains('é') && text(&found, "/p/bag.html").contains("slot-index=\"1\""));
        assert_eq!((found.undrawn.len(), found.warnings), (0, vec![]));
    }
}

#[test]
fn a_part_changes_every_page_that_is_made_from_it() {
    let found =
        overridden(&[("packwright/player_inventory.html", "<container id=player_inventory><p>Mine</p></container>")]);
    assert!(["/p/bag.html", "/packwright/generated/0.html"].iter().all(|it| text(&found, it).contains("<p>Mine</p>")));
}

#[test]
fn a_page_that_cannot_be_drawn_has_one_warning() {
    let (breach, refusal) = ("Page /p/bag.html does not match its contract:", "Page /p/bag.html is not drawn:");
    for (name, contents, start, rest) in [
        ("p/bag.html", "<p style='colr: red'>", breach, "it has no element with the id \"panel\""),
        (
            "packwright/station.html",
            "<p id=panel>{% block head %}{% endblock %}",
            breach,
            "it has no element with the id \"title\"",
        ),
        (
            "p/bag.html",
            &format!("{SOUND}\n<container id=box></container>"),
            breach,
            "/p/bag.html:2:12: the menu has no container \"box\"",
        ),
        (
            "p/bag.html",
            "\n <script></script><script></script>",
            refusal,
            "/p/bag.html:2:2: a page cannot have <script>",
        ),
        ("packwright/player_inventory.html", "", breach, "it has no element with the id \"player_inventory\""),
        ("p/bag.html", "{% include 'none.html' %}", refusal, "/p/bag.html:1:12: there is no file \"none.html\""),
        ("packwright/station.html", "{{ 1 + }}", refusal, "/packwright/station.html:1:8: "),
        ("p/bag.css", "@import 'bag.css';", refusal, "/p/bag.css:1:9: /p/bag.css ends up importing itself"),
        ("p/bag.css", "p { width: 1e9px }", refusal, "/p/bag.css:1:12: this number is over the limit"),
        ("p/bag.css", "\0", refusal, "/p/bag.css:1:1: this file is not UTF-8 text"),
    ] {
        let found = overridden(&[(name, contents)]);
        assert!(found.undrawn["/p/bag.html"].starts_with(&format!("{start} {rest}")), "{:?}", found.undrawn);
        assert_eq!(found.warnings, [""; 0]);
    }
}

#[test]
fn lesser_mistakes_only_warn() {
    let found = overridden(&[("p/bag.css", "p { colr: red; background: url(none.png) }"), ("p/bga.html", SOUND)]);
    assert!(found.undrawn.is_empty() && found.files.contains_key("/p/bag.css"));
    let expected = [
        "/p/bag.css:1:28: there is no file \"none.png\"",
        "/p/bag.css:1:5: unknown property \"colr\" (did you mean \"color\"?)",
        "/p/bga.html overrides no file, and no page names it (did you mean \"/p/bag.html\"?)",
    ];
    assert_eq!(found.warnings.len(), expected.len(), "{:?}", found.warnings);
    assert!(found.warnings.iter().zip(expected).all(|(it, start)| it.starts_with(start)), "{:?}", found.warnings);
}
