//! The loaders' own ingredients, tags and fuels.

use packwright_import::Outcome::LeftOut;
use serde_json::{Value, json};

use crate::fixture::{Fixture, Imported, cutting, import_all};

fn import_ingredient(ingredient: Value) -> Imported {
    let items = Fixture::default().items(&["a", "b", "c", "d", "iron_ingot", "gold_ingot", "red_dye", "stone"]);
    (items.cubes(&["d"]).asset("blockstates/d", json!({ "variants": { "": { "model": "block/d" } } })))
        .data("tags/block/hard", json!({ "values": ["d"] }))
        .data("tags/item/abc", json!({ "values": ["a", "b", "c"] }))
        .data("tags/item/bcd", json!({ "values": ["b", "c", "d"] }))
        .data("recipe/made", cutting(ingredient, "a"))
        .import()
}

#[test]
fn custom_ingredients_accept_what_their_loaders_would() {
    let difference = json!({ "type": "neoforge:difference", "base": { "tag": "abc" }, "subtracted": { "item": "b" } });
    let cases = [
        (json!({ "type": "neoforge:compound", "children": [{ "item": "d" }, difference] }), vec!["a", "c", "d"]),
        (json!({ "neoforge:ingredient_type": "neoforge:intersection", "children": ["#abc", "#bcd"] }), vec!["b", "c"]),
        (json!({ "fabric:type": "fabric:all", "ingredients": ["#abc", "#bcd", difference] }), vec!["c"]),
        (json!({ "fabric:type": "fabric:any", "ingredients": ["a", "d"] }), vec!["a", "d"]),
        (json!({ "type": "neoforge:block_tag", "tag": "hard" }), vec!["d"]),
        (json!(["a", "absent:thing"]), vec!["a"]),
        (json!("#c:ingots"), vec!["copper_ingot", "gold_ingot", "iron_ingot", "iron_ingot"]),
        (json!("#forge:ingots"), vec!["gold_ingot", "iron_ingot"]),
        (json!("#forge:stone"), vec!["stone"]),
        (json!("#c:red_dyes"), vec!["red_dye"]),
    ];
    for (ingredient, accepted) in cases {
        assert_eq!(import_ingredient(ingredient.clone()).takes("made"), accepted, "{ingredient}");
    }
}

#[test]
fn an_ingredient_keeps_its_components() {
    let red = json!({ "tin:paint": "red" });
    let cases = [
        (json!({ "type": "neoforge:components", "items": "a", "components": red }), red.clone()),
        (json!({ "fabric:type": "fabric:components", "base": { "item": "a" }, "components": red }), red.clone()),
        (json!({ "type": "forge:partial_nbt", "item": "a", "nbt": red }), json!({ "minecraft:custom_data": red })),
    ];
    for (ingredient, components) in cases {
        let written = import_ingredient(ingredient).toml("minecraft/content/recipes/made.toml");
        assert_eq!(written["recipe"]["made"]["inputs"], json!([{ "item": "a", "components": components }]));
    }
}

#[test]
fn what_a_pack_cannot_say_is_left_out() {
    let painted = json!({ "type": "neoforge:components", "items": "a", "components": { "tin:paint": 1 } });
    let nest = |inner: Value, _| json!({ "type": "forge:difference", "base": inner, "subtracted": "a" });
    let cases = [
        (json!({ "type": "tin:charged", "item": "a" }), "`tin:charged` is not a kind of ingredient"),
        (json!([painted, "b"]), "only a part"),
        ((0..5).fold(json!("#abc"), nest), "nests more than 4"),
    ];
    for (ingredient, words) in cases {
        import_ingredient(ingredient).assert_note(LeftOut, "made.json", words);
    }
}

#[test]
fn neoforges_fuels_add_to_vanillas_and_overrule_them() {
    let vanilla = Fixture::default().items(&["coal", "stick", "oak_planks", "birch_planks"]);
    let vanilla = vanilla.data("tags/item/planks", json!({ "values": ["oak_planks", "birch_planks"] }));
    let never = json!([{ "type": "neoforge:false" }]);
    let values = json!({
        "tin:peat": 50,
        "#tin:dry": { "burn_time": 70 },
        "minecraft:oak_planks": { "value": { "burn_time": 90 }, "replace": true },
        "tin:ice": { "neoforge:conditions": never, "burn_time": 5 },
        "absent:oil": { "burn_time": 5 },
    });
    let tin = (Fixture::of("tin").items(&["peat", "straw", "ice"]))
        .data("tags/item/dry", json!({ "values": ["tin:peat", "tin:straw"] }))
        .within("neoforge")
        .data("data_maps/item/furnace_fuels", json!({ "values": values, "remove": ["minecraft:stick"] }));
    let imported = import_all(&[vanilla, tin], "");
    let times =
        ["peat", "straw", "oak_planks", "birch_planks", "coal", "stick", "ice"].map(|it| imported.burn_times(it));
    assert_eq!(times, [vec![50], vec![70], vec![90], vec![300], vec![1600], vec![], vec![]]);
}
