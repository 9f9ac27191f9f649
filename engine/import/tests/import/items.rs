use packwright_content::Resource;
use packwright_import::Outcome;
use serde_json::{Value, json};

use crate::fixture::Fixture;

fn model(name: &str) -> Value {
    json!({ "type": "minecraft:model", "model": format!("minecraft:item/{name}") })
}

#[test]
fn an_item_shows_what_a_fresh_one_does_in_an_inventory() {
    let (right, wrong) = (model("right"), model("wrong"));
    let select = |property: &str, case: &Value, fallback: &Value| {
        let cases = json!([{ "when": ["gui"], "model": case }]);
        json!({ "type": "select", "property": property, "cases": cases, "fallback": fallback })
    };
    let ranges = |first: f64, entry: &Value, fallback: &Value| {
        let entries = json!([{ "threshold": first, "model": entry }, { "threshold": 1, "model": wrong }]);
        json!({ "type": "range_dispatch", "entries": entries, "fallback": fallback })
    };
    let trees = [
        json!({ "type": "condition", "on_true": wrong, "on_false": right }),
        json!({ "type": "composite", "models": [right, wrong] }),
        select("minecraft:display_context", &right, &wrong),
        select("minecraft:trim_material", &wrong, &right),
        ranges(0.0, &right, &wrong),
        ranges(0.5, &wrong, &select("display_context", &right, &wrong)),
    ];
    let add = |fixture: Fixture, (nth, tree)| fixture.asset(&format!("items/tool_{nth}"), json!({ "model": tree }));
    let imported = trees.iter().enumerate().fold(Fixture::default().items(&["right", "wrong"]), add).import();
    for nth in 0..trees.len() {
        assert_eq!(imported.item_model(&format!("tool_{nth}")), "item/right", "{nth}");
        imported.assert_note(Outcome::Guessed, &format!("tool_{nth}.json"), "is kept");
    }
}

#[test]
fn tints_are_read_in_each_of_their_forms() {
    let mut tinted = model("vial");
    tinted["tints"] = json!([
        { "type": "minecraft:potion", "default": -16_711_165 },
        { "type": "minecraft:constant", "value": [1.0, 0.0, 1.0] },
        { "type": "minecraft:grass", "temperature": 0.5, "downfall": 1.0 },
    ]);
    let imported = Fixture::default().items(&["vial"]).asset("items/vial", json!({ "model": tinted })).import();
    assert_eq!(imported.item("vial").tints, [[1, 2, 3], [255, 0, 255], [0x91, 0xbd, 0x59]]);
}

#[test]
fn stack_sizes_come_from_reports_and_remainders_from_the_map() {
    let report =
        json!({ "components": { "minecraft:max_stack_size": 1, "minecraft:use_remainder": { "id": "bowl" } } });
    let imported = Fixture::default()
        .items(&["bucket", "lava_bucket", "bowl", "stew", "honey_bottle"])
        .file("reports/minecraft/components/item/stew.json", report.to_string())
        .import();
    let resource =
        |name: &str| Resource::of_item(imported.generation.items.find(&format!("minecraft:{name}")).unwrap());
    let info = |name| imported.generation.resource(resource(name)).unwrap();
    assert_eq!((info("stew").max_stack, info("stew").remainder), (1, None));
    assert_eq!((info("lava_bucket").max_stack, info("lava_bucket").remainder), (64, Some(resource("bucket"))));
    assert_eq!(info("honey_bottle").remainder, None, "this source has no bottle to leave");
}

#[test]
fn a_blocks_item_is_written_only_where_it_differs() {
    let block = |fixture: Fixture, name: &str, item_model: &str| {
        let states = json!({ "variants": { "": { "model": format!("block/{name}") } } });
        let item = json!({ "model": { "type": "model", "model": item_model } });
        fixture.asset(&format!("blockstates/{name}"), states).asset(&format!("items/{name}"), item)
    };
    let fixture = Fixture::default().cubes(&["rock", "post", "post_inventory"]);
    let imported = block(block(fixture, "rock", "block/rock"), "post", "block/post_inventory").import();
    assert_eq!(imported.text("content/blocks/other.toml"), "[block.post]\n\n[block.rock]\n");
    assert_eq!(imported.text("content/items/other.toml"), "[item.post]\nmodel = \"block/post_inventory\"\n");
    assert_eq!(imported.item_model("rock"), "block/rock");
    assert!(imported.item("post").block.is_some());
}

#[test]
fn an_item_that_code_draws_gets_a_stand_in() {
    let special =
        json!({ "type": "minecraft:special", "base": "item/shield", "model": { "type": "minecraft:shield" } });
    let imported = Fixture::default()
        .texture("block/wood")
        .asset("models/item/shield", json!({ "textures": { "particle": "block/wood" } }))
        .asset("items/shield", json!({ "model": special }))
        .import();
    assert_eq!(imported.warnings, [""; 0]);
    assert!(imported.item_model("shield").starts_with("stand_in/"));
    imported.assert_note(Outcome::Guessed, "items/shield.json", "drawn by code");
}

#[test]
fn an_item_of_several_models_gets_one_with_all_their_boxes() {
    let half =
        json!({ "elements": [{ "from": [0, 3, 0], "to": [16, 9, 16], "faces": { "up": { "texture": "#top" } } }] });
    let piece = |name: &str, shift: u8| json!({ "type": "model", "model": name, "transformation": { "translation": [0, 0, shift] } });
    let bed = |shift| json!({ "model": { "type": "composite", "models": [piece("block/head", 0), piece("block/foot", shift)] } });
    let with_half = |fixture: Fixture, name: &str| {
        let own = json!({ "parent": "block/half", "textures": { "top": "#own", "own": name } });
        fixture.texture(name).asset(&format!("models/{name}"), own)
    };
    let fixture = ["block/head", "block/foot"].into_iter().fold(Fixture::default(), with_half);
    let imported =
        fixture.asset("models/block/half", half).asset("items/bed", bed(1)).asset("items/too_long", bed(2)).import();
    assert_eq!(imported.warnings, [""; 0]);
    let generation = &imported.generation;
    let boxes = generation.models[imported.item("bed").model].elements.iter();
    let boxes: Vec<_> = boxes.map(|it| (it.to.z, generation.textures.id(it.faces[0].surface.texture).name())).collect();
    assert_eq!(boxes, [(16.0, "block/head"), (32.0, "block/foot")]);
    assert_eq!(imported.item_model("too_long"), "block/head");
    imported.assert_note(Outcome::Guessed, "items/too_long.json", "only the first");
}

#[test]
fn fluids_are_those_that_tags_name() {
    let imported =
        Fixture::default().data("tags/fluid/brine", json!({ "values": ["minecraft:brine", "flowing_brine"] })).import();
    assert_eq!(imported.pack().counts.fluids, 2);
    assert!(imported.generation.fluids.find("minecraft:flowing_brine").is_some());
}
