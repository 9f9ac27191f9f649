//! What lists and families come to.

use serde_json::json;

use crate::fixture::{dump, entries, ids};

const PLATES: &str = r#"
    [list.metals]
    values = [{ name = "tin", hardness = 1 }, { name = "nickel", hardness = 3 }, { name = "osmium", hardness = 7 }]
    defaults = { hardness = 2, flux = "borax" }
    [item.borax]
    [recipe_type.pressing]
    [item."{{ metal.name }}_plate"]
    each = { metal = "metals" }
    [recipe."{{ metal.name }}_plate"]
    each = { metal = "metals" }
    when = "{{ metal.hardness < 5 }}"
    type = "pressing"
    duration = "{{ 40 * metal.hardness }}"
    inputs = ["{{ metal.flux }}"]
    outputs = ["{{ metal.name }}_plate"]
    [tag.item.plates]
    each = { metal = "metals" }
    values = ["{{ metal.name }}_plate"]
"#;

fn with_list_patch(verb: &str, rest: &str) -> serde_json::Value {
    dump(&format!("{PLATES}--- q needs p\n{rest}\n[[patch]]\nkind = 'list'\nid = 'p:metals'\n{verb}"))
}

#[test]
fn each_row_makes_a_member_unless_when_leaves_it_out() {
    let dump = dump(PLATES);
    assert_eq!(ids(&dump, "item"), ["p:borax", "p:nickel_plate", "p:osmium_plate", "p:tin_plate"]);
    assert_eq!(ids(&dump, "recipe"), ["p:nickel_plate", "p:tin_plate"]);
    assert_eq!(dump["recipe"]["p:nickel_plate"]["duration"], 120);
    assert_eq!(entries(&dump["recipe"]["p:tin_plate"]["inputs"]), "1 p:borax");
    assert_eq!(dump["tag.item"]["p:plates"], json!({ "values": ["p:tin_plate", "p:nickel_plate", "p:osmium_plate"] }));
}

#[test]
fn two_variables_give_every_combination() {
    let dump = dump("[item.'{{ a }}_{{ b }}']\neach = { a = ['x', 'y'], b = [1, 2] }");
    assert_eq!(ids(&dump, "item"), ["p:x_1", "p:x_2", "p:y_1", "p:y_2"]);
}

/// The `data` of a family's one member, whose row is `r`.
fn data(row: &str, template: &str) -> serde_json::Value {
    let dump = dump(&format!("[recipe_type.t]\n[recipe.a]\ntype = 't'\neach.r = [{row}]\ndata = {template}"));
    assert_eq!(dump["recipe"]["p:a"].get("each"), None);
    dump["recipe"]["p:a"]["data"].clone()
}

#[test]
fn a_string_that_is_one_expression_takes_its_type() {
    let row = "{ n = 3, list = [1, 'a'], table.k = true }";
    let template = r#"{ a = "{{ r.n }}", b = "{{ r.n / 2 }}", c = "{{ r.n * 2 / 3 }}", d = "{{ r.n > 1 }}", e = "{{ r.list }}", f = "{{ r.table }}", g = "{{ r.n }}{{ r.n }}", h = "{{ r.n | str }}" }"#;
    let typed = json!({ "a": 3, "b": 1.5, "c": 2, "d": true, "e": [1, "a"], "f": { "k": true }, "g": "33", "h": "3" });
    assert_eq!(data(row, template), typed);
}

#[test]
fn keys_are_templates_and_none_leaves_a_key_or_a_member_out() {
    let template = r#"{ "{{ r.k }}_2" = [1, "{{ none }}"], gone = "{{ r.x | default(value=none) }}", if = "{% if r.x %}a{% else %}b{% endif %}" }"#;
    assert_eq!(data("{ k = 'key' }", template), json!({ "key_2": [1], "if": "b" }));
}

