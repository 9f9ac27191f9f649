use packwright_import::{Kind, Outcome};
use serde_json::{Value, json};

use crate::fixture::{Fixture, Imported};

fn import_recipe(recipe: Value) -> Imported {
    let items = Fixture::default().items(&["ore", "bar", "rod"]);
    items.data("tags/item/metal", json!({ "values": ["bar", "minecraft:rod"] })).data("recipe/made", recipe).import()
}

fn written(recipe: Value) -> String {
    let imported = import_recipe(recipe);
    assert_eq!(imported.warnings, [""; 0]);
    imported.text("content/recipes/made.toml")
}

#[test]
fn a_shaped_recipe_is_written_as_an_author_would() {
    let text = written(json!({
        "type": "minecraft:crafting_shaped",
        "pattern": ["#B", "\" "],
        "key": { "#": "#minecraft:metal", "B": ["minecraft:ore", "minecraft:bar"], "\"": ["rod"] },
        "result": { "id": "minecraft:rod", "count": 4 },
    }));
    let expected = r##"[recipe.made]
type = "core:crafting"
pattern = ["#B", "\" "]
key = { "\"" = "rod", "#" = "#metal", B = { item = ["ore", "bar"] } }
outputs = [{ item = "rod", amount = 4 }]
"##;
    assert_eq!(text, expected);
}

