//! What each verb does, and which definitions a patch finds.

use serde_json::{Value, json};

use crate::fixture::{dump, entries, ids};

const BASE: &str = r##"
    item = { clay = {}, sand = {}, coal = {}, pot = {}, mould = {}, tin_ore = {}, zinc_ore = {} }
    fluid = { water = {}, oil = {} }
    tag.item."c:ores".values = ["tin_ore", "zinc_ore"]
    tag.item.earths.values = ["clay", "sand", "tin_ore"]
    recipe_type = { firing.duration = 200, crafting = {} }
    [recipe]
    pot = { type = "firing", inputs = [{ item = "clay", amount = 3 }, { item = "mould", chance = 0 }, "coal"], outputs = ["pot"] }
    tin = { type = "firing", duration = 100, inputs = ["tin_ore"], tick_inputs = [{ energy = 10 }] }
    ores = { type = "firing", inputs = ["#c:ores", { fluid = "water" }], outputs = ["sand"] }
    mould = { type = "crafting", pattern = ["CS"], key = { C = "clay", S = "#earths" }, outputs = ["mould"] }
    [block]
    kiln = { machine = "kiln", model = "block/kiln" }
    wall = { item = false }
    [model."block/kiln"]
    parent = "block/cube_all"
    textures = { all = "block/brick" }
    [machine.kiln]
    recipe_type = "firing"
    traits = [
      { name = "input", type = "items", io = "in", filter = "clay" },
      { name = "tank", type = "fluids", io = "in", capacity = 100, filter = ["water", "oil"] },
    ]
    [screen.kiln]
    page = "kiln.html"
    --- p/textures/block/brick.png
    PNG
    --- p/pages/kiln.html
    <p></p>
    --- q/pages/kiln.html
    <p></p>
    --- q/textures/block/brick.png
    PNG
    --- q/textures/block/wall.png
    PNG
    --- q needs p
    item.clay = {}
    fluid.water = {}
"##;

fn after(kind: &str, patch: &str) -> Value {
    dump(&format!("{BASE}[[patch]]\nkind = '{kind}'\n{patch}"))
}

/// One of `p`'s definitions, after `q`'s patch.
fn patched(kind: &str, name: &str, verbs: &str) -> Value {
    after(kind, &format!("id = 'p:{name}'\n{verbs}"))[kind][format!("p:{name}")].take()
}

fn pot_inputs(verbs: &str) -> String {
    entries(&patched("recipe", "pot", verbs)["inputs"])
}

#[test]
fn set_gives_a_field_or_a_part_of_one_a_new_value() {
    assert_eq!(patched("recipe", "pot", "set = { duration = 100 }")["duration"], 100);
    assert_eq!(pot_inputs("set.inputs = ['p:sand']"), "1 p:sand");
    assert_eq!(pot_inputs("set.'inputs.2.amount' = 5"), "3 p:clay, 1 p:mould, 5 p:coal");
    assert_eq!(patched("recipe", "pot", "set.'data.heat' = 5")["data"], json!({ "heat": 5 }));
    assert_eq!(patched("machine", "kiln", "set.'traits.tank.capacity' = 7")["traits"][1]["capacity"], 7);
    assert_eq!(patched("item", "kiln", "set.max_stack = 1")["max_stack"], 1);
}

#[test]
fn a_bare_name_is_the_patchs_own_and_the_rest_keep_their_meaning() {
    assert_eq!(pot_inputs("append.inputs = ['clay']"), "3 p:clay, 1 p:mould, 1 p:coal, 1 q:clay");
    assert_eq!(pot_inputs("drop.inputs = 'p:mould'\nappend.inputs = ['clay']"), "3 p:clay, 1 p:coal, 1 q:clay");
    let key = &patched("recipe", "mould", "set.'key.S' = 'clay'")["key"];
    assert_eq!([&key["C"]["item"], &key["S"]["item"]], ["p:clay", "q:clay"]);
    let textures = &patched("model", "block/kiln", "append.textures.particle = 'block/brick'")["textures"];
    assert_eq!([&textures["all"]["sprite"], &textures["particle"]["sprite"]], ["p:block/brick", "q:block/brick"]);
    assert_eq!(patched("screen", "kiln", "set.page = 'kiln.html'")["page"], "/q/kiln.html");
}

