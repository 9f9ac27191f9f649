//! The forms that files had from 1.20 on.

use packwright_import::Outcome::{Guessed, LeftOut};
use serde_json::json;

use crate::fixture::{Fixture, cutting, import_all};

#[test]
fn the_folders_and_recipes_of_1_20_give_what_those_of_26_2_do() {
    let items = Fixture::default().items(&["ore", "bar", "rod"]);
    let metal = json!({ "values": ["bar"] });
    let shaped = |key, result| json!({ "type": "crafting_shaped", "pattern": ["AB"], "key": key, "result": result });
    let old_key = json!({ "A": { "tag": "metal" }, "B": [{ "item": "ore" }, { "item": "rod" }] });
    let old = (items.clone().data("tags/items/metal", metal.clone()))
        .data("recipes/rod", shaped(old_key, json!({ "item": "rod", "count": 2 })))
        .data(
            "recipes/cut",
            json!({ "type": "stonecutting", "ingredient": { "item": "bar" }, "result": "rod", "count": 3 }),
        );
    let new = (items.data("tags/item/metal", metal))
        .data("recipe/rod", shaped(json!({ "A": "#metal", "B": ["ore", "rod"] }), json!({ "id": "rod", "count": 2 })))
        .data("recipe/cut", cutting("bar", json!({ "id": "rod", "count": 3 })));
    let (old, new) = (old.import(), new.import());
    assert_eq!(old.generation.hash, new.generation.hash);
    assert_eq!((old.recipe("cut").outputs[0].amount, &old.pack().notes[..]), (3, &[][..]));
}

#[test]
fn without_item_files_an_item_has_both_a_model_and_a_name() {
    let sprite = json!({ "parent": "item/generated", "textures": { "layer0": "tin:item/can" } });
    let names = json!({ "item.tin.can": "Can", "item.tin.cans.big": "Big", "block.tin.ore": "Ore", "item.tin.x": "X" });
    let add = |fixture: Fixture, name: &&str| fixture.asset(&format!("models/item/{name}"), sprite.clone());
    let source = Fixture::of("tin").texture("item/can").asset("lang/en_us", names);
    let imported = ["can", "cans/big", "ore", "can_open"].iter().fold(source, add).import();
    let ids = imported.generation.items.names().ids().iter().filter(|id| id.namespace() == "tin");
    assert_eq!(ids.map(|id| id.name()).collect::<Vec<_>>(), ["can", "cans/big", "ore"]);
    assert_eq!(imported.item_model("tin:cans/big"), "item/cans/big");
}

#[test]
fn renamed_items_and_textures_are_found_under_either_name() {
    for (has, named) in [("iron_chain", "chain"), ("chain", "iron_chain")] {
        let vanilla = Fixture::default().items(&[has]).texture(&format!("block/{has}"));
        let rope = json!({ "parent": "block/cube_all", "textures": { "all": format!("block/{named}") } });
        let source = Fixture::of("tin").asset("models/block/rope", rope).data("recipe/cut", cutting(named, named));
        let imported = import_all(&[vanilla, source], "");
        assert_eq!(imported.takes("tin:cut"), [has]);
        assert!(imported.textures_of("tin:block/rope").contains(&*format!("minecraft:block/{has}")));
        imported.assert_note(Guessed, "cut.json", "another version");
    }
}

#[test]
fn the_overlays_of_the_newest_format_win() {
    let entries = json!([
        { "directory": "old", "formats": [15, 26] },
        { "directory": "new", "formats": { "min_inclusive": 48, "max_inclusive": 999 } },
        { "directory": "newer", "min_format": [88, 0], "max_format": 999 },
    ]);
    let mcmeta = json!({ "pack": { "pack_format": 15 }, "overlays": { "entries": entries } });
    let mut source = Fixture::default().file("pack.mcmeta", mcmeta.to_string());
    for (folder, recipes) in [("", "abc"), ("old/", "abc"), ("new/", "bc"), ("newer/", "c")] {
        for name in recipes.chars() {
            let recipe = cutting(format!("in_{}", folder.trim_end_matches('/')), "out");
            source = source.file(&format!("{folder}data/minecraft/recipe/{name}.json"), recipe.to_string());
        }
    }
    let imported = source.import();
    assert_eq!(["a", "b", "c"].map(|name| imported.takes(name)), [["in_"], ["in_new"], ["in_newer"]]);
    imported.assert_note(LeftOut, "old/data/minecraft/recipe/a.json", "no overlay");
}

#[test]
fn hand_edited_json_and_capital_letters_are_read() {
    let text = "/* a, */ { // \"b\n \"type\": \"stonecutting\", \"group\": \"http://x,]\ny\", # c\n\
                \"ingredient\": [\"bar\",], \"result\": \"bar\", }";
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let imported = Fixture::default()
        .file("data/minecraft/recipe/loose.json", text)
        .file("data/minecraft/recipe/wide.json", wide)
        .file("assets/minecraft/textures/item/Bar.PNG", crate::fixture::png())
        .asset("models/item/BAR", json!({ "parent": "item/generated", "textures": { "layer0": "item/Bar" } }))
        .import();
    assert_eq!([imported.takes("loose"), imported.takes("wide")], [["bar"]; 2]);
    assert_eq!(imported.textures_of("item/bar"), ["minecraft:item/bar"].into());
    imported.assert_note(Guessed, "loose.json", "not valid JSON");
    imported.assert_note(Guessed, "Bar.PNG", "lower case");
}
