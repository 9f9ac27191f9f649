//! What sound packs come to.

use packwright_content::{Key, ModelId, Resource};

use crate::fixture::{self, Files, SAMPLE, codes, files, generation, load};

fn hash(files: &Files) -> packwright_content::Digest {
    let outcome = load(files);
    outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)).hash
}

fn with_each_text(change: impl Fn(&str) -> Vec<u8>) -> Files {
    let mut files = files(SAMPLE);
    files.values_mut().for_each(|bytes| *bytes = str::from_utf8(bytes).map_or(bytes.clone(), &change));
    files
}

#[test]
fn the_sample_has_no_diagnostics() {
    assert_eq!(codes(&load(&files(SAMPLE))), [""; 0]);
    assert_eq!(generation(SAMPLE).packs, ["base", "p", "top"]);
}

#[test]
fn encodings_and_line_ends_leave_the_hash_alone() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let clean = hash(&files(SAMPLE));
    assert_eq!(clean, hash(&with_each_text(|text| format!("\u{feff}{text}").into())));
    assert_eq!(clean, hash(&with_each_text(|text| text.replace('\n', "\r\n").into())));
    assert_eq!(clean, hash(&with_each_text(|text| utf16(text, u16::to_le_bytes))));
    assert_eq!(clean, hash(&with_each_text(|text| utf16(text, u16::to_be_bytes))));
}

#[test]
fn letter_case_and_stray_files_leave_the_hash_alone() {
    // A page's own name must stay as its references spell it.
    let shout = |path: String| match path.split_once("pages/kiln.") {
        Some((pack, ending)) => format!("{pack}PAGES/kiln.{}", ending.to_uppercase()),
        None if path.contains("kiln") && !path.contains("overrides") || path == "p/pack.toml" => path.to_uppercase(),
        None => path,
    };
    let mut messy: Files =
        files(SAMPLE).into_iter().map(|(path, bytes)| (shout(path).replacen("P/", "p/", 1), bytes)).collect();
    let strays = ["a.toml~", ".a.toml.swp", "#a.toml#", "._a.toml", "a.toml.bak", ".DS_Store", "a.toml.txt"];
    messy.extend(strays.map(|name| (format!("p/content/{name}"), b"\xff junk".into())));
    assert_eq!(hash(&messy), hash(&files(SAMPLE)));
    assert_eq!(load(&messy).generation.unwrap().tests[0].name, "kiln");
}

#[test]
fn a_legacy_encoding_is_refused_at_its_first_odd_byte() {
    let outcome = load(&with_each_text(|text| text.chars().map(|letter| letter as u8).collect()));
    assert_eq!(codes(&outcome), ["encoding"; 2]);
    assert_eq!(outcome.diagnostics[1].place.to_string(), "p/pack.toml:4:19");
}

#[test]
fn the_order_of_sources_makes_no_difference() {
    let mut sources = fixture::sources(&files(SAMPLE));
    sources.reverse();
    assert_eq!(packwright_loader::Loader::default().load(&sources).generation.unwrap().hash, hash(&files(SAMPLE)));
}

#[test]
fn a_recipe_changes_the_hash_but_not_the_looks() {
    let (before, recipe, look) =
        (generation(SAMPLE), generation(&SAMPLE.replace("900", "901")), generation(&SAMPLE.replace("22.5", "45")));
    assert_ne!(before.hash, recipe.hash);
    assert_eq!(before.look_hash, recipe.look_hash);
    assert_ne!(before.look_hash, look.look_hash);
}

#[test]
fn packs_add_to_one_tag_and_exclusions_win() {
    let generation = generation(
        r##"
        item = { pot = {}, cup = {}, jug = {} }
        tag.item."c:wares" = { values = ["pot", "#small"], exclude = [{ id = "q:vase", optional = true }] }
        tag.item.small.values = ["cup"]
        recipe_type.firing = {}
        recipe.any = { type = "firing", inputs = ["#c:wares"] }
--- q/content/main.toml
        item = { vase = {}, urn = {} }
        tag.item."c:wares".values = ["vase", "urn"]"##,
    );
    let accepted = generation.recipes.values()[0].inputs[0].ingredient.members();
    let names: Vec<_> =
        accepted.iter().map(|it| generation.items.id(generation.item_of(*it).unwrap()).as_str()).collect();
    assert_eq!(names, ["p:pot", "p:cup", "q:urn"]);
}

#[test]
fn a_pattern_totals_its_keys_and_components_narrow_an_input() {
    let generation = generation(SAMPLE);
    let recipe = |id| &generation.recipes[generation.recipes.find(id).unwrap()];
    let kiln = recipe("p:kiln");
    assert_eq!((kiln.duration, kiln.inputs[0].amount, kiln.inputs[1].amount), (200, 2, 1));
    assert_eq!(*kiln.shape.as_ref().unwrap().cells, [Some(0), Some(0), Some(1), None]);
    assert_eq!(kiln.inputs[1].ingredient, recipe("p:pot").outputs[1].ingredient);
    assert!(!kiln.inputs[1].ingredient.accepts(Resource::of_item(generation.items.find("p:pot").unwrap())));
}

#[test]
fn a_block_makes_its_item_and_art_is_optional() {
    let generation = generation(SAMPLE);
    let item = |id| generation.items.find(id).map(|item| &generation.items[item]);
    assert_eq!(item("p:kiln").unwrap().block, generation.blocks.find("p:kiln"));
    assert!(item("p:wall").is_none());
    assert_eq!(item("p:clay").unwrap().model.index(), ModelId::PLACEHOLDER_ITEM.index());
}

#[test]
fn a_page_is_served_with_its_slots_spelt_out() {
    let generation = generation(SAMPLE);
    let page = str::from_utf8(generation.page_file("/p/kiln.html").unwrap()).unwrap();
    assert!(page.contains(r#"<slot slot-index="0" class="wide"></slot><slot slot-index="1" class="wide"></slot></c"#));
    assert!(generation.page_file("/p/item/pot.png").is_some());
    assert!(generation.page_file("/p/../content/kiln.toml").is_none());
}
