//! What an archive may not hold is tested through the validator, under caps.

use std::fs;

use packwright_sources::{Change, SourceError, Sources};

use crate::workspace::{Workspace, items, load, manifest, warned_of};

#[test]
fn a_zip_loads_as_its_folder_does_however_it_is_wrapped() {
    let workspace = Workspace::new();
    let hash = |name| load(&workspace.read(name)).generation.unwrap().hash;
    for (top, separator) in [("", "/"), ("./", "/"), ("p/", "/"), ("Töpferei 1.0\\", "\\"), ("main/packs/p/", "/")] {
        let names = [
            format!("{top}pack.toml"),
            format!("{top}content{separator}items.toml"),
            format!("{top}content/._items.toml"),
        ];
        let litter = format!("__MACOSX/{top}pack.toml");
        workspace.zip(
            "p.ZIP",
            &[(&names[0], &manifest("p")), (&names[1], "[item.pot]"), (&names[2], "\0"), (&litter, "\0")],
        );
        assert_eq!(hash("p.ZIP"), hash("p"), "{top}");
        assert_eq!(warned_of(&workspace, &workspace.read("p.ZIP")), [""; 0]);
    }
}

#[test]
fn zips_may_hold_several_packs_and_lie_among_folders() {
    let workspace = Workspace::new();
    let (q, r) = (manifest("q"), manifest("r"));
    let files = [
        ("q/pack.toml", &*q),
        ("q/content/a.toml", "[item.cup]"),
        ("r/pack.toml", &r),
        ("r/content/é.toml", "[item.jug]"),
    ];
    workspace.zip("two.zip", &files);
    assert_eq!(items(&workspace.read("two.zip")), ["q:cup", "r:jug"]);
    assert_eq!(items(&workspace.read("")), ["p:pot", "q:cup", "r:jug"]);
    assert_eq!(items(&Sources::read(&["", "two.zip"].map(|it| workspace.path(it))).unwrap()).len(), 3);
}

#[test]
fn a_mistake_is_placed_inside_the_zip() {
    let workspace = Workspace::new();
    workspace.zip("q.zip", &[("q/pack.toml", &manifest("q")), ("q/content/é.toml", "[item.cup]\nmax_stak = 1")]);
    let place = load(&workspace.read("q.zip")).diagnostics[0].place.to_string();
    assert!(place.ends_with("q.zip/q/content/é.toml:2:1"), "{place}");
}

#[test]
fn what_is_in_no_pack_is_warned_of() {
    let workspace = Workspace::new();
    workspace
        .zip("q.zip", &[("q/pack.toml", &manifest("q")), ("cups.toml", ""), ("more/r.zip", ""), ("README.md", "")]);
    workspace.zip("r.zip", &[("content/cups.toml", "[item.cup]")]);
    assert_eq!(warned_of(&workspace, &workspace.read("")), ["q.zip/cups.toml", "q.zip/more/r.zip", "r.zip"]);
    assert!(matches!(Sources::read(&[workspace.path("r.zip")]), Err(SourceError::NoPack(_))));
}

#[test]
fn a_zip_is_read_again_when_it_changes() {
    let workspace = Workspace::new();
    let save = |content| workspace.zip("q.zip", &[("pack.toml", &manifest("q")), ("content/a.toml", content)]);
    let change = Change::Paths(vec![workspace.path("q.zip")]);
    save("[item.cup]");
    let mut sources = workspace.read("");
    save("[item.cup]");
    assert!(!sources.refresh(&change).unwrap());

    let whole = fs::read(workspace.path("q.zip")).unwrap();
    fs::write(workspace.path("q.zip"), &whole[..whole.len() / 2]).unwrap();
    assert!(matches!(sources.refresh(&change), Err(SourceError::Refused(_))));
    let elsewhere = Change::Paths(vec![workspace.path("p/content/items.toml")]);
    assert!(sources.refresh(&elsewhere).is_err(), "an edit to another pack does not hide the fault");

    save("[item.jug]");
    assert!(sources.refresh(&change).unwrap());
    assert_eq!(items(&sources), ["p:pot", "q:jug"]);
}
