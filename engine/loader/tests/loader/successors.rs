//! Unified and renamed ids, in definitions and in what a world holds.

use packwright_content::Catalog;
use serde_json::json;

use crate::fixture::{dump, entries, generation};

const TINS: &str = r##"
    --- a
    item.tin = {}
    fluid.acid = {}
    tag.item."c:tins".values = ["tin"]
    tag.fluid."c:acids".values = ["acid"]
    --- b
    block.tin = {}
    fluid.acid = {}
    tag.item."c:tins".values = ["tin"]
    tag.fluid."c:acids".values = ["acid"]
    tag.item.soft.values = ["tin"]
    item.can.remainder = "tin"
    block.ore.drops = [{ item = "tin", amount = 2 }]
    recipe_type.t = {}
    recipe.r = { type = "t", inputs = ["tin", "#c:tins", { fluid = "acid" }], outputs = [{ item = "tin", components.pure = true }] }
"##;
const UNIFY: &str =
    "--- m needs a b\nunify = [{ tag = 'c:tins', keep = 'a:tin' }, { tag = '#c:acids', keep = 'a:acid' }]\n";

/// What each name, held in a world of `before`, is called after a reload to `after`.
fn carried<const N: usize>(before: &str, after: &str, names: [&str; N]) -> [String; N] {
    let mut catalog = Catalog::new(generation(before));
    let held = names.map(|name| catalog.resource(name));
    let remap = catalog.swap(generation(after));
    held.map(|it| remap.resource(it)).map(|it| {
        assert!(catalog.generation().resource(it).is_some(), "{} is a placeholder", catalog.resource_name(it));
        catalog.resource_name(it)
    })
}

#[test]
fn every_reference_drop_and_tag_member_becomes_the_one_kept() {
    let dump = dump(&[TINS, UNIFY].concat());
    assert_eq!(entries(&dump["recipe"]["b:r"]["inputs"]), "1 a:tin, 1 #c:tins, 1 a:acid");
    assert_eq!(entries(&dump["recipe"]["b:r"]["outputs"]), "1 a:tin");
    assert_eq!(["b:ore", "b:tin"].map(|id| entries(&dump["block"][id]["drops"])), ["2 a:tin", "1 a:tin"]);
    assert_eq!(["c:tins", "b:soft"].map(|id| &dump["tag.item"][id]["values"]), [&json!(["a:tin"]); 2]);
    assert_eq!(dump["item"]["b:can"]["remainder"], "a:tin");
}

#[test]
fn so_does_every_stack_that_a_world_holds() {
    let after = carried(TINS, &[TINS, UNIFY].concat(), ["b:tin", r#"b:tin{"pure":true}"#, "~b:acid", "b:can"]);
    assert_eq!(after, ["a:tin", r#"a:tin{"pure":true}"#, "~a:acid", "b:can"]);
}

#[test]
fn a_later_pack_overrules_and_settles_unifications() {
    let keep = |pack: &str, needs: &str, id: &str| {
        format!("--- {pack} needs {needs}\n[[unify]]\ntag = 'c:tins'\nkeep = '{id}'\n")
    };
    let [first, rival] = [keep("m", "a", "a:tin"), keep("n", "b", "b:tin")];
    for (packs, kept) in [
        ([&*first, &keep("z", "m b", "b:tin")].concat(), "b:tin"),
        ([&*first, &rival, &keep("z", "m n", "a:tin")].concat(), "a:tin"),
        ([&*first, &rival, &keep("z", "m n", "b:tin")].concat(), "b:tin"),
    ] {
        assert_eq!(dump(&[TINS, &packs].concat())["tag.item"]["c:tins"]["values"], json!([kept]));
    }
}

const RENAMED: &str = r#"
    item.clay_pot = {}
    fluid.brine = {}
    block.oven.properties.lit.values = [false, true]
    --- p/pack.toml
    format = 1
    id = "p"
    version = "2.0.0"
    [renames]
    item = { pot = "clay_pot", crock = "pot" }
    fluid = { water = "brine" }
    block = { kiln = "oven" }
"#;

#[test]
fn what_is_held_under_an_old_name_opens_under_the_new_one() {
    let old = "item = { pot = {}, crock = {} }\nfluid.water = {}\nblock.kiln.properties.lit.values = [false, true]";
    let after = carried(old, RENAMED, ["p:pot", "p:crock", "~p:water", "p:kiln"]);
    assert_eq!(after, ["p:clay_pot", "p:clay_pot", "~p:brine", "p:oven"]);

    // Also when the rename is added a save later than the new name.
    let mut catalog = Catalog::new(generation(old));
    let mut state = catalog.state("p:kiln[lit=true]");
    for text in [RENAMED.split("---").next().unwrap(), RENAMED] {
        state = catalog.swap(generation(text)).state(state);
    }
    assert_eq!(catalog.state_name(state), "p:oven[lit=true]");
}
