//! What one source changes in another.

use packwright_import::Outcome::LeftOut;
use serde_json::{Value, json};

use crate::fixture::{Fixture, cutting, import_all};

fn vanilla() -> Fixture {
    let shaped = json!({ "type": "crafting_shaped", "pattern": ["A"], "key": { "A": "a" }, "result": "b" });
    let lamp = json!({ "variants": { "lit=true": { "model": "block/on" }, "lit=false": { "model": "block/off" } } });
    (Fixture::default().items(&["a", "b", "c", "lamp"]).cubes(&["on", "off"]))
        .asset("blockstates/lamp", lamp)
        .data("recipe/made", shaped)
        .data("tags/item/all", json!({ "values": ["a", "b"] }))
        .data("recipe/of_all", cutting("#all", "c"))
}

/// A mod, whose next files go in `minecraft`.
fn changer(id: &'static str) -> Fixture {
    Fixture::of(id).items(&["can"]).cubes(&["own"]).within("minecraft")
}

#[test]
fn the_last_sources_recipe_wins_by_a_patch() {
    let sources = [
        changer("zinc").data("recipe/made", cutting("c", "b")),
        vanilla(),
        changer("tin").data("recipe/made", cutting("tin:can", "b")),
    ];
    let imported = import_all(&sources, "");
    assert_eq!(imported.pack_ids(), ["minecraft", "zinc", "tin", "patches"]);
    assert_eq!((imported.takes("made"), imported.recipe("made").shape.is_some()), (vec!["can"], false));
    imported.assert_note(LeftOut, "made.json", "a later source replaces it");
    assert_eq!(imported.without("patches").takes("made"), ["a"]);
}

#[test]
fn a_recipe_can_be_turned_off_but_a_bad_file_changes_nothing() {
    let off = json!({ "neoforge:conditions": [{ "type": "neoforge:false" }] });
    for (recipe, stays) in [(off, false), (json!({}), false), (json!({ "type": "smelting" }), true)] {
        assert_eq!(import_all(&[vanilla(), changer("tin").data("recipe/made", recipe)], "").has_recipe("made"), stays);
    }
}

#[test]
fn a_file_that_says_the_same_needs_no_patch() {
    let respelled = vanilla().data("recipe/of_all", cutting(json!({ "tag": "minecraft:all" }), json!({ "item": "c" })));
    assert_eq!(import_all(&[vanilla(), respelled], "").pack_ids(), ["minecraft"]);
}

#[test]
fn tags_are_added_to_replaced_and_taken_from() {
    let cases = [
        (json!({ "values": ["tin:can"] }), vec!["a", "b", "can"]),
        (json!({ "replace": true, "values": ["b", "tin:can"] }), vec!["b", "can"]),
        (json!({ "values": [], "remove": ["b", "absent:x"] }), vec!["a"]),
    ];
    for (tag, accepted) in cases {
        assert_eq!(import_all(&[vanilla(), changer("tin").data("tags/items/all", tag)], "").takes("of_all"), accepted);
    }
}

#[test]
fn looks_are_replaced() {
    let cube = |texture: &str| json!({ "parent": "block/cube_all", "textures": { "all": texture } });
    let mut picture = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(32, 32).write_to(&mut picture, image::ImageFormat::Png).unwrap();
    let source = (changer("tin").file("assets/minecraft/textures/item/a.png", picture.into_inner()))
        .asset("models/block/on", cube("block/off"))
        .asset("models/block/off", cube("tin:block/own"))
        .asset("blockstates/lamp", json!({ "variants": { "": { "model": "tin:block/own" } } }))
        .asset("items/lamp", json!({ "model": { "type": "model", "model": "tin:item/can" } }));
    let imported = import_all(&[vanilla(), source], "");
    assert_eq!(imported.warnings, [""; 0]);
    let textures = &imported.generation.textures;
    assert_eq!(textures[textures.find("minecraft:item/a").unwrap()].width, 32);
    assert_eq!(imported.textures_of("block/on"), ["minecraft:block/off"].into());
    assert_eq!(imported.textures_of("block/off"), ["tin:block/own"].into());
    assert_eq!((imported.drawn("lamp", &[]), imported.item_model("lamp")), (vec!["block/own 0 0".into()], "item/can"));
    assert_eq!(imported.without("patches").drawn("lamp", &[]), ["block/off 0 0"]);
}

#[test]
fn a_replacement_that_would_make_a_loop_is_left_out() {
    let child_of = |parent: &str| -> Value { json!({ "parent": parent }) };
    let base = vanilla().asset("models/block/child", child_of("block/on"));
    let imported = import_all(&[base, changer("tin").asset("models/block/on", child_of("block/child"))], "");
    imported.assert_note(LeftOut, "block/on.json", "loop");
}
