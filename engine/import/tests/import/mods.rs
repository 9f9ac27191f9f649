//! Several sources, and sources with several namespaces.

use packwright_import::Outcome::Guessed;
use serde_json::json;

use crate::fixture::{Fixture, cutting, import_all};

fn plain_block(fixture: Fixture, name: &str, model: &str) -> Fixture {
    fixture.asset(&format!("blockstates/{name}"), json!({ "variants": { "": { "model": model } } }))
}

#[test]
fn packs_load_after_what_they_use_whatever_the_order_of_sources() {
    let base =
        Fixture::of("base").cubes(&["rock"]).items(&["gem"]).data("recipe/back", cutting("addon:dust", "base:gem"));
    let addon = plain_block(Fixture::of("addon").items(&["dust"]), "slab", "base:block/rock");
    let imported = import_all(&[addon.data("recipe/forth", cutting("base:gem", "addon:dust")), base], "");
    assert_eq!((imported.pack_ids(), &imported.warnings[..]), (vec!["base", "addon", "patches"], &[][..]));
    assert_eq!(imported.drawn("addon:slab", &[]), ["block/rock 0 0"]);
    assert_eq!([imported.takes("addon:forth"), imported.takes("patches:base/back")], [["gem"], ["dust"]]);
    imported.assert_note(Guessed, "back.json", "loads after `base`");
}

#[test]
fn a_mod_without_vanilla_keeps_its_blocks_and_its_own_recipes() {
    let source = (Fixture::of("tin").items(&["ore", "bar"]).texture("block/tin"))
        .asset("models/block/wall", json!({ "parent": "block/wall_post", "textures": { "wall": "tin:block/tin" } }))
        .asset("models/block/crate", json!({ "parent": "block/cube_all", "textures": { "all": "block/oak_planks" } }))
        .data("recipe/bar", json!({ "type": "smelting", "ingredient": "tin:ore", "result": "tin:bar" }))
        .data("recipe/can", cutting("iron_ingot", "tin:bar"));
    let source = plain_block(plain_block(source, "wall", "tin:block/wall"), "crate", "tin:block/crate");
    let imported = import_all(std::slice::from_ref(&source), "");
    assert_eq!((imported.pack_ids(), &imported.warnings[..]), (vec!["tin"], &[][..]));
    assert_eq!(imported.drawn("tin:wall", &[]), ["stand_in/of/block/tin 0 0"]);
    assert_eq!(imported.textures_of("tin:block/crate"), ["packwright:missing"].into());
    assert!(imported.has_recipe("tin:bar") && !imported.has_recipe("tin:can"));
    imported.assert_note(Guessed, "can.json", "only beside that pack");

    assert_eq!(import_all(&[source], "assume_mods = ['minecraft']").takes("tin:can"), ["iron_ingot"]);
}

#[test]
fn a_jars_other_namespaces_become_folders_of_its_own() {
    let metadata = "[[mods]]\nmodId = 'tin'\n[[mods]]\nmodId = 'tinlib'";
    let source = (Fixture::of("tin").file("META-INF/neoforge.mods.toml", metadata).file("tin/Main.class", ""))
        .data("recipe/minecraft/cut", cutting("tinlib:gear", "tin:can"))
        .within("tinlib")
        .items(&["gear", "cog"])
        .within("minecraft")
        .data("recipe/cut", cutting("tin:can", "tinlib:cog"));
    let imported = import_all(&[source], "");
    assert_eq!((imported.pack_ids(), &imported.warnings[..]), (vec!["tin"], &[][..]));
    assert_eq!([imported.takes("tin:minecraft/cut"), imported.takes("tin:minecraft/cut_")], [["tinlib/gear"], ["can"]]);
    assert_eq!(imported.item_model("tin:tinlib/gear"), "tinlib/item/gear");
    assert_eq!(imported.textures_of("tin:tinlib/item/gear"), ["tin:tinlib/item/gear"].into());
    imported.assert_note(Guessed, "items/gear.json", "`tin:tinlib/NAME`");
}

#[test]
fn sources_of_one_namespace_make_one_pack() {
    let data = Fixture::of("tin").data("recipe/cut", cutting("tin:can", "tin:can"));
    let imported = import_all(&[data, Fixture::of("tin").items(&["can"])], "");
    assert_eq!((imported.pack_ids(), imported.pack().sources.len()), (vec!["tin"], 2));
    assert_eq!((imported.item_model("tin:can"), &imported.pack().notes[..]), ("item/can", &[][..]));
}
