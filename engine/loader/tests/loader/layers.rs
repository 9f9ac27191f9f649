//! Packs on top of each other: the order of patches, optional packs, overrides and languages.

use packwright_content::Named;
use serde_json::json;

use crate::fixture::{dump, files, generation, ids, load, png};

fn stack_patch(verb: &str) -> String {
    format!("[[patch]]\nkind = 'item'\nid = 'p:pot'\n{verb}\n")
}

/// The pot's `max_stack`, from 10, after each file's verbs.
fn max_stack(files: &[(&str, &[&str])]) -> u64 {
    let file = |(head, verbs): &(&str, &[&str])| {
        format!("--- {head}\n{}", String::from_iter(verbs.iter().map(|it| stack_patch(it))))
    };
    let dump = dump(&format!("item.pot.max_stack = 10\n{}", String::from_iter(files.iter().map(file))));
    dump["item"]["p:pot"]["max_stack"].as_u64().unwrap()
}

#[test]
fn patches_apply_in_dependency_order_then_by_path_and_line() {
    let [add, double] = ["scale.max_stack.add = 1", "scale.max_stack.multiply = 2"];
    assert_eq!(max_stack(&[("a needs z", &[double]), ("z needs p", &[add])]), 22);
    assert_eq!(max_stack(&[("q/content/b.toml needs p", &[add]), ("q/content/a.toml", &[double])]), 21);
    assert_eq!(max_stack(&[("q needs p", &[add, double, add])]), 23);
}

#[test]
fn there_is_no_conflict_where_packs_agree_or_have_an_order() {
    let [one, two, three] = ["set.max_stack = 1", "set.max_stack = 2", "set.max_stack = 3"];
    assert_eq!(max_stack(&[("a needs p", &[one]), ("b needs p", &[one])]), 1);
    assert_eq!(max_stack(&[("a needs p b?", &[one]), ("b needs p", &[two])]), 1);
    assert_eq!(max_stack(&[("a needs p", &[one, two])]), 2);
    assert_eq!(max_stack(&[("a needs p", &[one]), ("b needs p", &[two]), ("c needs a b", &[three])]), 3);
    let built_in = "set.model = 'block/placeholder'";
    assert_eq!(max_stack(&[("a needs p", &[built_in]), ("b needs p", &[built_in])]), 10);
}

#[test]
fn a_pack_need_not_foresee_what_a_stranger_removes() {
    let [remove, set] = ["remove = true", "set.max_stack = 1"].map(stack_patch);
    assert_eq!(ids(&dump(&format!("[item.pot]\n--- a needs p\n{remove}--- b needs p\n{set}")), "item"), [""; 0]);
}

#[test]
fn when_pack_is_allowed_on_any_definition() {
    let text = r#"
        --- p needs garden?
        item.vase = { when_pack = ["garden"], remainder = "garden:rose" }
        block.plinth = { when_pack = ["garden", "!arcane"] }
        item."plain_{{ n }}" = { when_pack = ["!garden"], each.n = [1] }
        item.pot = {}
        patch = [{ when_pack = ["garden"], kind = "item", id = "garden:rose", set.remainder = "pot" }]
        --- p/lang/en_us.toml
        item = { vase = "Urn", "garden:rose" = "Red Rose" }
        --- p/overrides/garden/textures/item/rose.png
        PNG
    "#;
    let garden = "--- garden\n[item.rose]\n--- garden/textures/item/rose.png\nPNG\n";
    assert_eq!(ids(&dump(text), "item"), ["p:plain_1", "p:pot"]);
    let with = dump(&[text, garden].concat());
    assert_eq!(ids(&with, "item"), ["garden:rose", "p:plinth", "p:pot", "p:vase"]);
    assert_eq!(with["item"]["garden:rose"]["remainder"], "p:pot");
    assert_eq!(ids(&dump(&[text, garden, "--- arcane\n\n"].concat()), "block"), [""; 0]);
}

const ART: &str = r#"
    [block.kiln]
    [screen.kiln]
    page = "kiln.html"
    --- p/models/block/kiln.json
    { "parent": "block/cube_all", "textures": { "all": "block/brick" } }
    --- p/textures/block/brick.png
    PNG
    --- p/pages/kiln.html
    <link href="kiln.css">old
    --- p/pages/kiln.css
    p {}
"#;

#[test]
fn an_override_takes_the_place_of_a_model_and_may_name_either_packs_textures() {
    let model = r#"{ "parent": "block/cube_column", "textures": { "side": "block/brick", "end": "block/lid" } }"#;
    let dump = dump(&format!(
        "{ART}--- q/overrides/p/models/block/kiln.json needs p\n{model}\n--- q/textures/block/lid.png\nPNG"
    ));
    let textures = &dump["model"]["p:block/kiln"]["textures"];
    assert_eq!([&textures["side"]["sprite"], &textures["end"]["sprite"]], ["p:block/brick", "q:block/lid"]);
    assert_eq!(dump["model"].get("q:block/kiln"), None);
}

#[test]
fn an_override_takes_the_place_of_a_page() {
    let generation = generation(&format!("{ART}--- q/overrides/p/pages/kiln.html needs p\n<link href='kiln.css'>new"));
    assert!(generation.page_file("/p/kiln.html").unwrap().ends_with(b"new\n"));
}

#[test]
fn the_last_override_of_a_texture_wins_and_settles_those_before_it() {
    let mut files = files(&format!("{ART}--- a needs p\n--- b needs p\n--- c needs a b"));
    for (pack, width) in [("a", 3), ("b", 4), ("c", 5)] {
        files.insert(format!("{pack}/overrides/p/textures/block/brick.png"), png(width, 1));
    }
    let textures = &load(&files).generation.unwrap().textures;
    assert_eq!(textures[textures.find("p:block/brick").unwrap()].width, 5);
}

#[test]
fn a_name_falls_back_to_english_and_then_to_its_id() {
    let text = r#"
        item = { copper_ingot = {}, pot = {}, cup = {} }
        block.kiln = {}
        --- p/lang/en_us.toml
        item = { pot = { name = "Clay Pot", description = "Holds things." }, cup = "Beaker" }
        --- p/lang/de-DE.toml
        item.pot = "Topf"
        block.kiln = "Ofen"
        --- q/lang/en_us.toml needs p
        item."p:pot" = "Crock"
    "#;
    let generation = generation(text);
    let item = |name| Named::Item(generation.items.find(&format!("p:{name}")).unwrap());
    let titles = |code| ["pot", "cup", "kiln", "copper_ingot"].map(|name| generation.title(item(name), code));
    assert_eq!(titles("de_de"), ["Topf", "Beaker", "Ofen", "Copper Ingot"]);
    assert_eq!(titles("fr_fr"), ["Crock", "Beaker", "Kiln", "Copper Ingot"]);
    assert_eq!(generation.description(item("pot"), "de_de"), Some("Holds things."));
    assert_eq!(
        dump(text)["lang"]["en_us"]["item"]["p:pot"],
        json!({ "name": "Crock", "description": "Holds things." })
    );
}
