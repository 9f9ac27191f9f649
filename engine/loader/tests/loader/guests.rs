//! A guest links what a server has resolved, and trusts none of it.

use std::{collections::BTreeSet, sync::Arc};

use packwright_content::Generation;
use packwright_loader::{Loader, PackSource, Resolved};
use serde_json::json;

use crate::{
    book,
    fixture::{SAMPLE, files, sources},
};

#[track_caller]
pub(crate) fn assert_guest_agrees(sources: &[PackSource]) {
    let (server, resolved) = Loader::default().load_for_guests(sources);
    let (guest, dump) = Loader::dump_as_guest(&resolved.unwrap());
    let mut expected = Loader::dump(sources).1.unwrap();
    expected["list"] = json!({});
    assert!(dump == Some(expected), "the dumps differ: {:#?}", guest.diagnostics);

    // A dump shows neither the order of definitions nor what was made of files.
    let linked = |it: &Generation| {
        let textures = Vec::from_iter(it.textures.values().iter().map(|texture| &texture.png));
        let hooks = Vec::from_iter(it.mods.iter().map(|it| (&it.id, &it.registrations, &it.definitions)));
        let recipes = it.recipes.values();
        format!("{:?}", (&it.packs, &it.resources, recipes, it.terrain(), &it.successors, &it.pages, textures, hooks))
    };
    assert!(linked(&guest.generation.unwrap()) == linked(&server.generation.unwrap()));
}

fn resolved(text: &str) -> Resolved {
    Loader::default().load_for_guests(&sources(&files(text))).1.unwrap()
}

#[track_caller]
fn refusal(resolved: &Resolved) -> String {
    let outcome = Loader::default().load_as_guest(resolved);
    assert!(outcome.generation.is_none());
    outcome.diagnostics[0].message.clone()
}

#[test]
fn a_guest_agrees_on_the_built_in_packs_and_the_books_examples() {
    assert_guest_agrees(&Vec::from_iter(packwright_packs::all().map(|(id, files)| PackSource::from_files(id, files))));
    assert_guest_agrees(&book::sources(&["tweaks"]));
    assert_guest_agrees(&book::sources(&["embers", "foundry", "mining", "modpack", "pottery", "tweaks"]));
}

#[test]
fn a_guest_is_sent_no_template_patch_or_test() {
    let sources = book::sources(&["foundry", "mining", "modpack", "pottery", "tweaks"]);
    let resolved = Loader::default().load_for_guests(&sources).1.unwrap();
    let mut paths = resolved.packs.iter().flat_map(|(_, files)| files).map(|(path, _)| path);
    assert!(paths.all(|path| !path.starts_with("content/") && !path.starts_with("tests/")));
    let text = String::from_iter(resolved.definitions.iter().map(|piece| str::from_utf8(piece).unwrap()));
    assert!(text.contains("modpack:zinc_ingot") && !text.contains("{{ "));
}

#[test]
fn a_guest_refuses_templates_patches_and_all_that_an_author_may_not_write() {
    let item =
        |value: &str| format!("item\n{{\"defined\":{{\"id\":\"p:new\",\"by\":{{\"pack\":\"p\"}},\"value\":{value}}}}}");
    for (piece, cause) in [
        (item(r#"{"each":{"metal":"metals"}}"#), "each"),
        (item("{}").replace("p:new", "p:{{ name }}"), "its id is not valid"),
        (item("{}").replace("item", "patch"), "\"patch\" is not a kind that a guest reads"),
        (item("{}").replace("item", "list"), "\"list\" is not a kind that a guest reads"),
        (item(r#"{"max_stack":0}"#), "the item \"p:new\""),
        (item(r#"{"remainder":"vase"}"#), "unknown item \"vase\""),
        (item("{}").replace("p:new", "p:pot"), "defined twice"),
        (item("{}").replace("\"p\"", "\"q\""), "a pack that is not loaded"),
        (item(&"[".repeat(10_000)), "recursion limit"),
        ("item\n{\"unified\":{\"id\":\"p:pot\",\"kept\":\"p:vase\"}}".into(), "are not two items or two fluids"),
    ] {
        let mut resolved = resolved("[item.pot]");
        resolved.definitions.push(piece.as_bytes().into());
        assert!(refusal(&resolved).contains(cause), "{piece:.200}: {}", refusal(&resolved));
    }

    let mut with_content = resolved("[item.pot]");
    with_content.packs[0].1.push(("content/a.toml".into(), b"[[patch]]"[..].into()));
    assert!(refusal(&with_content).contains("not a file that a guest reads"));
    let mut without_models = resolved("[item.pot]");
    without_models.definitions.retain(|piece| !piece.starts_with(b"model\n"));
    assert!(refusal(&without_models).contains("the engine's model"));
}

#[test]
fn no_missing_definition_makes_a_guest_panic() {
    let (whole, mut loader, mut refusals) = (resolved(SAMPLE), Loader::default(), 0);
    for (number, piece) in whole.definitions.iter().enumerate() {
        let lines = Vec::from_iter(piece.split(|byte| *byte == b'\n'));
        for line in 1..lines.len() {
            let mut spoilt = whole.clone();
            spoilt.definitions[number] = [&lines[..line], &lines[line + 1..]].concat().join(&b'\n').into();
            let outcome = loader.load_as_guest(&spoilt);
            assert_eq!(outcome.generation.is_none(), outcome.diagnostics.iter().any(|it| it.is_error()));
            refusals += usize::from(outcome.generation.is_none());
        }
    }
    assert!(refusals > 10, "{refusals}");
}

#[test]
fn a_new_definition_changes_one_piece_among_many() {
    let items = String::from_iter((0..5000).map(|number| format!("[item.i{number}]\n")));
    let pieces = |text: &str| BTreeSet::<Arc<[u8]>>::from_iter(resolved(text).pieces().cloned());
    let (old, new) = (pieces(&items), pieces(&format!("[item.first]\n{items}")));
    assert!(old.len() > 10);
    assert_eq!(new.difference(&old).count(), 1);
}

#[test]
fn a_guests_hashes_follow_what_it_was_sent() {
    let mut loader = Loader::default();
    let mut load = |text: &str| loader.load_as_guest(&resolved(text)).generation.unwrap();
    let [plain, with_type, with_item] = ["[item.pot]", "[item.pot]\n[recipe_type.firing]", "[item.cup]"].map(&mut load);
    assert!(plain.hash != with_type.hash && plain.look_hash == with_type.look_hash);
    assert_ne!(plain.look_hash, with_item.look_hash);
}