#[test]
fn blank_edges_of_a_pattern_are_trimmed() {
    let recipe =
        json!({ "type": "crafting_shaped", "pattern": ["   ", " B ", " B "], "key": { "B": "bar" }, "result": "rod" });
    assert!(written(recipe).contains(r#"pattern = ["B", "B"]"#));
}

#[test]
fn a_shapeless_recipe_keeps_repeats_and_components() {
    let components = json!({ "minecraft:effects": [{ "id": "line\nbreak", "scale": 1.0, "ticks": 7 }] });
    let result = json!({ "id": "rod", "count": 1, "components": components });
    let text = written(json!({ "type": "crafting_shapeless", "ingredients": ["bar", "bar"], "result": result }));
    let expected = json!({
        "type": "core:crafting",
        "inputs": ["bar", "bar"],
        "outputs": [{ "item": "rod", "components": components }],
    });
    assert_eq!(toml::from_str::<Value>(&text).unwrap()["recipe"]["made"], expected);
}

#[test]
fn cooking_takes_the_time_that_minecraft_gives_it() {
    let cases = [
        ("smelting", None, 200, false),
        ("smelting", Some(200), 200, false),
        ("smelting", Some(50), 50, true),
        ("blasting", None, 100, false),
        ("smoking", None, 100, false),
        ("campfire_cooking", Some(600), 600, false),
        ("campfire_cooking", None, 100, true),
    ];
    for (name, given, ticks, spelled_out) in cases {
        let mut json = json!({ "type": name, "ingredient": "ore", "result": { "id": "bar" } });
        if let Some(given) = given {
            json["cookingtime"] = given.into();
        }
        let imported = import_recipe(json);
        let recipe = imported.recipe("made");
        assert_eq!(imported.type_of(recipe), format!("core:{name}"));
        assert_eq!((recipe.duration, recipe.inputs[0].slot.as_deref()), (ticks, Some("input")));
        assert_eq!(imported.text("content/recipes/made.toml").contains("duration"), spelled_out);
    }
}

#[test]
fn stonecutting_has_one_plain_input() {
    let text = written(json!({ "type": "stonecutting", "ingredient": "bar", "result": { "id": "rod" } }));
    assert_eq!(text, "[recipe.made]\ntype = \"core:stonecutting\"\ninputs = [\"bar\"]\noutputs = [\"rod\"]\n");
}

#[test]
fn smithing_names_its_slots_and_reports_what_it_loses() {
    let imported = import_recipe(json!({
        "type": "smithing_transform", "category": "tools",
        "template": "ore", "base": "rod", "addition": "#metal", "result": { "id": "bar" },
    }));
    let inputs = imported.recipe("made").inputs.iter();
    let inputs: Vec<_> =
        inputs.map(|entry| (entry.slot.as_deref().unwrap(), imported.accepted(&entry.ingredient))).collect();
    assert_eq!(inputs, [("template", vec!["ore"]), ("base", vec!["rod"]), ("addition", vec!["bar", "rod"])]);
    let report = imported.report.to_string();
    assert!(report.contains("`category` (1)"), "{report}");
    assert!(imported.text("content/recipes/made.toml").contains(r#"{ item = "bar", components_from = "base" }"#));
}

#[test]
fn recipes_that_minecraft_would_refuse_or_works_out_in_code_are_named_with_a_reason() {
    let shaped = |rows: Value, key| json!({ "type": "crafting_shaped", "pattern": rows, "key": key, "result": "rod" });
    let cutting =
        |input: Value, result: Value| json!({ "type": "stonecutting", "ingredient": input, "result": result });
    let cases = [
        (json!({ "type": "minecraft:crafting_special_repairitem" }), "in code"),
        (json!({ "type": "minecraft:smithing_trim" }), "trim"),
        (json!({ "type": "kitchen:smelting" }), "not a recipe type that import or the map knows"),
        (json!({ "result": "rod" }), "no `type`"),
        (json!([1]), "unexpected form"),
        (shaped(json!(["BB", "B"]), json!({ "B": "bar" })), "differ in length"),
        (shaped(json!(["BBBB"]), json!({ "B": "bar" })), "larger than 3 by 3"),
        (shaped(json!([" "]), json!({})), "blank"),
        (shaped(json!(["BC"]), json!({ "B": "bar" })), "lacks 'C'"),
        (shaped(json!(["B"]), json!({ "B": "bar", "C": "ore" })), "does not use"),
        (json!({ "type": "crafting_shapeless", "ingredients": [], "result": "rod" }), "1 to 9"),
        (json!({ "type": "smelting", "ingredient": "ore", "result": "bar", "cookingtime": 0 }), "cookingtime"),
        (cutting(json!([]), json!("rod")), "empty list"),
        (cutting(json!("Bar"), json!("rod")), "not an id"),
        (cutting(json!("core:coal"), json!("rod")), "no mod can have"),
        (cutting(json!("bar"), json!({ "id": "rod", "count": 0 })), "count"),
        (cutting(json!("bar"), json!({ "id": "rod", "components": { "a": null } })), "null"),
    ];
    let named = || cases.iter().enumerate().map(|(nth, (json, words))| (format!("bad_{nth}"), json, words));
    let good =
        Fixture::default().items(&["ore", "bar", "rod"]).data("recipe/good", cutting(json!("bar"), json!("rod")));
    let imported =
        named().fold(good, |fixture, (name, json, _)| fixture.data(&format!("recipe/{name}"), json.clone())).import();

    assert_eq!((imported.pack().counts.recipes, imported.pack().left_out(Kind::Recipe).count()), (1, cases.len()));
    let report = imported.report.to_string();
    for (name, _, words) in named() {
        imported.assert_note(Outcome::LeftOut, &format!("/{name}.json"), words);
        assert!(report.contains(&format!("{name}.json")));
    }
    assert!(report.lines().last().unwrap().contains("Left out 17 recipes"), "{report}");
}

#[test]
fn unknown_items_and_tags_are_declared_and_listed() {
    let imported = import_recipe(json!({ "type": "stonecutting", "ingredient": "#c:lenses", "result": "lens" }));
    assert_eq!(imported.accepted(&imported.recipe("made").inputs[0].ingredient), [""; 0]);
    assert_eq!(imported.accepted(&imported.recipe("made").outputs[0].ingredient), ["lens"]);
    imported.assert_note(Outcome::Guessed, "made.json", "declared empty");
    imported.assert_note(Outcome::Guessed, "made.json", "declared for it");
}

#[test]
fn fuels_burn_for_their_time_but_not_non_flammable_wood() {
    let imported = Fixture::default()
        .items(&["coal", "oak_planks", "warped_planks"])
        .data("tags/item/planks", json!({ "values": ["oak_planks", "warped_planks"] }))
        .data("tags/item/non_flammable_wood", json!({ "values": ["warped_planks"] }))
        .data("recipe/fuel/coal", json!({ "type": "smelting", "ingredient": "oak_planks", "result": "coal" }))
        .import();
    assert_eq!(
        ["coal", "oak_planks", "warped_planks"].map(|item| imported.burn_times(item)),
        [vec![1600], vec![300], vec![]]
    );
    assert_eq!((imported.pack().counts.recipes, imported.pack().counts.fuels), (1, 2));
    assert_eq!(imported.recipe("fuel/coal").duration, 200, "the source's recipe keeps its id");
    assert_eq!(imported.recipe("fuel/planks").inputs[0].slot.as_deref(), Some("fuel"));
}
