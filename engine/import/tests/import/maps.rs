use std::{fs, path::PathBuf};

use packwright_import::{Options, Outcome::LeftOut, import_with};
use serde_json::{Value, json};

use crate::fixture::{Fixture, import_all};

pub(crate) fn book_map() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../book/examples/maps/farmers-delight.toml"].iter().collect()
}

/// What the recipe becomes under `rule`.
fn mapped(rule: &str, mut recipe: Value) -> Value {
    recipe["type"] = "mill:work".into();
    let source = Fixture::of("mill").items(&["ore"]).data("tags/item/ores", json!({ "values": ["mill:ore"] }));
    let imported = import_all(&[source.data("recipe/made", recipe)], &format!("[recipe_type.\"mill:work\"]\n{rule}"));
    assert!(imported.has_recipe("mill:made"), "{}", imported.report);
    let mut written = imported.toml("mill/content/recipes/made.toml")["recipe"]["made"].take();
    written.as_object_mut().unwrap().remove("type");
    written
}

#[test]
fn the_books_map_reads_both_kinds_of_recipe() {
    let vanilla =
        Fixture::default().items(&["bowl", "iron_axe"]).data("tags/item/axes", json!({ "values": ["iron_axe"] }));
    let stew = json!({
        "type": "farmersdelight:cooking",
        "ingredients": [{ "item": "farmersdelight:bone" }],
        "result": { "id": "farmersdelight:beef_stew", "count": 2 },
    });
    let split = json!({
        "type": "farmersdelight:cutting",
        "ingredients": [{ "item": "bowl" }],
        "tool": { "type": "farmersdelight:item_ability", "action": "axe_dig" },
        "result": [{ "item": { "id": "farmersdelight:chip", "count": 3 }, "chance": 0.25 }],
    });
    let source = Fixture::of("farmersdelight").data("recipe/stew", stew).data("recipe/split", split);
    let imported = import_all(&[vanilla, source], &fs::read_to_string(book_map()).unwrap());
    let (stew, split) = (imported.recipe("farmersdelight:stew"), imported.recipe("farmersdelight:split"));
    assert_eq!(
        (stew.duration, stew.inputs[1].amount, imported.accepted(&stew.inputs[1].ingredient)),
        (200, 2, vec!["bowl"])
    );
    assert_eq!((split.inputs[1].chance, imported.accepted(&split.inputs[1].ingredient)), (0.0, vec!["iron_axe"]));
    assert_eq!((split.outputs[0].amount, split.outputs[0].chance), (3, 0.25));
}

#[test]
fn a_tool_wears_if_it_has_durability() {
    let rule = "inputs = [{ field = 'saw', tool = true }]";
    let recipe = json!({ "saw": { "tag": "mill:ores" } });
    assert_eq!(mapped(rule, recipe.clone())["inputs"], json!([{ "item": "#ores", "chance": 0 }]));
    let durable = format!("{rule}\n[durability]\n'mill:ore' = 9");
    assert_eq!(mapped(&durable, recipe)["inputs"], json!([{ "item": "#ores", "damage": 1 }]));
}

#[test]
fn lists_may_mix_items_and_fluids() {
    let recipe = json!({
        "ingredients": [{ "tag": "mill:ores" }, { "type": "neoforge:single", "fluid": "mill:acid", "amount": 250 }],
        "results": [{ "id": "mill:slurry", "amount": 500 }, { "item": "mill:ore", "count": 2, "chance": 1.1 }],
        "time": 50.0,
        "heat": "high",
    });
    let expected = json!({
        "duration": 50,
        "inputs": ["#ores", { "fluid": "acid", "amount": 250 }],
        "outputs": [
            { "fluid": "slurry", "amount": 500 },
            { "item": "ore", "amount": 2 },
            { "item": "ore", "amount": 2, "chance": 0.1 },
        ],
        "data": { "heat": "high" },
    });
    let rule = "inputs = ['ingredients']\noutputs = ['results']\nduration_field = 'time'\ndata = ['heat', 'absent']";
    assert_eq!(mapped(rule, recipe), expected);
}

