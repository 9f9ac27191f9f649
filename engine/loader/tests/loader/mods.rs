//! What packs write for mods. None of a mod's code runs here.

use serde_json::json;

use crate::fixture::{dump, ids};

const MOD: &str = r#"
--- m/mods/glaze.toml
handler.heat.every_tick = false
handler.cold.every_tick = false
kind.glaze.schema = '{ "properties": { "on": { "x-id": "item" }, "gloss": { "type": "integer" } } }'
kind.stain.schema = '{}'
"#;

#[test]
fn a_mods_kinds_have_their_own_names_and_work_with_families_patches_and_when_pack() {
    let dump = dump(&format!(
        r#"{MOD}
        --- p needs m absent?
        [item.pot]
        ["m:glaze".plain]
        on = "pot"
        ["m:stain".plain]
        gloss = 9
        ["m:glaze"."coat_{{{{ n }}}}"]
        each = {{ n = [1, 2] }}
        gloss = "{{{{ n }}}}"
        ["absent:glaze".other]
        when_pack = ["absent"]
        --- q needs m p
        [[patch]]
        kind = "m:glaze"
        id = "p:plain"
        set.gloss = 5
        [[patch]]
        kind = "m:glaze"
        where.id = ["coat_?", "plain"]
        scale.gloss.multiply = 10
        "#
    ));
    let expected =
        json!({ "p:coat_1": { "gloss": 10 }, "p:coat_2": { "gloss": 20 }, "p:plain": { "on": "p:pot", "gloss": 50 } });
    assert_eq!(dump["m:glaze"], expected);
    assert_eq!((ids(&dump, "m:stain"), &dump["m:stain"]["p:plain"]["gloss"]), (vec!["p:plain"], &json!(9)));
    assert!(dump.get("absent:glaze").is_none());
}

#[test]
fn a_mods_resource_keeps_its_meaning_when_another_pack_patches_the_recipe() {
    let dump = dump(&format!(
        r#"{MOD}
        --- m
        [recipe_type.firing]
        [recipe.warm]
        type = "firing"
        inputs = [{{ resource = "cold" }}]
        outputs = [{{ resource = "heat", amount = 4 }}]
        --- q needs m
        [[patch]]
        kind = "recipe"
        id = "m:warm"
        set.duration = 7
        "#
    ));
    let recipe = &dump["recipe"]["m:warm"];
    assert_eq!(recipe["inputs"], json!([{ "resource": "m:cold", "amount": 1 }]));
    assert_eq!(recipe["outputs"], json!([{ "resource": "m:heat", "amount": 4 }]));
}
