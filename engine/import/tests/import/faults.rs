//! One bad file costs only itself and what depends on it. `Imported` has checked that the rest loads.

use packwright_import::Outcome::{Guessed, LeftOut};
use serde_json::json;

use crate::fixture::{Fixture, png};

#[test]
fn a_broken_model_takes_its_children_but_no_block_item_or_recipe() {
    let imported = Fixture::default()
        .cubes(&["rock"])
        .file("assets/minecraft/models/block/base.json", "{ \"parent\": ")
        .asset("models/block/urn", json!({ "parent": "minecraft:block/base" }))
        .asset("blockstates/urn", json!({ "variants": { "": { "model": "block/urn" } } }))
        .asset("blockstates/rock", json!({ "variants": { "": { "model": "block/rock" } } }))
        .asset("items/urn", json!({ "model": { "type": "model", "model": "block/urn" } }))
        .data("tags/block/hard", json!({ "values": ["rock", "urn", "gone"] }))
        .data("recipe/urn", json!({ "type": "stonecutting", "ingredient": "urn", "result": "urn" }))
        .import();
    imported.assert_note(LeftOut, "block/base.json", "not valid JSON");
    imported.assert_note(LeftOut, "block/urn.json", "inherits from `minecraft:block/base`");
    imported.assert_note(Guessed, "blockstates/urn.json", "`minecraft:block/urn` is missing");
    imported.assert_note(Guessed, "items/urn.json", "default look");
    imported.assert_note(Guessed, "hard.json", "optional");
    let counts = imported.pack().counts;
    assert_eq!([counts.models, counts.blocks, counts.items, counts.recipes], [1, 2, 1, 1]);
}

#[test]
fn models_that_the_loader_would_refuse_are_left_out() {
    let element =
        |rotation| json!({ "elements": [{ "from": [0, 0, 0], "to": [1, 1, 1], "rotation": rotation, "faces": {} }] });
    let models = [
        ("entity", json!({ "parent": "builtin/entity" }), "builtin/entity"),
        ("own_parent", json!({ "parent": "own_parent" }), "loop"),
        ("custom", json!({ "loader": "some:obj" }), "loader"),
        ("list", json!([]), "object"),
        ("huge", json!({ "elements": [{ "from": [0, 0, 0], "to": [33, 1, 1], "faces": {} }] }), "-16 to 32"),
        ("no_angle", element(json!({ "origin": [0, 0, 0], "axis": "x" })), "rotation"),
        ("stand_in/cube", json!({}), "kept for"),
    ];
    let add = |fixture: Fixture, (name, json, _): &(&str, serde_json::Value, _)| {
        fixture.asset(&format!("models/{name}"), json.clone())
    };
    let imported = models.iter().fold(Fixture::default(), add).import();
    for (name, _, words) in models {
        imported.assert_note(LeftOut, &format!("/{name}.json"), words);
    }
}

