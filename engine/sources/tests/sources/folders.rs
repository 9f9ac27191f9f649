use std::fs;

use packwright_loader::limits;
use packwright_sources::{SourceError, Sources};

use crate::workspace::{Workspace, codes, items, load, warned_of};

#[test]
fn a_path_is_a_pack_or_a_folder_of_packs() {
    let workspace = Workspace::new();
    workspace.add_pack("q", "q", "[item.cup]");
    workspace.add_pack(".trash", "p", "[item.old]");
    workspace.write("notes/todo.txt", "");
    assert_eq!(items(&workspace.read("p")), ["p:pot"]);
    assert_eq!(items(&workspace.read("")), ["p:pot", "q:cup"]);
}

#[test]
fn a_pack_named_twice_loads_once() {
    let workspace = Workspace::new();
    assert_eq!(
        items(&Sources::read(&["p", "p/", "", "p/content/.."].map(|it| workspace.path(it))).unwrap()),
        ["p:pot"]
    );
}

#[test]
fn wrong_paths_say_what_is_wrong() {
    let workspace = Workspace::new();
    let error = |name| Sources::read(&[workspace.path(name)]).unwrap_err();
    assert!(matches!(error("absent"), SourceError::Io { .. }));
    assert!(matches!(error("p/pack.toml"), SourceError::NotAFolder(_)));
    assert!(matches!(error("p/content"), SourceError::NoPack(_)));
}

#[test]
fn a_pack_that_lost_its_manifest_is_not_skipped() {
    let workspace = Workspace::new();
    workspace.write("q/content/items.toml", "[item.cup]");
    assert_eq!(codes(&workspace.read("")), ["missing-file"]);
}

#[test]
fn built_in_packs_fill_in_dependencies_unless_replaced() {
    let workspace = Workspace::new();
    workspace.write("p/pack.toml", "format = 1\nid = 'p'\nversion = '1.0.0'\ndependencies.core = '1'");
    assert!(items(&workspace.read("")).contains(&"core:coal".into()));
    workspace.add_pack("my_core", "core", "[item.peat]");
    assert_eq!(items(&workspace.read("")), ["core:peat", "p:pot"]);
}

#[test]
fn no_paths_means_the_built_in_packs() {
    let sources = Sources::read(&[] as &[&str]).unwrap();
    assert_eq!(codes(&sources), [""; 0]);
    assert!(items(&sources).contains(&"core:coal".into()));
}

#[test]
fn letter_case_and_stray_files_leave_the_hash_alone() {
    let workspace = Workspace::new();
    let hash = || load(&workspace.read("p")).generation.unwrap().hash;
    let clean = hash();
    workspace.rename("p/content/items.toml", "p/content/Items.TOML");
    workspace.rename("p/content", "p/Content");
    workspace.rename("p/pack.toml", "p/Pack.toml");
    for stray in ["Content/Items.TOML~", "Content/._Items.TOML", ".git/content/a.toml", "__MACOSX/a.toml", "README.md"]
    {
        workspace.write(&format!("p/{stray}"), "not TOML");
    }
    assert_eq!(hash(), clean);
}

#[test]
fn misplaced_files_are_warned_of() {
    let workspace = Workspace::new();
    workspace.write("p/contnet/cups.toml", "[item.cup]");
    workspace.write("p/recipes/cup.toml", "[recipe.cup]");
    assert_eq!(codes(&workspace.read("p")), ["ignored-file"; 2]);
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let workspace = Workspace::new();
    fs::File::create(workspace.path("p/content/huge.toml")).unwrap().set_len(limits::TEXT_BYTES + 1).unwrap();
    assert_eq!(codes(&workspace.read("p")), ["limit"]);
}

#[test]
fn content_that_is_in_no_pack_is_warned_of() {
    let workspace = Workspace::new();
    for name in ["Cargo.toml", "README.md", "docs/assets/logo.png", "schemas/pack.json", ".git/a.toml", "a.toml~"] {
        workspace.write(name, "");
    }
    let mut sources = workspace.read("");
    assert_eq!(warned_of(&workspace, &sources), [""; 0]);

    let strays = [
        "art/textures/cup.png",
        "content/cups.toml",
        "cups.toml",
        "deep/er/cups.toml",
        "group/q/pack.toml",
        "q/cups.toml",
    ];
    workspace.write("group/q/content/cups.toml", "[item.cup]");
    strays.iter().for_each(|name| workspace.write(name, "[item.cup]"));
    assert!(sources.refresh(&packwright_sources::Change::Anything).unwrap());
    assert_eq!(warned_of(&workspace, &sources), strays);
    assert_eq!(items(&sources), ["p:pot"]);
}