#[test]
fn append_and_drop_work_on_alternatives_however_many_there_are() {
    let filter = |verbs, nth: usize| patched("machine", "kiln", verbs)["traits"][nth]["filter"].take();
    assert_eq!(filter("append.'traits.input.filter' = ['clay']", 0), json!(["p:clay", "q:clay"]));
    assert_eq!(filter("drop.'traits.tank.filter' = 'p:oil'", 1), "p:water");
    let swap = "drop.'traits.input.filter' = 'p:clay'\nappend.'traits.input.filter' = ['clay']";
    assert_eq!(filter(swap, 0), "q:clay");
    assert_eq!(filter(&format!("{swap}\nreplace = {{ from = 'clay', to = 'p:sand' }}"), 0), "p:sand");
    assert_eq!(pot_inputs("append.'inputs.0.item' = ['clay']"), "3 p:clay|q:clay, 1 p:mould, 1 p:coal");
}

#[test]
fn drop_takes_out_members_keys_and_whole_fields() {
    assert_eq!(pot_inputs("drop.inputs = ['p:clay', { chance = 0 }]"), "1 p:coal");
    assert_eq!(pot_inputs("drop.inputs = [{ item = 'p:coal', amount = 1 }]"), "3 p:clay, 1 p:mould");
    assert_eq!(pot_inputs("drop.'inputs.0' = true"), "1 p:mould, 1 p:coal");
    assert_eq!(patched("recipe", "tin", "drop.duration = true")["duration"], 200);
    assert_eq!(patched("recipe", "mould", "drop.key = 'S'\nset.pattern = ['CC']")["key"].get("S"), None);
    assert_eq!(
        patched("machine", "kiln", "drop.traits = ['input']")["traits"][0]["filter"],
        json!(["p:water", "p:oil"])
    );
}

#[test]
fn replace_turns_references_and_keeps_amounts() {
    assert_eq!(pot_inputs("replace = { from = 'p:clay', to = '#c:ores' }"), "3 #c:ores, 1 p:mould, 1 p:coal");
    let both = "replace = [{ from = '#p:earths', to = 'clay' }, { from = 'p:mould', to = 'p:pot', in = 'outputs' }]";
    let shaped = patched("recipe", "mould", both);
    assert_eq!((&shaped["key"]["S"]["item"], &*entries(&shaped["outputs"])), (&json!("q:clay"), "1 p:pot"));
    let machine = patched("machine", "kiln", "replace = { from = 'p:water', to = 'water' }");
    assert_eq!(machine["traits"][1]["filter"], json!(["q:water", "p:oil"]));
    let model = patched("model", "block/kiln", "replace = { from = 'packwright:block/cube_all', to = 'block/block' }");
    assert_eq!(model["parent"], "packwright:block/block");
}

#[test]
fn scale_is_a_modifiers_arithmetic() {
    assert_eq!(patched("recipe", "tin", "scale.duration = { multiply = 0.29, add = 1 }")["duration"], 30);
    assert_eq!(patched("recipe", "tin", "scale.duration.multiply = 0")["duration"], 1);
    assert_eq!(patched("recipe", "pot", "scale.duration.multiply = 1.5")["duration"], 300);
    assert_eq!(pot_inputs("scale.inputs.multiply = 2"), "6 p:clay, 1 p:mould, 2 p:coal");
    assert_eq!(entries(&patched("recipe", "tin", "scale.tick_inputs.add = 5")["tick_inputs"]), "15 energy");
    assert_eq!(patched("machine", "kiln", "scale.'traits.input.slots'.multiply = 3")["traits"][0]["slots"], 3);
    assert_eq!(pot_inputs("scale.inputs.multiply = 2\nset.inputs = ['clay']"), "2 q:clay");
}

#[test]
fn verbs_reach_a_blocks_default_drop() {
    let drops = |verbs| entries(&patched("block", "kiln", verbs)["drops"]);
    assert_eq!(drops("append.drops = ['clay']"), "1 p:kiln, 1 q:clay");
    assert_eq!(drops("scale.drops.multiply = 2"), "2 p:kiln");
    assert_eq!(drops("replace = { from = 'p:kiln', to = 'clay', in = 'drops' }"), "1 q:clay");
    assert_eq!(drops("drop.drops = ['p:kiln']"), "");
}

#[test]
fn a_blocks_item_comes_and_goes_with_it() {
    let has_item = |dump: &Value, id| ids(dump, "item").contains(&id);
    assert!(!has_item(&after("block", "id = 'p:kiln'\nremove = true"), "p:kiln"));
    assert!(!has_item(&after("block", "id = 'p:kiln'\nset.item = false"), "p:kiln"));
    assert_eq!(after("item", "id = 'p:kiln'\nremove = true")["block"]["p:kiln"]["drops"], json!([]));
    let dump = after("block", "id = 'p:wall'\nset.item = true\n--- p/textures/item/wall.png\nPNG");
    assert_eq!(dump["item"]["p:wall"]["model"], "p:item/wall");
}