#[test]
fn a_broken_texture_leaves_a_chequer() {
    let whole = png();
    let imported = Fixture::default()
        .items(&["torn", "fine"])
        .file("assets/minecraft/textures/item/torn.png", &whole[..whole.len() - 30])
        .file("assets/minecraft/textures/item/torn.png.mcmeta", "{}")
        .texture("item/flat")
        .file("assets/minecraft/textures/item/flat.png.mcmeta", r#"{"animation": {"height": 0}}"#)
        .file("assets/minecraft/textures/item/fine.png.mcmeta", r#"{"animation": {}}"#)
        .import();
    imported.assert_note(LeftOut, "torn.png", "not a valid PNG");
    imported.assert_note(LeftOut, "torn.png.mcmeta", "its texture");
    imported.assert_note(LeftOut, "flat.png.mcmeta", "height");
    imported.assert_note(Guessed, "items/torn.json", "chequer");
    assert_eq!(std::fs::read(imported.pack().folder.join("textures/item/fine.png")).unwrap(), whole);
    assert_eq!(imported.text("textures/item/fine.png.mcmeta"), r#"{"animation": {}}"#);
}

#[test]
fn tags_are_mended() {
    let imported = Fixture::default()
        .items(&["bar", "rod"])
        .data(
            "tags/item/a",
            json!({ "values": ["bar", "#b", "#gone", "#broken", { "id": "other:x", "required": false }] }),
        )
        .data("tags/item/b", json!({ "values": ["#a", "#b", "#c:rods"] }))
        .data("tags/item/broken", json!({ "values": [7] }))
        .file("data/c/tags/item/rods.json", json!({ "replace": true, "values": [{ "id": "rod" }] }).to_string())
        .data("recipe/made", json!({ "type": "stonecutting", "ingredient": "#a", "result": "rod" }))
        .import();
    assert_eq!(imported.accepted(&imported.recipe("made").inputs[0].ingredient), ["bar", "rod"]);
    imported.assert_note(Guessed, "/a.json", "optional");
    imported.assert_note(Guessed, "/b.json", "leads back");

    imported.assert_note(Guessed, "broken.json", "7 is not an id");
}

#[test]
fn files_of_no_use_are_listed() {
    let imported = Fixture::default()
        .items(&["bar"])
        .file("fabric.mod.json", r#"{"id": "minecraft"}"#)
        .data("loot_table/bar", json!({}))
        .data("recipe/so loud", json!({}))
        .data("recipe/a.toml/b", json!({}))
        .file("assets/other/blockstates/thing.json", "{}")
        .file("assets/minecraft/items/bar.json", "[")
        .import();
    imported.assert_note(LeftOut, "loot_table/bar.json", "does not read");
    imported.assert_note(LeftOut, "so loud.json", "not an id");
    imported.assert_note(LeftOut, "a.toml/b.json", "named like a file");
    imported.assert_note(LeftOut, "thing.json", "belongs to `other`");
    imported.assert_note(LeftOut, "items/bar.json", "not valid JSON");
    assert_eq!(imported.item_model("bar"), "item/bar");
}

#[test]
fn a_byte_order_mark_is_no_fault() {
    let imported = Fixture::default()
        .items(&["bar"])
        .file("assets/minecraft/models/block/hollow.json", "\u{feff}{}")
        .file(
            "data/minecraft/recipe/bar.json",
            "\u{feff}{\"type\": \"smelting\", \"ingredient\": \"bar\", \"result\": \"bar\"}",
        )
        .import();
    assert_eq!((imported.pack().counts.recipes, &imported.pack().notes[..]), (1, &[][..]));
    assert_eq!(imported.text("models/block/hollow.json"), "{}");
}

#[test]
fn unused_models_without_their_textures_cause_no_warning() {
    let imported = Fixture::default()
        .asset(
            "models/item/trimmed",
            json!({ "parent": "minecraft:item/handheld", "textures": { "layer0": "trims/gold" } }),
        )
        .asset("models/item/trimmed_more", json!({ "parent": "item/trimmed" }))
        .asset("models/block/void", json!({ "textures": { "particle": "minecraft:missingno" } }))
        .import();
    assert_eq!((imported.pack().counts.models, &imported.warnings[..]), (1, &[][..]));
    imported.assert_note(LeftOut, "trimmed.json", "names a texture");
    imported.assert_note(LeftOut, "trimmed_more.json", "names a texture");
}

#[test]
fn chains_deeper_than_the_loader_allows_are_cut() {
    let link = |fixture: Fixture, nth: usize| {
        let parent = if nth == 0 { "block/cube_all".into() } else { format!("m{}", nth - 1) };
        let tag = json!({ "values": [format!("#t{}", nth + 1)] });
        fixture.asset(&format!("models/m{nth}"), json!({ "parent": parent })).data(&format!("tags/item/t{nth}"), tag)
    };
    let imported = (0..200).fold(Fixture::default(), link).import();
    imported.assert_note(LeftOut, "/m40.json", "chain");
    assert!(imported.report.to_string().contains("nests too deeply"));
}

#[test]
fn the_report_shortens_long_lists_unless_asked_not_to() {
    let add = |fixture: Fixture, nth| fixture.data(&format!("loot_table/chest_{nth}"), json!({}));
    let report = (10..30).fold(Fixture::default().items(&["bar"]), add).import().report;
    assert!(report.to_string().contains("chest_21.json\n      and 8 more"), "{report}");
    assert!(format!("{report:#}").contains("chest_29.json"));
}
