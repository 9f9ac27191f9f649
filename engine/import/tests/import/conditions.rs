use packwright_import::Outcome::{Guessed, LeftOut};
use serde_json::{Value, json};

use crate::fixture::{Fixture, Imported, cutting, import_all};

const MAP: &str = r#"condition."tin:flag" = { holds = true, except = { flag = ["hard"] } }"#;

fn import_recipe(recipe: Value) -> Imported {
    let tin = Fixture::of("tin").items(&["can"]).data("recipe/made", recipe);
    import_all(&[Fixture::default().items(&["iron_ingot"]), Fixture::of("zinc").items(&["bar"]), tin], MAP)
}

fn import_under(key: &str, conditions: Value) -> Imported {
    let mut recipe = cutting("tin:can", "tin:can");
    recipe[key] = conditions;
    import_recipe(recipe)
}

fn loaded(id: &str) -> Value {
    json!({ "type": "forge:mod_loaded", "modid": id })
}

#[test]
fn each_loaders_conditions_are_judged_against_the_sources() {
    let not = |value: Value| json!({ "type": "neoforge:not", "value": value });
    let empty = |tag: &str| json!({ "type": "forge:tag_empty", "tag": tag });
    let fabric = |name: &str, values: Value| json!({ "condition": format!("fabric:{name}"), "values": values });
    let unknown = json!({ "type": "tin:mystery" });
    let cases = [
        ("conditions", json!([loaded("zinc"), loaded("minecraft")]), None),
        ("forge:condition", not(loaded("lead")), None),
        ("neoforge:conditions", json!([not(loaded("zinc"))]), Some("`zinc` is among the sources")),
        ("conditions", json!([not(empty("forge:ingots/iron"))]), None),
        ("conditions", json!([not(empty("forge:ingots/gold"))]), Some("`#forge:ingots/gold` has nothing")),
        ("conditions", json!([{ "type": "forge:item_exists", "item": "zinc:rod" }]), Some("no source has `zinc:rod`")),
        ("conditions", json!([{ "type": "forge:or", "values": [unknown, loaded("zinc")] }]), None),
        ("conditions", json!([unknown, { "type": "neoforge:never" }]), Some("never holds")),
        ("conditions", json!([unknown, loaded("zinc")]), Some("`tin:mystery` is not a load condition")),
        ("conditions", json!([{ "type": "tin:flag", "flag": "easy" }]), None),
        ("conditions", json!([{ "type": "tin:flag", "flag": "hard" }]), Some("the map makes `tin:flag` false")),
        ("fabric:load_conditions", json!([fabric("any_mods_loaded", json!(["lead", "zinc"]))]), None),
        ("fabric:load_conditions", json!([fabric("any_mods_loaded", json!(["lead", "gold"]))]), Some("`gold` is not")),
        ("fabric:load_conditions", json!([fabric("tags_populated", json!(["c:iron_ingots"]))]), None),
        ("fabric:load_conditions", json!([fabric("registry_contains", json!(["zinc:bar"]))]), None),
    ];
    for (key, conditions, reason) in cases {
        let imported = import_under(key, conditions.clone());
        assert_eq!(imported.has_recipe("tin:made"), reason.is_none(), "{conditions}");
        reason.into_iter().for_each(|reason| imported.assert_note(LeftOut, "made.json", reason));
    }
}

#[test]
fn a_recipe_that_lacks_only_mods_waits_for_them() {
    let imported = import_under("conditions", json!([loaded("lead"), loaded("zinc"), loaded("gold")]));
    assert!(!imported.has_recipe("tin:made"));
    assert_eq!(imported.toml("tin/content/recipes/made.toml")["recipe"]["made"]["when_pack"], json!(["gold", "lead"]));
    imported.assert_note(Guessed, "made.json", "`lead`, which is not among the sources");
}

#[test]
fn a_compatibility_recipe_goes_with_the_pack_that_it_is_for() {
    let mut recipe = cutting("zinc:bar", "tin:can");
    recipe["conditions"] = json!([loaded("zinc")]);
    let imported = import_recipe(recipe);
    assert_eq!(imported.takes("tin:made"), ["bar"]);
    assert!(!imported.without("zinc").has_recipe("tin:made"));
}

#[test]
fn a_conditional_recipe_is_its_first_case_that_holds() {
    let case = |id: &str, input: &str| json!({ "conditions": [loaded(id)], "recipe": cutting(input, "tin:can") });
    let cases = [case("lead", "lead:bar"), case("zinc", "tin:can"), case("minecraft", "iron_ingot")];
    assert_eq!(import_recipe(json!({ "type": "forge:conditional", "recipes": cases })).takes("tin:made"), ["can"]);
    let none = import_recipe(json!({ "type": "forge:conditional", "recipes": [] }));
    none.assert_note(LeftOut, "made.json", "is empty");
}