#[test]
fn a_tag_is_patched_with_all_that_packs_added() {
    let members = |verbs: &str| {
        let text = format!("id = '#c:ores'\n{verbs}\n[tag.item.'c:ores']\nvalues = ['clay']");
        after("tag.item", &text)["tag.item"]["c:ores"]["values"].take()
    };
    assert_eq!(members("drop.values = ['p:tin_ore', 'clay']"), json!(["p:zinc_ore"]));
    assert_eq!(members("append.exclude = ['#p:earths']"), json!(["p:zinc_ore", "q:clay"]));
    assert_eq!(members("set.values = ['p:sand']"), json!(["p:sand"]));
    assert_eq!(members("replace = { from = 'clay', to = 'p:sand' }"), json!(["p:sand", "p:tin_ore", "p:zinc_ore"]));
}

#[test]
fn what_is_removed_leaves_its_tags() {
    assert_eq!(after("item", "id = 'p:zinc_ore'\nremove = true")["tag.item"]["c:ores"]["values"], json!(["p:tin_ore"]));
}

/// The names of the recipes that `filter` finds, after any `earlier` patches.
fn found(earlier: &str, filter: &str) -> String {
    let patch = format!("[[patch]]\nkind = 'recipe'\nwhere = {filter}\nset.priority = 1\noptional = true");
    let dump = dump(&format!("{BASE}{earlier}\n{patch}"));
    let marked = ids(&dump, "recipe").into_iter().filter(|id| dump["recipe"][id]["priority"] == 1);
    Vec::from_iter(marked.map(|id| &id[2..])).join(" ")
}

#[test]
fn where_finds_recipes_and_matches_a_tag_by_its_members() {
    for (filter, names) in [
        ("{ type = 'p:firing' }", "ores pot tin"),
        ("{ input = '#c:ores' }", "mould ores tin"),
        ("{ input = 'p:zinc_ore' }", "ores"),
        ("{ type = 'p:firing', input = '#c:ores' }", "ores tin"),
        ("{ input = ['p:water', 'p:coal'] }", "ores pot"),
        ("{ input = 'clay' }", ""),
        ("{ output = '#p:earths' }", "ores"),
        ("{ pack = 'p', id = '*o*' }", "mould ores pot"),
        ("{ id = 'p:t?n' }", "tin"),
        ("{ id = ['*:mo*', '*es', 'q:*'] }", "mould ores"),
        ("{ pack = 'q' }", ""),
        ("{ not = { type = 'p:firing' } }", "mould"),
        ("{ type = 'p:firing', not = [{ id = 'tin' }, { output = 'p:pot' }] }", "ores"),
        ("{ type = 'absent:pressing' }", ""),
    ] {
        assert_eq!(found("", filter), names, "{filter}");
    }
}

#[test]
fn where_sees_what_earlier_patches_did() {
    let earlier = "patch = [
        { kind = 'recipe', where.input = 'p:coal', replace = { from = 'p:coal', to = 'p:zinc_ore' } },
        { kind = 'recipe', id = 'p:ores', remove = true },
        { kind = 'tag.item', id = 'p:earths', append.values = ['p:zinc_ore'] },
        { kind = 'recipe', where.input = 'p:zinc_ore', set.duration = 7 },
        { kind = 'recipe', where.input = 'p:coal', set.duration = 9, optional = true },
    ]";
    let dump = dump(&format!("{BASE}{earlier}"));
    assert_eq!(ids(&dump, "recipe"), ["p:mould", "p:pot", "p:tin"]);
    assert_eq!(["p:mould", "p:pot", "p:tin"].map(|id| &dump["recipe"][id]["duration"]), [7, 7, 100]);
}

#[test]
fn a_patch_may_have_each() {
    let patch = "each.r = [{ id = 'pot', ticks = 5 }, { id = 'tin', ticks = 6 }]\nid = 'p:{{ r.id }}'";
    let dump = after("recipe", &format!("{patch}\nset.duration = '{{{{ r.ticks }}}}'"));
    assert_eq!(["p:pot", "p:tin"].map(|id| &dump["recipe"][id]["duration"]), [5, 6]);
}

#[test]
fn a_family_appends_thousands_of_members_to_one_tag() {
    let rows = format!("list.n.values = {:?}", Vec::from_iter(0..5000));
    let patch = "[[patch]]\neach.n = 'n'\nkind = 'tag.item'\nid = 'all'\nappend.values = ['i{{ n }}']";
    let dump = dump(&format!("{rows}\n[tag.item.all]\n[item.'i{{{{ n }}}}']\neach.n = 'n'\n{patch}"));
    assert_eq!(dump["tag.item"]["p:all"]["values"].as_array().unwrap().len(), 5000);
}
