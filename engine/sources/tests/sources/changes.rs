use std::fs;

use packwright_sources::{Change, Sources, Watcher};

use crate::workspace::{Workspace, items};

fn refresh(sources: &mut Sources, workspace: &Workspace, name: &str) -> bool {
    sources.refresh(&Change::Paths(vec![workspace.path(name)])).unwrap()
}

#[test]
fn only_different_contents_are_a_change() {
    let workspace = Workspace::new();
    let mut sources = workspace.read("p");
    workspace.write("p/content/items.toml", "[item.pot]");
    workspace.write("p/content/items.toml~", "[item.old]");
    assert!(!refresh(&mut sources, &workspace, "p/content/items.toml"));
    assert!(!refresh(&mut sources, &workspace, "p/content/items.toml~"));
    workspace.write("p/content/items.toml", "[item.cup]");
    assert!(refresh(&mut sources, &workspace, "p/content/items.toml"));
    assert_eq!(items(&sources), ["p:cup"]);
}

#[test]
fn files_and_packs_come_and_go() {
    let workspace = Workspace::new();
    let mut sources = workspace.read("");
    workspace.write("p/content/more/cups.toml", "[item.cup]");
    assert!(refresh(&mut sources, &workspace, "p/content/more"));
    fs::remove_file(workspace.path("p/content/items.toml")).unwrap();
    assert!(refresh(&mut sources, &workspace, "p/content/items.toml"));
    workspace.add_pack("q", "q", "[item.jug]");
    assert!(sources.refresh(&Change::Anything).unwrap());
    assert_eq!(items(&sources), ["p:cup", "q:jug"]);
}

#[cfg(unix)]
#[test]
fn a_save_by_rename_is_seen_even_with_the_same_size_and_time() {
    let workspace = Workspace::new();
    let mut sources = workspace.read("p");
    let time = workspace.path("p/content/items.toml").metadata().unwrap().modified().unwrap();
    workspace.write("p/content/items.tmp", "[item.cup]");
    fs::File::open(workspace.path("p/content/items.tmp")).unwrap().set_modified(time).unwrap();
    workspace.rename("p/content/items.tmp", "p/content/items.toml");
    assert!(refresh(&mut sources, &workspace, "p/content/items.tmp"));
    assert_eq!(items(&sources), ["p:cup"]);
}

#[test]
fn a_change_is_not_lost_when_the_refresh_that_read_it_fails() {
    let workspace = Workspace::new();
    workspace.add_pack("q", "q", "[item.jug]");
    let mut sources = Sources::read(&[workspace.path("p"), workspace.path("q")]).unwrap();
    workspace.write("p/content/items.toml", "[item.cup]");
    workspace.rename("q", "away");
    assert!(
        sources.refresh(&Change::Paths(vec![workspace.path("p/content/items.toml"), workspace.path("q")])).is_err()
    );
    workspace.rename("away", "q");
    assert!(sources.refresh(&Change::Anything).unwrap());
    assert_eq!(items(&sources), ["p:cup", "q:jug"]);
}

/// Does as the game does until the pack's only item is `item`.
#[track_caller]
fn watch_until(watcher: &mut Watcher, sources: &mut Sources, item: &str) {
    let is_seen = (0..20).any(|_| {
        let changed = sources.refresh(&watcher.wait()).unwrap_or(false);
        watcher.follow(sources).unwrap();
        changed && items(sources) == [item]
    });
    assert!(is_seen, "{item} never came");
}

/// Polling would find the edit too, so this looks for the event itself.
#[track_caller]
fn expect_event_on_save(watcher: &mut Watcher, workspace: &Workspace) {
    let file = workspace.path("p/content/items.toml");
    let is_seen = (0..10).any(|_| {
        fs::write(&file, fs::read(&file).unwrap()).unwrap();
        matches!(watcher.wait(), Change::Paths(paths) if paths.contains(&file))
    });
    assert!(is_seen, "saving sends no event");
}

#[test]
fn the_watcher_follows_saves_renames_and_replaced_folders() {
    let workspace = Workspace::new();
    let mut sources = workspace.read("p");
    let mut watcher = Watcher::new(&sources).unwrap();
    expect_event_on_save(&mut watcher, &workspace);

    workspace.write("p/content/items.toml", "[item.cup]");
    watch_until(&mut watcher, &mut sources, "p:cup");

    workspace.write("p/content/.items.toml.tmp", "[item.jug]");
    workspace.rename("p/content/.items.toml.tmp", "p/content/items.toml");
    watch_until(&mut watcher, &mut sources, "p:jug");

    workspace.add_pack("new", "p", "[item.mug]");
    workspace.rename("p", "old");
    workspace.rename("new", "p");
    watch_until(&mut watcher, &mut sources, "p:mug");
    expect_event_on_save(&mut watcher, &workspace);

    fs::remove_dir_all(workspace.path("p")).unwrap();
    workspace.add_pack("p", "p", "[item.urn]");
    watch_until(&mut watcher, &mut sources, "p:urn");
    expect_event_on_save(&mut watcher, &workspace);
}