#[test]
fn a_value_cannot_inject_syntax() {
    let text = r#"{{ 1 + 1 }}", x = "<&>\ ]"#;
    let found = data(&format!("'{text}'"), r#"{ whole = "{{ r }}", part = "({{ r }})" }"#);
    assert_eq!(found, json!({ "whole": text, "part": format!("({text})") }));
}

#[test]
fn templates_run_only_with_each() {
    let dump = dump("[recipe_type.t]\n[recipe.a]\ntype = 't'\ndata.text = '{{ 1 + 1 }}'");
    assert_eq!(dump["recipe"]["p:a"]["data"]["text"], "{{ 1 + 1 }}");
}

#[test]
fn an_appended_row_gets_every_family_in_its_own_namespace() {
    let dump = with_list_patch("append.values = [{ name = 'zinc' }]", "");
    let recipe = &dump["recipe"]["q:zinc_plate"];
    assert_eq!((&recipe["type"], &recipe["duration"]), (&json!("p:pressing"), &json!(80)));
    assert_eq!([entries(&recipe["inputs"]), entries(&recipe["outputs"])], ["1 p:borax", "1 q:zinc_plate"]);
    assert_eq!(dump["tag.item"]["p:plates"]["values"][3], "q:zinc_plate");
}

#[test]
fn its_bare_names_are_looked_up_in_its_own_pack_first() {
    let dump = with_list_patch("append.values = [{ name = 'zinc' }]", "[item.borax]");
    assert_eq!(entries(&dump["recipe"]["q:zinc_plate"]["inputs"]), "1 q:borax");
    assert_eq!(entries(&dump["recipe"]["p:tin_plate"]["inputs"]), "1 p:borax");
}

#[test]
fn a_patch_changes_a_row_or_a_default_and_may_name_its_own_ids() {
    let verb = "set = { 'values.tin.flux' = 'q:rosin', 'defaults.flux' = 'lime' }\ndrop.values = ['osmium']";
    let dump = with_list_patch(verb, "[item.rosin]\n[item.lime]");
    assert_eq!(ids(&dump, "item"), ["p:borax", "p:nickel_plate", "p:tin_plate", "q:lime", "q:rosin"]);
    assert_eq!(entries(&dump["recipe"]["p:tin_plate"]["inputs"]), "1 q:rosin");
    assert_eq!(entries(&dump["recipe"]["p:nickel_plate"]["inputs"]), "1 q:lime");
}

#[test]
fn a_row_that_is_written_anew_keeps_its_ids_and_a_second_of_its_name_gets_new_ones() {
    let dump = with_list_patch("set.values = [{ name = 'tin', flux = 'rosin' }, { name = 'zinc' }]", "[item.rosin]");
    assert_eq!(ids(&dump, "recipe"), ["p:tin_plate", "q:zinc_plate"]);
    assert_eq!(entries(&dump["recipe"]["p:tin_plate"]["inputs"]), "1 q:rosin");
    let dump = with_list_patch("append.values = [{ name = 'tin' }]", "");
    assert_eq!(ids(&dump, "recipe"), ["p:nickel_plate", "p:tin_plate", "q:tin_plate"]);
}

#[test]
fn a_row_keeps_its_pack_when_those_before_it_are_dropped() {
    let third = "--- r needs q\n[[patch]]\nkind = 'list'\nid = 'p:metals'\ndrop.values = ['tin', { hardness = 7 }]";
    let dump = with_list_patch(&format!("append.values = [{{ name = 'zinc' }}]\n{third}"), "");
    assert_eq!(ids(&dump, "item"), ["p:borax", "p:nickel_plate", "q:zinc_plate"]);
}

#[test]
fn a_family_over_another_packs_list_meets_the_rows_of_a_third() {
    let gears = "--- r needs p\n[item.'{{ m.name }}_gear']\neach.m = 'p:metals'\nremainder = '{{ m.name }}_plate'";
    let dump = with_list_patch(&format!("append.values = [{{ name = 'zinc' }}]\n{gears}"), "");
    assert_eq!(dump["item"]["r:tin_gear"]["remainder"], "p:tin_plate");
    assert_eq!(dump["item"]["q:zinc_gear"]["remainder"], "q:zinc_plate");
}

#[test]
fn a_family_of_blocks_makes_items_and_finds_each_packs_textures() {
    let dump = dump(
        "[list.ores]\nvalues = ['tin']\n[block.'{{ o }}']\neach.o = 'ores'\n[item.tin]\nmax_stack = 4
        --- q needs p\npatch = [{ kind = 'list', id = 'p:ores', append.values = ['zinc'] }]
        --- q/textures/block/zinc.png\nPNG",
    );
    assert_eq!(dump["item"]["p:tin"]["max_stack"], 4);
    assert_eq!(dump["item"]["q:zinc"]["model"], "q:block/zinc");
    assert_eq!(entries(&dump["block"]["q:zinc"]["drops"]), "1 q:zinc");
}

#[test]
fn lists_are_patched_then_families_expand_then_the_other_patches_apply() {
    let first = "[[patch]]\nkind = 'recipe'\nid = 'zinc_plate'\nscale.duration.add = 1";
    let dump = with_list_patch("append.values = [{ name = 'zinc' }]", first);
    assert_eq!(dump["recipe"]["q:zinc_plate"]["duration"], 81);
}