#[test]
fn wrapped_entries_and_energy_are_found_by_their_paths() {
    let sized = json!({ "type": "mill:sized", "count": 3, "ingredient": { "item": "mill:ore" } });
    let recipe = json!({
        "in": { "item": [{ "content": sized, "chance": 5000, "maxChance": 10000 }] },
        "gas": { "amount": 10, "gas": "mill:oxygen" },
        "tick": { "eu": [{ "content": 30 }] },
        "extras": [{ "output": { "tag": "mill:ores" } }],
    });
    let rule = "inputs = ['in.item', 'gas', { field = 'in.fluid', if_missing = 'skip' }]\n\
                outputs = [{ field = 'extras.output', slot = 'spare', amount = 4 }]\n\
                tick_inputs = [{ field = 'tick.eu', kind = 'energy' }]";
    let expected = json!({
        "inputs": [{ "item": "ore", "amount": 3, "chance": 0.5 }, { "fluid": "oxygen", "amount": 10 }],
        "outputs": [{ "item": "ore", "amount": 4, "slot": "spare" }],
        "tick_inputs": [{ "energy": 30 }],
    });
    assert_eq!(mapped(rule, recipe), expected);
}

#[test]
fn a_mods_grid_may_be_vanillas_or_larger() {
    for (rule, row) in [("like = 'crafting_shaped'", "AAA"), ("shaped = true\noutputs = ['result']", "AAAAA")] {
        let recipe =
            json!({ "pattern": [row], "key": { "A": { "item": "mill:ore" } }, "result": { "id": "mill:ore" } });
        assert_eq!(mapped(rule, recipe), json!({ "pattern": [row], "key": { "A": "ore" }, "outputs": ["ore"] }));
    }
}

#[test]
fn a_recipe_that_does_not_fit_the_map_says_how() {
    let map = "recipe_type.'mill:work'.inputs = ['input']\ningredient.'mill:tool'.ability = 'job'";
    let source = (Fixture::of("mill").data("recipe/bare", json!({ "type": "mill:work" })))
        .data("recipe/odd", json!({ "type": "mill:work", "input": { "type": "mill:tool", "job": "sing" } }));
    let imported = import_all(&[source], map);
    imported.assert_note(LeftOut, "bare.json", "no `input`");
    imported.assert_note(LeftOut, "odd.json", "the ability `sing`");
}

#[test]
fn a_mistake_in_a_map_has_its_file_line_and_cause() {
    let cases = [
        ("[recipe_type.'a:b']\nimputs = []", 2, "unknown field `imputs`"),
        ("\n[recipe_type.'a:B']\nlike = 'smelting'", 2, "not an id"),
        ("[recipe_type.'a:b']\nlike = 'melting'", 2, "smelting"),
        ("\n\n[recipe_type.'a:b']\nlike = 'smelting'\nduration = 5", 3, "no other key"),
        ("[recipe_type.'a:b']\ninputs = [\n'a',\n{ field = 'b', chance = 2 }]", 4, "0 to 1"),
        ("[[block]]\nblocks = ['a']\nmachine = 'core:oven'", 3, "core:furnace"),
        ("[ability]\naxe_dig = ['#axes'", 2, "expected `]`"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let (sources, map) =
        ([Fixture::default().items(&["a"]).write(&folder.path().join("in"))], folder.path().join("m.toml"));
    for (text, line, words) in cases {
        fs::write(&map, text).unwrap();
        let options = Options { maps: vec![map.clone()], force: false };
        let error = import_with(&sources, &folder.path().join("out"), &options, |_| {}).unwrap_err().to_string();
        assert!(error.contains(&format!("m.toml:{line}:")) && error.contains(words), "{error}");
    }
    assert!(!folder.path().join("out").exists());
}

#[test]
fn a_map_puts_recipes_in_another_packs_type_and_categories() {
    let rule = r#"into = "core:smelting"
        duration = 30
        inputs = ["input"]
        outputs = ["result"]
        [category."core:smelting"]
        field = "tab"
        names = { rocks = "core:smelting_blocks" }"#;
    let written = |tab| mapped(rule, json!({ "input": "mill:ore", "result": "mill:ore", "tab": tab, "group": "ores" }));
    let mut expected = json!({ "category": "core:smelting_blocks", "group": "ores", "duration": 30, "inputs": ["ore"], "outputs": ["ore"] });
    assert_eq!(written("rocks"), expected);
    expected.as_object_mut().unwrap().remove("category");
    assert_eq!(written("gems"), expected);
}
