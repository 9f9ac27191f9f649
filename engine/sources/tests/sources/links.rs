//! A pack reads nothing outside its own folder, and nothing but plain files.

use std::os::unix::fs::symlink;

use crate::workspace::{Workspace, codes, items, warned_of};

fn with_links(links: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("outside/secret.toml", "[item.secret]\nsecret = 1");
    workspace.write("p/.spare/cups.toml", "[item.cup]");
    links.iter().for_each(|(link, target)| symlink(target, workspace.path(link)).unwrap());
    workspace
}

#[test]
fn links_that_leave_break_or_loop_are_refused() {
    for link in [
        ("p/content/a.toml", "../../outside/secret.toml"),
        ("p/content/more", "../../outside"),
        ("p/tests", "../outside"),
        ("p/overrides", "../outside"),
        ("p/content/a.toml", "absent.toml"),
        ("p/content/again", "."),
    ] {
        assert_eq!(codes(&with_links(&[link]).read("p")), ["unreadable-file"], "{link:?}");
    }
}

#[test]
fn a_folder_is_followed_through_one_link_only() {
    let workspace = with_links(&[("p/content/a", "../.spare"), ("p/content/b", "../.spare")]);
    assert_eq!(codes(&workspace.read("p")), ["unreadable-file"]);
}

#[test]
fn links_within_a_pack_and_to_a_pack_are_followed() {
    let workspace = with_links(&[("p/content/cups.toml", "../.spare/cups.toml"), ("alias", "p")]);
    assert_eq!(items(&workspace.read("alias")), ["p:cup", "p:pot"]);
}

#[test]
fn links_that_are_not_the_packs_business_are_left_alone() {
    let workspace = with_links(&[
        ("p/content/.#items.toml", "an editor's lock"),
        ("p/build", "../outside"),
        ("p/LICENSE", "../outside/secret.toml"),
    ]);
    assert_eq!(items(&workspace.read("p")), ["p:pot"]);
}

#[test]
fn a_pipe_is_refused_without_being_opened() {
    let workspace = Workspace::new();
    assert!(std::process::Command::new("mkfifo").arg(workspace.path("p/content/a.toml")).status().unwrap().success());
    assert_eq!(codes(&workspace.read("p")), ["unreadable-file"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_unicode_is_not_skipped() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let workspace = Workspace::new();
    std::fs::write(workspace.path("p/content").join(OsStr::from_bytes(b"caf\xe9.toml")), "[item.cup]").unwrap();
    assert_eq!(codes(&workspace.read("p")), ["unreadable-file"]);
}

#[test]
fn links_that_loop_in_a_folder_of_packs_are_warned_of() {
    let workspace = with_links(&[("again", "."), ("knot", "knot")]);
    let sources = workspace.read("");
    assert_eq!(warned_of(&workspace, &sources), ["again/outside/secret.toml", "knot", "outside/secret.toml"]);
}
